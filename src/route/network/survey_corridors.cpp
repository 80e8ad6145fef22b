// Finds a network's edges by filling in dead ends, and then walking each corridor once.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "route/network/level_network.hpp"

namespace leewave::detail {
namespace {

/// The cells of every corridor, one after another. Walk 2c is corridor c, and 2c + 1 its reverse.
class CorridorWalks final : public Walks {
 public:
  void append(const Edge& edge, std::int32_t agent, std::vector<Step>& steps) override {
    const std::int32_t first = begins[edge.walk / 2];
    const std::int32_t last = begins[(edge.walk / 2) + 1] - 1;
    const std::size_t size = steps.size();
    steps.resize(size + last - first);
    Step* out = &steps[size];
    if (edge.walk % 2 == 0) {
      for (std::int32_t at = first + 1; at <= last; ++at) *out++ = {agent, cells[at]};
    } else {
      for (std::int32_t at = last - 1; at >= first; --at) *out++ = {agent, cells[at]};
    }
  }

  /// Both ends of each corridor are listed.
  std::vector<Cell> cells;
  std::vector<std::int32_t> begins{0};
};

class CorridorSurvey {
 public:
  CorridorSurvey(LevelNetwork& graph, const LevelGraph& cells, Budget& budget)
      : graph_{graph},
        rules_{*graph.rules},
        cells_{cells},
        budget_{budget},
        longest_side_(std::max(cells.level().shape().rows, cells.level().shape().cols)),
        ways_(cells.ways().begin(), cells.ways().end()),
        node_at_(ways_.size(), kNone) {
    std::ranges::transform(kAllDirections, jumps_.begin(),
                           [&](Direction step) { return cells.jump(step); });
  }

  void run() {
    for (std::int32_t node = 0; node < graph_.network.size(); ++node) {
      node_at_[cells_.place_of(graph_.cells[node])] = node;
    }
    graph_.network.edges.reserve(4 * graph_.cells.size());
    for (const GuardedStep& step : cells_.links()) link(step);
    for (const Portal& portal : cells_.level().portals()) {
      for (const Cell from : portal.cells) {
        rules_.for_each_far_target(from, [&](Cell to) { link({from, to}); });
      }
    }
    fill_dead_ends();
    walks_->cells.resize(std::min<std::size_t>(ways_.size() / 3, 4096));
    walks_->begins.reserve(2 * graph_.cells.size());
    // Junctions join the nodes as corridors run into them.
    for (std::int32_t node = 0; node < graph_.network.size(); ++node) {
      const std::ptrdiff_t place = cells_.place_of(graph_.cells[node]);
      for (require_room(); ways_[place] != 0;) walk_corridor(node, place);
    }
    graph_.walks = std::move(walks_);
  }

 private:
  static constexpr std::uint8_t bit(int way) { return static_cast<std::uint8_t>(1U << way); }
  static constexpr bool is_single(std::uint8_t ways) { return (ways & (ways - 1)) == 0; }

  /// The edges may be about to double, with the old ones still held.
  void require_room() {
    budget_.fits(4 * graph_.network.edges.size() * sizeof(Edge));
    budget_.spend(16);
  }

  std::int32_t node_for(Cell cell) {
    std::int32_t& node = node_at_[cells_.place_of(cell)];
    if (node == kNone) node = graph_.add_node(cell);
    return node;
  }

  void link(const GuardedStep& step) {
    if (step.from == step.to) return;
    require_room();
    const std::int32_t from = node_for(step.from);
    graph_.network.edges.push_back(
        {from, node_for(step.to), rules_.cost(step.from, step.to), kNone, step.guards});
  }

