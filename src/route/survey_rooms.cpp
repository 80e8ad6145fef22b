// Finds a level graph's edges with one distance field from each node, on the terrain with every
// door closed. Walls, costs, arrows and portals are thus left to the grid's own search.
#include <algorithm>
#include <map>
#include <utility>

#include "leewave/searcher.hpp"
#include "route/single_steps.hpp"
#include "route/surveys.hpp"

namespace leewave::detail {
namespace {

/// Walk w is a shortest path to `approaches[w].from`, and the one step from there into the node, if
/// that is a door. Its cells are looked for only if the route takes it.
class RoomSurvey final : public Walks {
 public:
  explicit RoomSurvey(const LevelGraph& graph)
      : level_{*graph.level}, grid_{level_.grid(graph.movement)}, searcher_{grid_} {}

  void run(LevelGraph& graph, Budget& budget) {
    Network& network = graph.network;
    for (Node& node : network.nodes) node.relays = node.door != kNone;
    link_guarded_steps(graph);
    network.two_way = level_.one_way_cells().empty() && level_.exits().empty();
    cells_ = graph.cells;
    find_approaches(graph.movement);
    // Narrow distances are quicker to write, and each of these types is exact where it is used.
    if (network.whole_costs && !level_.has_costs()) {
      link_all<std::int32_t>(network, budget);
    } else {
      link_all<double>(network, budget);
    }
  }

  void append(const Edge& edge, std::int32_t agent, std::vector<Step>& steps) override {
    const SingleStep& approach = approaches_[edge.walk];
    standing_at(cells_[edge.from],
                [&](Cell start) { searcher_.path(start, std::span{&approach.from, 1}, path_); });
    for (const Cell cell : std::span{path_.cells}.subspan(1)) steps.push_back({agent, cell});
    if (approach.to != approach.from) steps.push_back({agent, approach.to});
  }

 private:
  /// A door is open to an agent that stands in it.
  template <class Search>
  void standing_at(Cell cell, Search search) {
    const bool is_door = level_.kind(cell) == Kind::lock;
    if (is_door) grid_.set_open(cell, true);
    search(cell);
    if (is_door) grid_.set_open(cell, false);
  }

  static void link_guarded_steps(LevelGraph& graph) {
    const std::vector<SingleStep> steps = guarded_steps(*graph.level, graph.movement);
    if (steps.empty()) return;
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
    for (const SingleStep& step : steps) {
      const std::int32_t from = node_for(step.from);
      graph.network.edges.push_back({from, node_for(step.to), step.cost, kNone, step.guards});
    }
  }

  void find_approaches(Movement movement) {
    for (const Cell cell : cells_) {
      first_approach_.push_back(static_cast<std::int32_t>(approaches_.size()));
      if (level_.kind(cell) != Kind::lock) {
        approaches_.push_back({cell, cell});
        continue;
      }
      for (int way = 0; way < movement.directions(); ++way) {
        const auto direction = static_cast<Direction>(way);
        const Cell from = cell - offset(direction);
        if (level_.shape().contains(from) && level_.kind(from) != Kind::wall) {
          append_single_steps(level_, movement, from, direction, approaches_);
        }
        while (!approaches_.empty() && approaches_.back().guards != kUnguarded) {
          approaches_.pop_back();
        }
      }
    }
    first_approach_.push_back(static_cast<std::int32_t>(approaches_.size()));
  }

  template <class Distance>
  void link_all(Network& network, Budget& budget) {
    const Shape shape = level_.shape();
    std::vector<Distance> field(shape.size());
    for (std::int32_t from = 0; from < network.size(); ++from) {
      if (is_last_stop(network, from)) continue;
      if (budget.spent(shape.size() / 2) || !budget.fits(2 * bytes_of(network.edges))) return;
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
  std::vector<SingleStep> approaches_;
  std::vector<std::int32_t> first_approach_;  // of each node, and one more
};

}  // namespace

bool can_survey_rooms(const LevelGraph& graph) {
  // A grid would let a diagonal squeeze past a closed door, as past any wall, so a level refuses
  // to make one if it has such a place, whatever its arrows.
  const Level& level = *graph.level;
  return graph.movement.corners != Corners::squeeze || level.doors().empty() ||
         (level.one_way_cells().empty() && guarded_steps(level, graph.movement).empty());
}

void survey_rooms(LevelGraph& graph, Budget& budget) {
  auto survey = std::make_unique<RoomSurvey>(graph);
  survey->run(graph, budget);
  graph.walks = std::move(survey);
}

}  // namespace leewave::detail
