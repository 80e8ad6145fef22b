#include "adventure_search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace leewave::bench {

std::size_t AdventureSearch::Hash::operator()(const State& state) const {
  const std::uint64_t mixed = (state.bits * 0x9E3779B97F4A7C15U) ^
                              (std::bit_cast<std::uint64_t>(state.blocks) * 0xC2B2AE3D27D4EB4FU);
  return mixed ^ (mixed >> 32U);
}

AdventureSearch::AdventureSearch(const Level& level)
    : stride_{level.shape().cols + 1},
      jumps_{-stride_, stride_, -1, 1},
      start_{index(level.starts().front())},
      plan_(static_cast<std::size_t>(level.shape().rows + 2) * stride_, kWall),
      rule_of_(plan_.size()),
      rules_(1),
      queue_(plan_.size()) {
  for (std::size_t at = 0; at < level.shape().size(); ++at) {
    const Cell cell = level.shape().cell(at);
    if (level.kind(cell) == Kind::wall) continue;
    const bool is_plain = level.kind(cell) == Kind::floor && level.thin_walls(cell) == 0;
    plan_[index(cell)] = is_plain ? kPlain : kRuled;
    if (!is_plain) add_rule(level, cell);
  }
  for (std::size_t block = 0; block < level.blocks().size(); ++block)
    first_.blocks.at(block) = index(level.blocks()[block]);
  std::ranges::sort(first_.blocks);
}

void AdventureSearch::add_rule(const Level& level, Cell cell) {
  rule_of_[index(cell)] = static_cast<std::int32_t>(rules_.size());
  Rule& rule = rules_.emplace_back(Rule{level.meaning(cell)});
  const Meaning& is = rule.is;
  std::uint64_t bit = 1;
  const auto deal = [&](bool is_own, std::uint64_t& mask, bool is_wanted) {
    if (is_own) rule.own = bit;
    if (is_wanted) mask |= bit;
    bit <<= 1U;
  };
  const auto is_asked_for = [&](std::int32_t name) {
    return level.key_names()[name].text == is.name + is.needs;
  };
  for (const Key& key : level.keys()) deal(key.cell == cell, rule.keys, is_asked_for(key.name));
  for (const Door& door : level.doors())
    deal(door.cells.front() == cell, rule.doors, is_asked_for(door.name));
  for (const Flag& flag : level.flags()) {
    deal(false, rule.flag, flag.name == is.gate_name + is.switch_name);
    for (const Cell plate : flag.name == is.gate_name ? flag.plates : std::span<const Cell>{})
      rule.plates.push_back(index(plate));
  }
  for (const Cell special : level.special_cells()) {
    if (level.given_meaning(special).is_fragile) deal(special == cell, rule.flag, false);
  }
  if (is.walls != 0) return;
  if (is.kind == Kind::key || is.kind == Kind::lock)
    spent_cells_.emplace_back(index(cell), rule.own);
  if (is.kind == Kind::needs) spent_cells_.emplace_back(index(cell), rule.keys);
}

/// What has no more effect is plain floor in the layer.
AdventureSearch::Layer* AdventureSearch::layer_of(const State& state) {
  const auto [entry, is_new] = layers_.try_emplace(state);
  Layer& layer = entry->second;
  if (!is_new) return &layer;
  layer.state = state;
  layer.marks = plan_;
  for (const auto& [cell, mask] : spent_cells_) {
    if ((state.bits & mask) != 0) layer.marks[cell] = kPlain;
  }
  for (const std::uint16_t block : state.blocks) layer.marks[block] = block == 0 ? kWall : kRuled;
  return &layer;
}

bool AdventureSearch::may_enter(const State& state, const Rule& rule) {
  const auto has_block = [&](std::uint16_t cell) {
    return std::ranges::count(state.blocks, cell) > 0;
  };
  switch (rule.is.kind) {
    case Kind::lock:
      return (state.bits & rule.own) != 0 ||
             std::popcount(state.bits & rule.keys) > std::popcount(state.bits & rule.doors);
    case Kind::needs:
      return (state.bits & rule.keys) != 0;
    case Kind::fragile:
      return (state.bits & rule.own) == 0;
    case Kind::gate:
      return (rule.plates.empty() ? (state.bits & rule.flag) != 0
                                  : std::ranges::all_of(rule.plates, has_block)) ==
             (rule.is.open_when == OpenWhen::on);
    default:
      return true;
  }
}

std::optional<AdventureSearch::State> AdventureSearch::push(State state, std::int32_t cell,
                                                            std::int32_t way) const {
  auto* const block = std::ranges::find(state.blocks, cell);
  if (block == state.blocks.end()) return state;
  if (way == kByLink || (rules_[rule_of_[cell]].is.walls >> way & 1) != 0) return std::nullopt;
  const std::int32_t beyond = cell + jumps_[way];
  const Kind kind = rules_[rule_of_[beyond]].is.kind;
  const bool is_bare =
      kind == Kind::floor || kind == Kind::start || kind == Kind::plate || kind == Kind::block;
  if (plan_[beyond] == kWall || !is_bare || std::ranges::count(state.blocks, beyond) > 0)
    return std::nullopt;
  *block = static_cast<std::uint16_t>(beyond);
  std::ranges::sort(state.blocks);
  return state;
}