  /// No shortest walk between nodes enters a dead end. All of them are filled a cell at a time in
  /// turn, and with no branch, so that the processor can work on several at once.
  void fill_dead_ends() {
    std::uint8_t* const ways = ways_.data();
    std::vector<std::uint8_t> is_end(ways_.size());
    std::uint8_t* const marks = is_end.data();
    const std::size_t places = ways_.size();
    for (std::size_t at = 0; at < places; ++at) {
      const auto others = static_cast<std::uint8_t>(ways[at] & (ways[at] - 1));
      marks[at] = static_cast<std::uint8_t>(ways[at] != 0) & static_cast<std::uint8_t>(others == 0);
    }
    for (const Cell cell : graph_.cells) marks[cells_.place_of(cell)] = 0;

    std::vector<std::ptrdiff_t> ends;
    ends.reserve(256);
    for (std::size_t at = 0; const void* found = std::memchr(marks + at, 1, places - at); ++at) {
      at = static_cast<const std::uint8_t*>(found) - marks;
      ends.push_back(static_cast<std::ptrdiff_t>(at));
    }
    const std::int32_t* const node_at = node_at_.data();
    const auto jumps = jumps_;
    for (std::size_t count = ends.size(); count > 0;) {
      std::size_t kept = 0;
      for (const std::ptrdiff_t end : std::span{ends.data(), count}) {
        if (ways[end] == 0) continue;
        const int way = std::countr_zero(ways[end]);
        const std::ptrdiff_t next = end + jumps[way];
        const auto left = static_cast<std::uint8_t>(ways[next] ^ bit(way ^ 1));
        ways[end] = 0;
        ways[next] = left;
        ends[kept] = next;
        kept += static_cast<std::size_t>(is_single(left)) &
                static_cast<std::size_t>(node_at[next] == kNone);
      }
      count = kept;
    }
  }

  /// Has the list of cells take the longest straight stretch there can be, after `size` cells.
  void make_room(std::size_t size) {
    const std::size_t needed = size + longest_side_;
    if (needed > walks_->cells.size()) walks_->cells.resize(needed + (needed / 2));
  }

  /// Follows one of the ways from a node to the next node or junction, and closes both its ends.
  void walk_corridor(std::int32_t from, std::ptrdiff_t place) {
    std::vector<Cell>& cells = walks_->cells;
    const std::size_t first = walks_->begins.back();
    std::size_t size = first;
    Cell cell = graph_.cells[from];
    make_room(size);
    cells[size++] = cell;
    std::uint8_t* const ways = ways_.data();
    const std::int32_t* const node_at = node_at_.data();
    auto onward = static_cast<std::uint8_t>(ways[place] & -ways[place]);
    ways[place] ^= onward;
    do {
      // Along a straight stretch, the next place is known without waiting for memory.
      const int way = std::countr_zero(onward);
      const std::ptrdiff_t jump = jumps_[way];
      const Cell step = offset(kAllDirections[way]);
      const std::uint8_t back = bit(way ^ 1);
      const std::uint8_t straight = onward | back;
      make_room(size);
      Cell* const trail = cells.data();
      do {
        place += jump;
        cell = cell + step;
        trail[size++] = cell;
      } while (ways[place] == straight && node_at[place] == kNone);
      onward = ways[place] ^ back;
    } while (is_single(onward) && node_at[place] == kNone);
    ways[place] = onward;
    add_corridor(from, node_for(cell), std::span{cells}.subspan(first, size - first));
  }

  void add_corridor(std::int32_t from, std::int32_t to, std::span<const Cell> cells) {
    const auto walk = static_cast<std::int32_t>(2 * (walks_->begins.size() - 1));
    walks_->begins.push_back(walks_->begins.back() + static_cast<std::int32_t>(cells.size()));
    if (from == to) return;

    auto forth = static_cast<double>(cells.size() - 1);
    double back = forth;
    if (cells_.level().has_costs() || rules_.movement().moves == Moves::eight) {
      forth = back = 0;
      for (std::size_t at = 1; at < cells.size(); ++at) {
        forth += rules_.cost(cells[at - 1], cells[at]);
        back += rules_.cost(cells[at], cells[at - 1]);
      }
    }
    graph_.network.edges.push_back({from, to, forth, walk});
    graph_.network.edges.push_back({to, from, back, walk + 1});
  }

  LevelNetwork& graph_;
  const Rules& rules_;
  const LevelGraph& cells_;
  Budget& budget_;
  std::size_t longest_side_;
  std::array<std::ptrdiff_t, 8> jumps_{};
  std::vector<std::uint8_t> ways_;  // bit d: a step in Direction d is still to be surveyed
  std::vector<std::int32_t> node_at_;
  std::unique_ptr<CorridorWalks> walks_ = std::make_unique<CorridorWalks>();
};

}  // namespace

void survey_corridors(LevelNetwork& graph, const LevelGraph& cells, Budget& budget) {
  CorridorSurvey{graph, cells, budget}.run();
}

}  // namespace leewave::detail
