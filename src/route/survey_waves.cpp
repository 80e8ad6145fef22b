// Finds the edges of a small level's graph with one pass of the lane kernel.
#include <algorithm>

#include "kernels/lane_waves.hpp"
#include "route/surveys.hpp"

namespace leewave::detail {
namespace {

/// The walk from one node to another goes downhill in the wave of the second.
class WaveWalks final : public Walks {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the kernel fills what it will read
  explicit WaveWalks(const LevelGraph& graph) {
    std::ranges::copy(graph.cells, cells_.begin());
    spread_lane_waves(graph.level->shape(), graph.level->kinds().data(), graph.cells, waves_);
  }

  std::uint32_t distance(std::int32_t from, std::int32_t to) const {
    return waves_.distances[from][to];
  }

  void append(const Edge& edge, std::int32_t agent, std::vector<Step>& steps) override {
    Cell cell = cells_[edge.from];
    // Beside floor, a cell is one step nearer or one further, which the lowest plane tells apart.
    // A lock's neighbours may lie any distance further.
    int planes = waves_.planes_used;
    for (std::uint32_t left = distance(edge.from, edge.to) - 1; left > 0; --left, planes = 1) {
      const auto at = [&](std::int32_t row) { return floor_at(left, edge.to, row, planes); };
      const std::uint32_t bit = 1U << cell.col;
      const std::uint32_t level = at(cell.row);
      if ((level & (bit << 1)) != 0) {
        ++cell.col;
      } else if ((level & (bit >> 1)) != 0) {
        --cell.col;
      } else {
        cell.row += (at(cell.row + 1) & bit) != 0 ? 1 : -1;
      }
      steps.push_back({agent, cell});
    }
    steps.push_back({agent, cells_[edge.to]});
  }

 private:
  /// The floor cells of a row whose distance in one wave agrees with `distance` in the low planes.
  std::uint32_t floor_at(std::uint32_t distance, std::int32_t lane, std::int32_t row,
                         int planes) const {
    std::uint32_t cells = waves_.floor[row + 1] & waves_.reached[row + 1][lane];
    for (int plane = 0; plane < planes && cells != 0; ++plane) {
      cells &= waves_.planes[plane][row][lane] ^ (((distance >> (plane + 1)) & 1U) - 1);
    }
    return cells;
  }

  std::array<Cell, LaneWaves::kSources> cells_;
  LaneWaves waves_;
};

}  // namespace

bool can_survey_waves(const LevelGraph& graph) {
  const Level& level = *graph.level;
  return graph.network.size() <= LaneWaves::kSources && level.shape().rows <= LaneWaves::kRows &&
         level.shape().cols <= LaneWaves::kCols && graph.movement.moves == Moves::four &&
         !level.has_costs() && level.one_way_cells().empty() && level.portals().empty();
}

void survey_waves(LevelGraph& graph) {
  auto walks = std::make_unique<WaveWalks>(graph);
  Network& network = graph.network;
  network.two_way = true;
  network.edges.reserve(network.nodes.size() * network.nodes.size());
  for (std::int32_t from = 0; from < network.size(); ++from) {
    network.nodes[from].relays = network.nodes[from].door != kNone;
    for (std::int32_t to = 0; to < network.size(); ++to) {
      if (const std::uint32_t distance = walks->distance(from, to); distance > 0) {
        network.edges.push_back({from, to, static_cast<double>(distance), 0});
      }
    }
  }
  graph.walks = std::move(walks);
}

}  // namespace leewave::detail
