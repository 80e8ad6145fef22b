// A tour is a route through a network with no doors, whose edges are the distances between its
// waypoints.
#include "leewave/tour.hpp"

#include <algorithm>
#include <bitset>
#include <map>

#include "leewave/batch.hpp"
#include "leewave/searcher.hpp"
#include "route/planner.hpp"

namespace leewave::detail {
namespace {

/// From this many cells times waypoints on, their distances take long enough that a first tour
/// should come first.
constexpr Work kSlowDistances = Work{1} << 24;

class TourPlanner {
 public:
  TourPlanner(const Grid& grid, Cell start, std::span<const Cell> waypoints,
              const TourOptions& options)
      : grid_{grid},
        waypoints_{waypoints},
        end_{options.end},
        budget_{options.limits, &options.progress},
        searcher_{grid},
        places_(waypoints.begin(), waypoints.end()) {
    std::ranges::sort(places_);
    places_.erase(std::ranges::unique(places_).begin(), places_.end());
    std::erase(places_, start);
    places_.insert(places_.begin(), start);
  }

  Tour run() {
    Tour tour;
    const Itinerary itinerary = plan(tour);
    if (itinerary.has_route()) {
      Tour planned = begin();
      for (const Leg& leg : itinerary.legs) {
        walk_to(std::span{places_}.subspan(network_.edges[leg.edge].to, 1), planned);
      }
      if (finish(planned) && planned.cost <= tour.cost) tour = std::move(planned);
    }
    conclude(tour, itinerary, budget_);
    list_visits(tour);
    return tour;
  }

 private:
  /// May leave a first tour in `first`.
  Itinerary plan(Tour& first) {
    if (Work{places_.size()} * grid_.shape().size() >= kSlowDistances ||
        network_bytes() > budget_.room()) {
      const auto is_reached = [&](Cell cell) { return searcher_.connected(places_[0], cell); };
      if (!std::ranges::all_of(places_, is_reached) || (end_ && !is_reached(*end_))) {
        return {RouteStatus::unsolvable, kInfinity};
      }
      first = take_nearest_first();
    }

    double entries = 0;
    for (const Cell place : std::span{places_}.subspan(1)) entries += grid_.cost(place);
    if (!grid_.is_open(places_[0])) return {RouteStatus::unsolvable, kInfinity};
    if (!measure()) return {RouteStatus::unknown, entries};
    if (!can_be_ordered()) return {RouteStatus::unsolvable, kInfinity};
    Itinerary itinerary = plan_route(network_, {}, budget_);
    itinerary.lower_bound = std::max(itinerary.lower_bound, entries);
    return itinerary;
  }

  /// The search makes two copies of the edges, and tables that take as much again.
  std::uint64_t network_bytes() const {
    return std::uint64_t{4} * places_.size() * places_.size() * sizeof(Edge);
  }

  /// Fills the network. Returns false if the budget ran out.
  bool measure() {
    const std::size_t count = places_.size();
    if (!budget_.fits(network_bytes())) return false;
    budget_.hold(2 * count * count * sizeof(Edge));
    network_.edges.reserve(count * count);
    network_.starts = {0};
    network_.names = 1;
    network_.properties = kOnlyKeysAndDoors | kKeysNeverHurt | kKeysLast | kOneAgent;
    network_.whole_costs = grid_.has_integer_distances();

    std::vector<Cell> goals = places_;
    if (end_) goals.push_back(*end_);
    // Where each way costs the same as the way back, half of the table gives the rest.
    const bool is_symmetric =
        !grid_.has_costs() && grid_.one_way_cells().empty() && grid_.links().empty();
    std::vector<double> table(count * goals.size());
    for (std::int32_t from = 0; from < std::ssize(places_); ++from) {
      if (budget_.spent(grid_.shape().size() + count)) return false;
      const std::span<double> row = std::span{table}.subspan(from * goals.size(), goals.size());
      const std::size_t known = is_symmetric ? from + 1 : 0;
      for (std::size_t to = 0; to < known; ++to) row[to] = table[(to * goals.size()) + from];
      if (known < goals.size()) {
        distance_matrix(grid_, std::span{places_}.subspan(from, 1), std::span{goals}.subspan(known),
                        row.subspan(known), {.threads = 1});
      }
      network_.nodes.push_back(
          {.finish = end_ ? row.back() : 0, .entry = grid_.cost(places_[from]), .relays = false});
      if (from > 0) network_.keys.push_back({from, 0});
      for (std::int32_t to = 0; to < std::ssize(places_); ++to) {
        if (to != from && row[to] < kInfinity) network_.edges.push_back({from, to, row[to]});
      }
    }
    network_.index_edges();
    network_.note_whole_costs();
    return true;
  }

