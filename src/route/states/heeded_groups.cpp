#include "route/states/heeded_groups.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace leewave::detail {

HeededGroups::HeededGroups(const LevelGraph& cells)
    : cells_{cells}, rules_{cells.rules()}, level_{cells.level()}, all_(rules_.counter_count()) {
  for (std::int32_t key = 0; needs_keys(rules_.goal()) && key < std::ssize(level_.keys()); ++key) {
    add({{rules_.taken[key]}});
  }
}

void HeededGroups::add(Group group) {
  for (const Counter counter : group.counters) all_[counter.index] = true;
  groups_.push_back(std::move(group));
}

void HeededGroups::heed_name(std::int32_t name) {
  Group group{{rules_.held[name]}};
  for (std::int32_t key = 0; key < std::ssize(level_.keys()); ++key) {
    if (level_.keys()[key].name == name) group.counters.push_back(rules_.taken[key]);
  }
  for (std::int32_t door = 0; door < std::ssize(rules_.locks()); ++door) {
    const Lock lock = rules_.locks()[door];
    if (lock.name == name && lock.spends) group.counters.push_back(rules_.paid[door]);
  }
  group.layers = std::exp2(static_cast<double>(group.counters.size() - 1));
  add(std::move(group));
}

void HeededGroups::heed_yard(std::int32_t yard) {
  Group group{.layers = 1};
  for (const Cell cell : cells_.yards().cells()) {
    if (cells_.yards().at(cell) == yard) group.counters.push_back(rules_.block_at(cell));
  }
  for (const Cell block : level_.blocks()) {
    if (cells_.yards().at(block) == yard)
      group.layers *= static_cast<double>(group.counters.size());
  }
  for (std::int32_t flag = 0; flag < std::ssize(level_.flags()); ++flag) {
    if (cells_.yard_of(rules_.flag[flag]) == yard) group.counters.push_back(rules_.flag[flag]);
  }
  add(std::move(group));
}

void HeededGroups::heed(Counter counter) {
  const auto is_among = [&](Counter first, Counter end) {
    return counter.index >= first.index && counter.index < end.index;
  };
  if (all_[counter.index]) return;
  if (const std::int32_t yard = cells_.yard_of(counter); yard != kNone) {
    heed_yard(yard);
  } else if (is_among(rules_.held, rules_.taken)) {
    heed_name(counter.index - rules_.held.index);
  } else if (is_among(rules_.paid, rules_.flag)) {
    heed(rules_.held[rules_.locks()[counter.index - rules_.paid.index].name]);
  } else {
    add({{counter}});
  }
}

void HeededGroups::heed(const Condition& condition) {
  for (const Test test : {condition.test, condition.other_test}) {
    if (test.is_possible()) heed(Counter{test.counter});
  }
}

/// Of steps whose first is illegal. The others are judged as things stand before it.
void HeededGroups::heed_obstacles(Play& play, std::span<const Step> steps) {
  Terms terms;
  const auto heed_all = [&](Cell from, Cell to) {
    cells_.list_terms(from, to, terms);
    for (const Condition& condition : terms.conditions) heed(condition);
  };
  std::vector<Cell> positions(play.positions().begin(), play.positions().end());
  if (const auto next = play.dictated(); next && next != steps.front())
    heed_all(positions[next->agent], next->cell);
  for (const auto& [agent, cell] : steps) {
    const Cell from = std::exchange(positions[agent], cell);
    const Condition* broken = play.judge(agent, from, cell);
    if (broken != nullptr && broken->violation == Violation::block) heed(rules_.block_at(cell));
    if (broken != nullptr) heed(*broken);
  }
}

bool HeededGroups::learn_from(std::span<const Step> steps) {
  Play play{rules_};
  const std::size_t legal = play.follow(steps);
  if (play.is_won()) return false;
  const std::size_t before = groups_.size();
  if (legal < steps.size()) heed_obstacles(play, steps.subspan(legal));
  if (groups_.size() == before) throw std::logic_error{"a route fails for a cause that is heeded"};
  return true;
}

std::vector<Heeded> HeededGroups::pack(double layers) const {
  std::vector<Heeded> sets(1, Heeded(all_.size()));
  std::vector<double> sizes{1};
  for (const Group& group : groups_) {
    if (group.layers > layers) continue;
    const auto set =
        std::ranges::find_if(sizes, [&](double size) { return size * group.layers <= layers; }) -
        sizes.begin();
    constexpr std::ptrdiff_t kMostSets = 8;
    if (set == kMostSets) continue;
    if (set == std::ssize(sizes)) {
      sizes.push_back(1);
      sets.emplace_back(all_.size());
    }
    sizes[set] *= group.layers;
    for (const Counter counter : group.counters) sets[set][counter.index] = true;
  }
  return sets;
}

}  // namespace leewave::detail