std::optional<AdventureSearch::Place> AdventureSearch::step(Place from, std::int32_t way) {
  const Meaning& here = rules_[rule_of_[from.cell]].is;
  if (way == kByLink && !here.link) return std::nullopt;
  const std::int32_t cell =
      way == kByLink ? index(here.link.value_or(Cell{})) : from.cell + jumps_[way];
  const Rule& rule = rules_[rule_of_[cell]];
  const auto against = static_cast<Direction>(way ^ 1);
  const bool is_stopped = way != kByLink && ((here.walls >> way & 1) != 0 ||
                                             here.arrow == against || rule.is.arrow == against);
  if (plan_[cell] == kWall || is_stopped || !may_enter(from.layer->state, rule))
    return std::nullopt;
  std::optional<State> state = push(from.layer->state, cell, way);
  if (!state) return std::nullopt;
  state->bits |= rule.own;
  if (rule.is.kind == Kind::lever)
    state->bits = rule.is.sets == Sets::on ? state->bits | rule.flag : state->bits ^ rule.flag;
  return Place{*state == from.layer->state ? from.layer : layer_of(*state), cell,
               rule.is.is_ice && way != kByLink ? way : -1};
}

/// Floods the plain floor around the place, if it is new, and lists the steps that lead off it.
std::int32_t AdventureSearch::part_at(Place place) {
  Layer& layer = *place.layer;
  std::uint8_t* const marks = layer.marks.data();
  const std::uint8_t first = marks[place.cell];
  if (first != kPlain && first != kRuled) return layer.parts[first - 1];
  layer.parts.push_back(parts_);
  const auto mark = static_cast<std::uint8_t>(layer.parts.size());
  const auto leave = [&](std::int32_t cell, std::int32_t way) {
    if (const std::optional<Place> next = step({&layer, cell}, way))
      ways_out_.emplace_back(parts_, *next);
  };
  marks[place.cell] = mark;
  if (rules_[rule_of_[place.cell]].is.kind == Kind::exit) {
    wins_.push_back(parts_);
    return parts_++;
  }
  for (std::int32_t way = 0; first == kRuled && way <= kByLink; ++way) leave(place.cell, way);
  queue_[0] = place.cell;
  for (std::int32_t head = 0, tail = first == kPlain ? 1 : 0; head < tail; ++head) {
    const std::int32_t cell = queue_[head];
    for (std::int32_t way = 0; way < 4; ++way) {
      const std::int32_t next = cell + jumps_[way];
      if (marks[next] == kPlain) {
        marks[next] = mark;
        queue_[tail++] = next;
      } else if (marks[next] != mark && marks[next] != kWall) {
        leave(cell, way);
      }
    }
  }
  return parts_++;
}

std::optional<DungeonSearch::Verdict> AdventureSearch::check(std::size_t most_layers) {
  std::vector<std::pair<std::int32_t, std::int32_t>> edges;  // to a part, from another
  for (part_at({layer_of(first_), start_}); !ways_out_.empty();) {
    if (layers_.size() > most_layers) return std::nullopt;
    auto [from, place] = ways_out_.back();
    ways_out_.pop_back();
    while (const std::optional<Place> next = place.way < 0 ? std::nullopt : step(place, place.way))
      place = *next;
    edges.emplace_back(part_at(place), from);
  }
  std::vector<std::size_t> ends(parts_ + 1);
  for (const auto& [to, from] : edges) ++ends[to];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::int32_t> before(edges.size());
  for (const auto& [to, from] : edges) before[--ends[to]] = from;
  std::vector<std::uint8_t> can_win(parts_);
  for (const std::int32_t win : wins_) can_win[win] = 1;
  for (std::size_t next = 0; next < wins_.size(); ++next) {
    for (std::size_t edge = ends[wins_[next]]; edge < ends[wins_[next] + 1]; ++edge) {
      if (std::exchange(can_win[before[edge]], 1) == 0) wins_.push_back(before[edge]);
    }
  }
  return DungeonSearch::Verdict{!wins_.empty(), !wins_.empty() && std::ssize(wins_) < parts_};
}

std::optional<int> AdventureSearch::solve() {
  constexpr std::uint8_t kSeen = 1;
  std::vector<Place> front;
  std::vector<Place> next{{layer_of(first_), start_}};
  const auto reach = [&](Place place) {
    if (place.way >= 0 && !step(place, place.way)) place.way = -1;
    if (place.way >= 0 || std::exchange(place.layer->marks[place.cell], kSeen) != kSeen)
      next.push_back(place);
  };
  for (int cost = 0; !next.empty(); ++cost) {
    front.swap(next);
    next.clear();
    for (const Place place : front) {
      const std::int32_t rule = rule_of_[place.cell];
      if (rule != 0 && rules_[rule].is.kind == Kind::exit) return cost;
      for (auto [way, last] = ways_from(place); way <= last; ++way) {
        if (const auto entered = step_quickly(place, way)) reach(*entered);
      }
    }
  }
  return std::nullopt;
}

}  // namespace leewave::bench
