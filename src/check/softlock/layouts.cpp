#include "check/softlock/layouts.hpp"

#include <algorithm>

namespace leewave::detail {

Layouts::Layouts(const Game& game, std::int32_t yard, std::size_t most_states)
    : game_{game},
      graph_{game.graph()},
      yard_{yard},
      lease_{game.budget()},
      places_(graph_.size(), kNone) {
  for (const Variable& variable : graph_.terms().variables()) {
    slots_.push_back(variable.yard == yard ? static_cast<std::int32_t>(variables_.size()) : kNone);
    if (variable.yard == yard) variables_.push_back(static_cast<std::int32_t>(slots_.size()) - 1);
  }
  lease_.grow(bytes_of(slots_, places_));
  known_facts_.resize(variables_.size());
  find_places();
  are_known_ = play(most_states);
  if (are_known_) find_where_met();
  if (are_known_) find_rest();
  edges_ = sure_edges_ = pushes_ = {};
}

void Layouts::find_places() {
  const auto add = [&](std::int32_t zone) {
    if (places_[zone] != kNone) return;
    places_[zone] = static_cast<std::int32_t>(zones_.size());
    zones_.push_back(zone);
  };
  game_.budget().spend(graph_.size());
  for (std::int32_t zone = 0; zone < graph_.size(); ++zone) {
    for (const ZoneLink& link : graph_.links_from(zone)) {
      if (graph_[zone].yard != yard_ && !is_about_yard(link)) continue;
      add(zone);
      add(link.zone);
    }
  }
}

/// True for a link into the yard, or through a gate of its plates.
bool Layouts::is_about_yard(const ZoneLink& link) const {
  const auto is_own = [&](const Fact& fact) {
    return fact.sort == Fact::Sort::value && slots_[fact.index] != kNone;
  };
  return link.terms != kNone &&
         std::ranges::any_of(graph_.terms().demands(link.terms), [&](const Demand& demand) {
           return is_own(demand.fact) || is_own(demand.or_else);
         });
}

/// Along the links that are not about the yard, as far as the next places.
ZoneFlood Layouts::flood_outside(std::int32_t zone) const {
  ZoneFlood flood{graph_};
  flood.add(zone);
  if (graph_[zone].yard == yard_) return flood;
  game_.budget().spend(flood.spread(Along::links, [&](std::int32_t from, const ZoneLink& link) {
    return places_[from] == kNone || (from == zone && !is_about_yard(link));
  }));
  return flood;
}

std::vector<std::int32_t> Layouts::places_ahead(std::int32_t zone) const {
  const ZoneFlood flood = flood_outside(zone);
  std::vector<std::int32_t> places;
  for (const std::int32_t found : flood.zones().subspan(1)) {
    if (places_[found] != kNone) places.push_back(places_[found]);
  }
  return places;
}

Layouts::Layout Layouts::layout_of(const GameState& state) const {
  Layout layout;
  for (const std::int32_t variable : variables_)
    layout += static_cast<char32_t>(state.values[variable]);
  return layout;
}

std::int32_t Layouts::number(Layout layout) {
  game_.budget().spend(layout.size());
  const auto [entry, is_new] =
      numbers_.try_emplace(std::move(layout), static_cast<std::int32_t>(layouts_.size()));
  if (is_new) {
    constexpr std::size_t kBytesForANode = 160;
    lease_.grow(entry_memory(entry->first) + (zones_.size() * kBytesForANode));
    layouts_.push_back(&entry->first);
    is_reached_.resize(layouts_.size() * zones_.size());
  }
  return entry->second;
}

Truth Layouts::truth(const Layout& layout, const Fact& fact) const {
  if (fact.sort == Fact::Sort::never) return Truth::no;
  if (fact.sort != Fact::Sort::value || slots_[fact.index] == kNone) return Truth::maybe;
  const auto value = static_cast<std::int32_t>(layout[slots_[fact.index]]);
  return fact.truth_between(value, value);
}

std::int32_t Layouts::layout_after(std::int32_t layout, const ZoneLink& link) {
  const Layout& before = *layouts_[layout];
  Layout after;
  for (const Update& update : graph_.terms().updates(link.terms)) {
    if (truth(before, update.when) != Truth::yes) continue;
    if (after.empty()) after = before;
    after[slots_[update.variable]] += update.change;
  }
  if (after.empty()) return layout;
  pushes_.emplace_back(layout, number(std::move(after)));
  return pushes_.back().second;
}

void Layouts::reach(std::int32_t node) {
  if (!is_reached_[node]) open_.push_back(node);
  is_reached_[node] = true;
}

void Layouts::expand(std::int32_t node, const std::vector<std::int32_t>& outside) {
  const auto layout = static_cast<std::int32_t>(node / zones_.size());
  const std::int32_t zone = zones_[node % zones_.size()];
  if (game_.ends_play(zone)) return;
  for (const std::int32_t place : outside)
    reach(edges_.emplace_back(node, node_of(layout, place)).second);
  for (const ZoneLink& link : graph_.links_from(zone)) {
    if (graph_[zone].yard != yard_ && !is_about_yard(link)) continue;
    const auto in_layout = [&](const Fact& fact, bool) { return truth(*layouts_[layout], fact); };
    const Truth open =
        link.terms == kNone ? Truth::yes : graph_.terms().judge(link.terms, in_layout);
    if (open == Truth::no) continue;
    const std::int32_t next = node_of(layout_after(layout, link), places_[link.zone]);
    reach(edges_.emplace_back(node, next).second);
    if (open == Truth::yes && graph_[link.zone].kind == ZoneKind::ground)
      sure_edges_.emplace_back(next, node);
  }
}

bool Layouts::play(std::size_t most_states) {
  std::vector<std::vector<std::int32_t>> outside;
  outside.reserve(zones_.size());
  for (const std::int32_t zone : zones_) outside.push_back(places_ahead(zone));
  const GameState start = game_.start();
  number(layout_of(start));
  const std::int32_t first = places_[start.at.front()];
  for (const std::int32_t place :
       first == kNone ? places_ahead(start.at.front()) : std::vector{first})
    reach(place);
  while (!open_.empty() && is_reached_.size() <= most_states) {
    const std::int32_t node = open_.back();
    open_.pop_back();
    game_.budget().spend(32);
    expand(node, outside[node % zones_.size()]);
  }
  return open_.empty();
}

void Layouts::find_where_met() {
  lease_.grow(graph_.size() * (sizeof(IndexSet) + (layouts_.size() / 8)));
  met_at_.assign(graph_.size(), IndexSet{layouts_.size()});
  const auto spread = [&](std::int32_t from, const IndexSet& layouts) {
    const ZoneFlood flood = flood_outside(from);
    for (const std::int32_t zone : flood.zones()) met_at_[zone] |= layouts;
    game_.budget().spend(flood.zones().size() * layouts.words().size());
  };
  for (std::int32_t place = 0; place < std::ssize(zones_); ++place) {
    IndexSet met{layouts_.size()};
    for (std::int32_t layout = 0; layout < std::ssize(layouts_); ++layout) {
      if (is_reached_[node_of(layout, place)]) met.insert(layout);
    }
    spread(zones_[place], met);
  }
  IndexSet first{layouts_.size()};
  first.insert(0);
  spread(game_.start().at.front(), first);
}

/// A move to another strong component cannot be undone, and nor can the moves that lead up to it.
void Layouts::find_rest() {
  const std::vector<std::int32_t> component = strong_components({is_reached_.size(), edges_});
  const Adjacency<std::int32_t> before{is_reached_.size(), sure_edges_};
  std::vector<bool> is_at_rest = std::move(is_reached_);
  for (const auto& [next, node] : sure_edges_) {
    if (component[next] != component[node]) open_.push_back(node);
  }
  while (!open_.empty()) {
    const std::int32_t node = open_.back();
    open_.pop_back();
    if (is_at_rest[node]) open_.insert(open_.end(), before[node].begin(), before[node].end());
    is_at_rest[node] = false;
  }
  at_rest_.assign(zones_.size(), IndexSet{layouts_.size()});
  for (std::size_t node = 0; node < is_at_rest.size(); ++node) {
    if (is_at_rest[node])
      at_rest_[node % zones_.size()].insert(static_cast<std::int32_t>(node / zones_.size()));
  }
  next_layouts_ = {layouts_.size(), pushes_};
}

IndexSet Layouts::after(const GameState& state) const {
  IndexSet found{layouts_.size()};
  for (std::vector<std::int32_t> open{numbers_.at(layout_of(state))}; !open.empty();) {
    const std::int32_t layout = open.back();
    open.pop_back();
    if (found.insert(layout))
      open.insert(open.end(), next_layouts_[layout].begin(), next_layouts_[layout].end());
  }
  game_.budget().spend(next_layouts_.edges());
  return found;
}

const IndexSet& Layouts::where(const Fact& fact) const {
  auto& known = known_facts_[slots_[fact.index]];
  for (const auto& [other, layouts] : known) {
    if (other == fact) return layouts;
  }
  IndexSet& found = known.emplace_back(fact, IndexSet{layouts_.size()}).second;
  for (std::int32_t layout = 0; layout < std::ssize(layouts_); ++layout) {
    if (truth(*layouts_[layout], fact) == Truth::yes) found.insert(layout);
  }
  return found;
}

}  // namespace leewave::detail