  /// With one-way cells, a tour exists exactly if each two waypoints are joined one way or the
  /// other, and each is joined to the end.
  bool can_be_ordered() const {
    const auto leads_to = [&](std::int32_t from, std::int32_t to) {
      return std::ranges::binary_search(network_.edges_from(from), to, {}, &Edge::to);
    };
    for (std::int32_t a = 0; a < network_.size(); ++a) {
      if (network_.nodes[a].finish == kInfinity) return false;
      if (std::ssize(network_.edges_from(a)) == network_.size() - 1) continue;
      for (std::int32_t b = 0; b < network_.size(); ++b) {
        if (a != b && !leads_to(a, b) && !leads_to(b, a)) return false;
      }
    }
    return true;
  }

  Tour take_nearest_first() {
    Tour tour = begin();
    for (std::vector<Cell> left(places_.begin() + 1, places_.end()); !left.empty();) {
      if (budget_.spent(left.size() + 1024) || !walk_to(left, tour)) return {};
      std::erase(left, tour.cells.back());
    }
    if (!finish(tour)) return {};
    budget_.progress().cost = tour.cost;
    return tour;
  }

  Tour begin() const { return {.cost = 0, .cells = {places_[0]}}; }

  /// Goes on to the nearest of `goals`. Returns false if none can be reached.
  bool walk_to(std::span<const Cell> goals, Tour& tour) {
    searcher_.path(tour.cells.back(), goals, path_);
    if (!path_) return false;
    tour.cost += path_.cost;
    tour.cells.insert(tour.cells.end(), path_.cells.begin() + 1, path_.cells.end());
    return true;
  }

  bool finish(Tour& tour) { return !end_ || walk_to(std::span{&*end_, 1}, tour); }

  void list_visits(Tour& tour) const {
    constexpr std::size_t kFilterBits = 2048;
    std::multimap<Cell, std::int32_t> left;
    // Rules out most cells of a long walk without a look in the map.
    std::bitset<kFilterBits> filter;
    const auto bit_of = [&](Cell cell) { return grid_.shape().index(cell) % kFilterBits; };
    for (std::int32_t index = 0; index < std::ssize(waypoints_); ++index) {
      left.emplace(waypoints_[index], index);
      filter.set(bit_of(waypoints_[index]));
    }
    for (const Cell cell : tour.cells) {
      if (!filter[bit_of(cell)]) continue;
      const auto [first, last] = left.equal_range(cell);
      for (auto entry = first; entry != last; ++entry) tour.order.push_back(entry->second);
      left.erase(first, last);
    }
  }

  const Grid& grid_;
  std::span<const Cell> waypoints_;
  std::optional<Cell> end_;
  Budget budget_;
  Searcher searcher_;
  Path path_;
  std::vector<Cell> places_;  // of each node: the start, then each other waypoint once
  Network network_;
};

}  // namespace
}  // namespace leewave::detail

leewave::Tour leewave::tour(const Grid& grid, Cell start, std::span<const Cell> waypoints,
                            const TourOptions& options) {
  grid.shape().require(start, "start");
  for (const Cell waypoint : waypoints) grid.shape().require(waypoint, "waypoint");
  if (options.end) grid.shape().require(*options.end, "end");
  return detail::TourPlanner{grid, start, waypoints, options}.run();
}
