// Finds a network's edges with one distance field from each node, on the terrain with every
// door closed. Walls, costs, arrows and portals are thus left to the grid's own search.
#include <algorithm>
#include <map>
#include <utility>

#include "leewave/searcher.hpp"
#include "route/network/level_network.hpp"

namespace leewave::detail {
namespace {

/// Walk w is a shortest path to `approaches[w].from`, and the one step from there into the node, if
/// that is a door. Its cells are looked for only if the route takes it.
class RoomSurvey final : public Walks {
 public:
  explicit RoomSurvey(const LevelNetwork& graph)
      : level_{graph.rules->level()},
        grid_{level_.grid(graph.rules->movement())},
        searcher_{grid_} {}

  void run(LevelNetwork& graph, const LevelGraph& cells, Budget& budget) {
    Network& network = graph.network;
    for (Node& node : network.nodes) node.relays = node.door != kNone;
    link_guarded_steps(graph, cells);
    if (!level_.exits().empty()) network.properties &= ~kTwoWay;
    cells_ = graph.cells;
    find_approaches(cells);
    // Narrow distances are quicker to write, and each of these types is exact where it is used.
    if (network.whole_costs && !level_.has_costs()) {
      link_all<std::int32_t>(network, budget);
    } else {
      link_all<double>(network, budget);
    }
  }

  void append(const Edge& edge, std::int32_t agent, std::vector<Step>& steps) override {
    const Approach& approach = approaches_[edge.walk];
    standing_at(cells_[edge.from],
                [&](Cell start) { searcher_.path(start, std::span{&approach.from, 1}, path_); });
    for (const Cell cell : std::span{path_.cells}.subspan(1)) steps.push_back({agent, cell});
    if (approach.to != approach.from) steps.push_back({agent, approach.to});
  }

 private:
  struct Approach {
    Cell from;
    Cell to;
    double cost = 0;
  };

  /// A door is open to an agent that stands in it.
  template <class Search>
  void standing_at(Cell cell, Search search) {
    const bool is_door = level_.kind(cell) == Kind::lock;
    if (is_door) grid_.set_open(cell, true);
    search(cell);
    if (is_door) grid_.set_open(cell, false);
  }

  static void link_guarded_steps(LevelNetwork& graph, const LevelGraph& cells) {
    if (cells.links().empty()) return;
    std::map<Cell, std::int32_t> nodes;
    for (std::int32_t node = 0; node < graph.network.size(); ++node) {
      nodes[graph.cells[node]] = node;
    }
    const auto node_for = [&](Cell cell) {
      const auto [found, is_new] = nodes.try_emplace(cell);
      if (is_new) found->second = graph.add_node(cell);
      graph.network.nodes[found->second].relays = true;
      return found->second;
    };
    for (const GuardedStep& step : cells.links()) {
      if (step.guards == kUnguarded) continue;
      const std::int32_t from = node_for(step.from);
      graph.network.edges.push_back(
          {from, node_for(step.to), graph.rules->cost(step.from, step.to), kNone, step.guards});
    }
  }

  void find_approaches(const LevelGraph& cells) {
    std::multimap<Cell, Cell> linked_from;
    for (const auto& [from, to, guards] : cells.links()) {
      if (level_.kind(to) == Kind::lock && guards == kUnguarded) linked_from.emplace(to, from);
    }
    for (const Cell cell : cells_) {
      first_approach_.push_back(static_cast<std::int32_t>(approaches_.size()));
      const auto add = [&](Cell from) {
        approaches_.push_back({from, cell, cells.rules().cost(from, cell)});
      };
      if (level_.kind(cell) != Kind::lock) {
        approaches_.push_back({cell, cell});
        continue;
      }
      for (const Direction step : kAllDirections) {
        if (cells.has_way(cell, opposite(step))) add(cell - offset(step));
      }
      for (auto [link, end] = linked_from.equal_range(cell); link != end; ++link) add(link->second);
    }
    first_approach_.push_back(static_cast<std::int32_t>(approaches_.size()));
  }

  template <class Distance>
  void link_all(Network& network, Budget& budget) {
    const Shape shape = level_.shape();
    std::vector<Distance> field(shape.size());
    for (std::int32_t from = 0; from < network.size(); ++from) {
      if (is_last_stop(network, from)) continue;
      budget.fits(2 * bytes_of(network.edges));
      budget.spend(shape.size() / 2);
      standing_at(cells_[from], [&](Cell start) { searcher_.field(std::span{&start, 1}, field); });
      link_from(network, from, [&](Cell cell) {
        const Distance distance = field[shape.index(cell)];
        return distance == kUnreachableAs<Distance> ? kInfinity : static_cast<double>(distance);
      });
    }
  }

  /// No route needs to go on from an exit, nor to any but the nearest.
  bool is_last_stop(const Network& network, std::int32_t node) const {
    return level_.kind(cells_[node]) == Kind::exit && !network.nodes[node].relays;
  }

  template <class DistanceTo>
  void link_from(Network& network, std::int32_t from, DistanceTo distance_to) {
    Edge nearest_exit{.cost = kInfinity};
    for (std::int32_t to = 0; to < network.size(); ++to) {
      if (to == from) continue;
      Edge edge{from, to, kInfinity};
      for (std::int32_t walk = first_approach_[to]; walk < first_approach_[to + 1]; ++walk) {
        const double cost = distance_to(approaches_[walk].from) + approaches_[walk].cost;
        if (cost < edge.cost) edge = {from, to, cost, walk};
      }
      if (is_last_stop(network, to)) {
        if (edge.cost < nearest_exit.cost) nearest_exit = edge;
      } else if (edge.cost < kInfinity) {
        network.edges.push_back(edge);
      }
    }
    if (nearest_exit.cost < kInfinity) network.edges.push_back(nearest_exit);
  }

  const Level& level_;
  Grid grid_;
  Searcher searcher_;
  Path path_;
  std::vector<Cell> cells_;  // of each node
  std::vector<Approach> approaches_;
  std::vector<std::int32_t> first_approach_;  // of each node, and one more
};

}  // namespace

void survey_rooms(LevelNetwork& graph, const LevelGraph& cells, Budget& budget) {
  auto survey = std::make_unique<RoomSurvey>(graph);
  survey->run(graph, cells, budget);
  graph.walks = std::move(survey);
}

}  // namespace leewave::detail
