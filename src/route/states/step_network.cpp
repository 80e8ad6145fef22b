#include "route/states/step_network.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "route/network/network.hpp"

namespace leewave::detail {

StepNetwork::StepNetwork(const LevelGraph& cells, Budget& budget)
    : cells_{cells},
      budget_{budget},
      lease_{budget},
      first_ride_{static_cast<Place>(cells.ways().size())},
      has_even_steps_{!cells.level().has_costs() && cells.rules().movement().has_whole_lengths()},
      ways_(cells.ways().begin(), cells.ways().end()) {
  const Level& level = cells.level();
  const std::size_t places = ways_.size() + cells.rides().size();
  ways_.resize(places);
  for (const GuardedStep& step : cells.links())
    add_crossing(cells.place_of(step.from), step.from, step.to);
  for (Place place = first_ride_; const auto& [cell, next] : cells.rides()) {
    add_crossing(place, cell, next);
    if (!crossings_.back().terms.conditions.empty()) {
      starts_.emplace_back(place, crossings_.size());
      crossings_.push_back({cell, next, cells.place_of(cell), 0, true, crossings_.back().terms});
      crossings_.back().terms.effects.clear();
    }
    ++place;
  }
  for (const Key& key : level.keys()) cross_into(key.cell);
  for (const Cell exit : level.exits()) cross_into(exit);
  for (const Door& door : level.doors()) {
    for (const Cell cell : door.cells) cross_into(cell);
  }
  crossings_from_ = {places, starts_};
  has_more_steps_.resize(places);
  for (const auto& [start, crossing] : starts_) has_more_steps_[start] = 1;
  for (const Portal& portal : level.portals()) {
    for (const Cell end : portal.cells) has_more_steps_[cells.place_of(end)] = 1;
  }
  for (const Direction step : kAllDirections)
    jumps_[static_cast<std::size_t>(step)] = cells.jump(step);
  costs_.assign(places, kInfinity);
  parents_.resize(places);
  node_of_.assign(places, kNone);
}

void StepNetwork::add_crossing(Place start, Cell from, Cell to) {
  const std::int32_t ride = cells_.ride_after(from, to);
  starts_.emplace_back(start, crossings_.size());
  Terms& terms =
      crossings_
          .emplace_back(Crossing{from, to, ride == kNone ? cells_.place_of(to) : first_ride_ + ride,
                                 cells_.rules().cost(from, to)})
          .terms;
  cells_.list_terms(from, to, terms);
  budget_.spend(32);
  lease_.grow((2 * sizeof(Crossing)) + bytes_of(terms.conditions, terms.effects));
}

void StepNetwork::cross_into(Cell item) {
  for (const Direction step : kAllDirections) {
    if (!cells_.has_way(item, opposite(step))) continue;
    const Place from = cells_.place_of(item) - cells_.jump(step);
    ways_[from] &= ~LevelGraph::bit(step);
    add_crossing(from, item - offset(step), item);
  }
}

// Where several agents are matters to each other, so each of theirs is a node.
void StepNetwork::heed(const Heeded& heeded) {
  const Rules& rules = cells_.rules();
  const auto asks = [&](const Condition& asked) {
    return (asked.test.is_possible() && heeded[asked.test.counter]) ||
           (asked.other_test.is_possible() && heeded[asked.other_test.counter]);
  };
  const auto changes = [&](const Effect& effect) -> bool { return heeded[effect.counter.index]; };
  ends_walks_.clear();
  for (const Crossing& crossing : crossings_) {
    ends_walks_.push_back(
        rules.level().starts().size() > 1 || crossing.ends_ride ||
        (needs_exit(rules.goal()) && rules.level().kind(crossing.to) == Kind::exit) ||
        std::ranges::any_of(crossing.terms.conditions, asks) ||
        std::ranges::any_of(crossing.terms.effects, changes));
  }
  for (const Node& node : nodes_) node_of_[node.place] = kNone;
  nodes_.clear();
  lease_of_walks_.emplace(budget_);
}

std::int32_t StepNetwork::node_of(Place place) {
  if (node_of_[place] == kNone) {
    node_of_[place] = static_cast<std::int32_t>(nodes_.size());
    nodes_.push_back({place});
  }
  return node_of_[place];
}

void StepNetwork::reach(Place next, Place parent, double cost) {
  if (cost >= costs_[next]) return;
  if (costs_[next] == kInfinity) found_.push_back(next);
  costs_[next] = cost;
  parents_[next] = parent;
  if (has_even_steps_) return;
  heap_.emplace_back(cost, next);
  std::ranges::push_heap(heap_, std::greater{});
}

void StepNetwork::spread(Place place) {
  const Level& level = cells_.level();
  const double cost = costs_[place];
  for (unsigned ways = has_even_steps_ ? 0 : ways_[place]; ways != 0; ways &= ways - 1) {
    const Place next = place + jumps_[std::countr_zero(ways)];
    reach(next, place, cost + cells_.rules().cost(cell_at(place), cell_at(next)));
  }
  for (const std::int32_t crossing : crossings_from_[place]) {
    if (ends_walks_[crossing]) {
      met_.push_back(crossing);
    } else {
      reach(crossings_[crossing].end, place, cost + crossings_[crossing].cost);
    }
  }
  // The graph lists no steps between cells that are only ends of a portal.
  const auto is_plain = [&](Cell cell) {
    return !std::ranges::binary_search(level.special_cells(), cell);
  };
  const std::int32_t portal = level.portals().empty() ? kNone : level.portal_at(cell_at(place));
  if (portal == kNone || is_portal_passed_[portal] || !is_plain(cell_at(place))) return;
  is_portal_passed_[portal] = true;
  for (const Cell end : level.portals()[portal].cells) {
    if (is_plain(end)) reach(cells_.place_of(end), place, cost + level.cost(end));
  }
}

/// A breadth-first search.
void StepNetwork::flood_evenly(Place goal) {
  for (std::size_t next = 0; next < found_.size() && found_[next] != goal; ++next) {
    const Place place = found_[next];
    for (unsigned ways = ways_[place]; ways != 0; ways &= ways - 1) {
      const Place neighbour = place + jumps_[std::countr_zero(ways)];
      if (costs_[neighbour] != kInfinity) continue;
      costs_[neighbour] = costs_[place] + 1;
      parents_[neighbour] = place;
      found_.push_back(neighbour);
    }
    if (has_more_steps_[place] != 0) spread(place);
  }
}

/// Dijkstra's search, which may end at `goal`.
void StepNetwork::flood(Place from, Place goal) {
  for (const Place place : found_) costs_[place] = kInfinity;
  found_.clear();
  heap_.clear();
  met_.clear();
  is_portal_passed_.assign(cells_.level().portals().size(), false);
  reach(from, from, 0);
  if (has_even_steps_) flood_evenly(goal);
  while (!heap_.empty() && heap_.front().second != goal) {
    std::ranges::pop_heap(heap_, std::greater{});
    const auto [cost, place] = heap_.back();
    heap_.pop_back();
    if (cost == costs_[place]) spread(place);
  }
  budget_.spend(4 * found_.size());
}

std::span<const StepNetwork::Walk> StepNetwork::walks_from(std::int32_t node) {
  std::optional<std::vector<Walk>>& walks = nodes_[node].walks;
  if (walks) return *walks;
  flood(nodes_[node].place, kNone);
  lease_of_walks_->grow(sizeof(Node) + (met_.size() * sizeof(Walk)));
  walks.emplace();
  for (const std::int32_t index : met_) {
    const Crossing& crossing = crossings_[index];
    const Walk walk{index, node_of(crossing.end), costs_[starts_[index].first] + crossing.cost};
    // The flood meets the cheapest first, and straight steps into a cell differ only by a push.
    const auto outdoes = [&](const Walk& other) {
      const Crossing& earlier = crossings_[other.crossing];
      return other.node == walk.node && other.cost <= walk.cost &&
             earlier.ends_ride == crossing.ends_ride && earlier.terms == crossing.terms;
    };
    constexpr std::size_t kCompared = 64;
    if (std::ranges::none_of(std::span{*walks}.last(std::min(walks->size(), kCompared)), outdoes))
      walks->push_back(walk);
  }
  return *walks;
}

void StepNetwork::append_steps(std::int32_t node, std::int32_t crossing, std::int32_t agent,
                               std::vector<Step>& steps) {
  flood(nodes_[node].place, starts_[crossing].first);
  const std::size_t first = steps.size();
  if (!crossings_[crossing].ends_ride) steps.push_back({agent, crossings_[crossing].to});
  for (Place at = starts_[crossing].first; at != nodes_[node].place; at = parents_[at])
    steps.push_back({agent, cell_at(at)});
  std::ranges::reverse(std::span{steps}.subspan(first));
}

}  // namespace leewave::detail
