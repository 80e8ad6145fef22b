// Finds the edges of a small level's network with one pass of the lane kernel.
#include <algorithm>
#include <bit>

#include "kernels/wave/lane_waves.hpp"
#include "route/network/level_network.hpp"

namespace leewave::detail {
namespace {

/// The walk from one node to another goes downhill in the wave of the second.
class WaveWalks final : public Walks {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the kernel fills what it will read
  explicit WaveWalks(const LevelNetwork& graph) : last_row_{graph.rules->level().shape().rows - 1} {
    std::ranges::copy(graph.cells, cells_.begin());
    const Level& level = graph.rules->level();
    spread_lane_waves(
        {level.shape(), reinterpret_cast<const std::uint8_t*>(level.kinds().data()),
         static_cast<std::uint8_t>(Kind::wall), static_cast<std::uint8_t>(Kind::lock)},
        graph.cells, waves_);
  }

  std::uint32_t distance(std::int32_t from, std::int32_t to) const {
    return waves_.distances[from][to];
  }

  /// False if every walk by way of `door` between two of `nodes` has an edge that is as short.
  bool is_short_cut(std::int32_t door, std::uint32_t nodes) const {
    // With one taken off, the 0 that stands for no edge becomes the largest distance.
    LaneWaves::Lanes is_shorter{};
    const LaneWaves::Lanes& onward = waves_.distances[door];
    for (std::uint32_t rest = nodes; rest != 0; rest &= rest - 1) {
      const int from = std::countr_zero(rest);
      if (onward[from] == 0) continue;

      for (int to = 0; to < LaneWaves::kSources; ++to) {
        const bool gains = onward[from] + onward[to] - 1 < waves_.distances[from][to] - 1;
        is_shorter[to] |=
            static_cast<std::uint32_t>(gains) & static_cast<std::uint32_t>(to != from);
      }
    }
    std::uint32_t found = 0;
    for (int to = 0; to < LaneWaves::kSources; ++to) {
      found |= is_shorter[to] & (nodes >> to) & static_cast<std::uint32_t>(onward[to] != 0);
    }
    return found != 0;
  }

  void append(const Edge& edge, std::int32_t agent, std::vector<Step>& steps) override {
    const std::uint32_t length = distance(edge.from, edge.to);
    steps.resize(steps.size() + length);
    Step* step = &steps[steps.size() - length];
    Cell cell = cells_[edge.from];
    for (std::uint32_t left = length - 1; left > 0; --left) {
      // Beside floor, a cell is one step nearer or one further, which the lowest plane tells apart.
      // A lock's neighbours may lie any distance further.
      const bool is_first = left == length - 1;
      cell = downhill(cell, left, edge.to, is_first ? waves_.planes_used : 1);
      *step++ = {agent, cell};
    }
    *step = {agent, cells_[edge.to]};
  }

 private:
  /// A neighbour whose distance in one wave agrees with `distance` in the low planes. Which one it
  /// is cannot be foreseen, so it is worked out with no branch.
  Cell downhill(Cell cell, std::uint32_t distance, std::int32_t lane, int planes) const {
    const auto matches = [&](std::int32_t row) {
      std::uint32_t cells = waves_.floor[row + 1] & waves_.reached[row + 1][lane];
      for (int plane = 0; plane < planes; ++plane) {
        cells &= waves_.planes[plane][row][lane] ^ (((distance >> (plane + 1)) & 1U) - 1);
      }
      return cells;
    };
    const std::uint32_t bit = 1U << cell.col;
    const std::uint32_t level = matches(cell.row);
    const int right = static_cast<int>((level & (bit << 1)) != 0);
    const int left = static_cast<int>((level & (bit >> 1)) != 0) & (1 - right);
    const std::int32_t below = std::min(cell.row + 1, last_row_);
    const int down = static_cast<int>((matches(below) & bit) != 0) & (below - cell.row);
    return {cell.row + (((2 * down) - 1) * (1 - right - left)), cell.col + right - left};
  }

  std::int32_t last_row_;
  std::array<Cell, LaneWaves::kSources> cells_;
  LaneWaves waves_;
};

}  // namespace

bool can_survey_waves(const LevelNetwork& graph) {
  const Level& level = graph.rules->level();
  return graph.network.size() <= LaneWaves::kSources && level.shape().rows <= LaneWaves::kRows &&
         level.shape().cols <= LaneWaves::kCols && graph.rules->has(kUnitSteps);
}

void survey_waves(LevelNetwork& graph) {
  auto walks = std::make_unique<WaveWalks>(graph);
  Network& network = graph.network;

  // A door that shortens no walk may as well be a wall, so it gets no edges.
  std::uint32_t nodes = (1U << network.size()) - 1;
  for (std::int32_t node = 0; node < network.size(); ++node) {
    const bool is_door = network.nodes[node].door != kNone;
    network.nodes[node].relays = is_door;
    if (is_door && !walks->is_short_cut(node, nodes)) nodes ^= 1U << node;
  }

  network.edges.reserve(static_cast<std::size_t>(std::popcount(nodes)) * std::popcount(nodes));
  for (std::uint32_t tails = nodes; tails != 0; tails &= tails - 1) {
    for (std::uint32_t heads = nodes; heads != 0; heads &= heads - 1) {
      const int from = std::countr_zero(tails);
      const int to = std::countr_zero(heads);
      if (const std::uint32_t distance = walks->distance(from, to); distance > 0) {
        network.edges.push_back({from, to, static_cast<double>(distance), 0});
      }
    }
  }
  graph.walks = std::move(walks);
}

}  // namespace leewave::detail
