// Finds a level graph's edges by filling in dead ends, and then walking each corridor once.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "level/rules.hpp"
#include "route/single_steps.hpp"
#include "route/surveys.hpp"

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

/// Works on the grid with a rim of walls around it, whose cells are called places.
class CorridorSurvey {
 public:
  CorridorSurvey(LevelGraph& graph, Budget& budget)
      : graph_{graph},
        level_{*graph.level},
        budget_{budget},
        longest_side_(std::max(level_.shape().rows, level_.shape().cols)),
        stride_{level_.shape().cols + 1},
        ways_(((level_.shape().rows + std::size_t{2}) * stride_) + 2),
        marks_(ways_.size()),
        node_at_(ways_.size(), kNone) {
    for (int way = 0; way < 8; ++way) {
      const Cell step = offset(static_cast<Direction>(way));
      jumps_[way] = (step.row * stride_) + step.col;
      offsets_[way] = step;
    }
  }

  void run() {
    find_ways();
    for (std::int32_t node = 0; node < graph_.network.size(); ++node) {
      node_at_[place_of(graph_.cells[node])] = node;
    }
    graph_.network.edges.reserve(4 * graph_.cells.size());
    link_arrows();
    for (const SingleStep& step : guarded_steps(level_, graph_.movement)) link(step);
    link_portals();
    fill_dead_ends();
    walks_->cells.resize(std::min<std::size_t>(ways_.size() / 3, 4096));
    walks_->begins.reserve(2 * graph_.cells.size());
    // Junctions join the nodes as corridors run into them.
    for (std::int32_t node = 0; node < graph_.network.size() && has_room(); ++node) {
      const std::ptrdiff_t place = place_of(graph_.cells[node]);
      while (ways_[place] != 0) walk_corridor(node, place);
    }
    graph_.network.two_way = level_.one_way_cells().empty();
    graph_.walks = std::move(walks_);
  }

 private:
  static constexpr std::uint8_t bit(int way) { return static_cast<std::uint8_t>(1U << way); }
  static constexpr bool is_single(std::uint8_t ways) { return (ways & (ways - 1)) == 0; }

  std::ptrdiff_t place_of(Cell cell) const { return ((cell.row + 1) * stride_) + cell.col + 1; }

  /// False once the budget is spent. The edges may be about to double, with the old ones still
  /// held.
  bool has_room(std::uint64_t more_edges = 0) {
    const std::uint64_t edges = graph_.network.edges.size() + more_edges;
    return !budget_.spent(16) && budget_.fits(4 * edges * sizeof(Edge));
  }

  std::int32_t node_for(Cell cell) {
    std::int32_t& node = node_at_[place_of(cell)];
    if (node == kNone) node = graph_.add_node(cell);
    return node;
  }

  /// Gives each place a bit for each direction in which walls and doors always allow a step. This
  /// is `judge_step` without the arrows, for a whole row of cells at a time.
  void find_ways() {
    const Shape shape = level_.shape();
    std::uint8_t* const open = marks_.data();
    for (std::int32_t row = 0; row < shape.rows; ++row) {
      const Kind* const kinds = &level_.kinds()[shape.index({row, 0})];
      std::uint8_t* const out = open + place_of({row, 0});
      for (std::int32_t col = 0; col < shape.cols; ++col) {
        out[col] = kinds[col] == Kind::wall ? 0 : 0xFF;
      }
    }
    std::uint8_t* const ways = ways_.data();
    const std::ptrdiff_t stride = stride_;
    const std::ptrdiff_t end = place_of({shape.rows - 1, shape.cols});
    for (std::ptrdiff_t at = stride + 1; at < end; ++at) {
      ways[at] = open[at] & ((open[at - stride] & bit(0)) | (open[at + stride] & bit(1)) |
                             (open[at - 1] & bit(2)) | (open[at + 1] & bit(3)));
    }
    if (graph_.movement.moves == Moves::eight) add_diagonal_ways(end);
    if (level_.has_thin_walls()) close_ways_at_thin_walls();
  }

  void close_ways_at_thin_walls() {
    const Shape shape = level_.shape();
    for (std::int32_t row = 0; row < shape.rows; ++row) {
      for (std::int32_t col = 0; col < shape.cols; ++col) {
        std::uint8_t& ways = ways_[place_of({row, col})];
        for (unsigned left = ways; left != 0; left &= left - 1) {
          const int way = std::countr_zero(left);
          if (meets_thin_wall(level_, {row, col}, static_cast<Direction>(way))) ways ^= bit(way);
        }
      }
    }
  }

  void add_diagonal_ways(std::ptrdiff_t end) {
    constexpr std::uint8_t kDoor = 1;
    for (const Door& door : level_.doors()) {
      for (const Cell cell : door.cells) marks_[place_of(cell)] = kDoor;
    }
    const auto side = [&](std::ptrdiff_t at) {
      if (marks_[at] == kDoor) return Flank::closed_lock;
      return marks_[at] == 0 ? Flank::wall : Flank::open;
    };
    for (std::ptrdiff_t at = stride_ + 1; at < end && !budget_.spent(4); ++at) {
      for (int way = 4; way < 8 && marks_[at] != 0; ++way) {
        const std::ptrdiff_t to = at + jumps_[way];
        const std::int32_t across = offsets_[way].col;
        if (marks_[to] != 0 &&
            may_pass_between(graph_.movement.corners, side(at + across), side(to - across))) {
          ways_[at] |= bit(way);
        }
      }
    }
  }

  void link(const SingleStep& step) {
    const std::int32_t from = node_for(step.from);
    graph_.network.edges.push_back({from, node_for(step.to), step.cost, kNone, step.guards});
  }

  /// Makes each step at an arrow an edge by itself, so that every corridor runs both ways.
  void link_arrows() {
    std::vector<SingleStep> steps;
    for (const OneWay& one_way : level_.one_way_cells()) {
      if (!has_room()) return;
      const std::ptrdiff_t place = place_of(one_way.cell);
      steps.clear();
      for (; ways_[place] != 0; ways_[place] &= ways_[place] - 1) {
        const int way = std::countr_zero(ways_[place]);
        const auto direction = static_cast<Direction>(way);
        ways_[place + jumps_[way]] &= ~bit(way ^ 1);
        append_single_steps(level_, graph_.movement, one_way.cell, direction, steps);
        append_single_steps(level_, graph_.movement, one_way.cell + offsets_[way],
                            opposite(direction), steps);
      }
      for (const SingleStep& step : steps) link(step);
    }
  }

  void link_portals() {
    for (const Portal& portal : level_.portals()) {
      if (!has_room(std::uint64_t{portal.cells.size()} * portal.cells.size())) return;
      for (const Cell from : portal.cells) {
        for (const Cell to : portal.cells) {
          if (from == to) continue;
          link({from, to, step_cost(level_, graph_.movement, Direction::portal, to)});
        }
      }
    }
  }

  /// No shortest walk between nodes enters a dead end. All of them are filled a cell at a time in
  /// turn, and with no branch, so that the processor can work on several at once.
  void fill_dead_ends() {
    std::uint8_t* const ways = ways_.data();
    std::uint8_t* const marks = marks_.data();
    const std::size_t places = ways_.size();
    for (std::size_t at = 0; at < places; ++at) {
      const auto others = static_cast<std::uint8_t>(ways[at] & (ways[at] - 1));
      marks[at] = static_cast<std::uint8_t>(ways[at] != 0) & static_cast<std::uint8_t>(others == 0);
    }
    for (const Cell cell : graph_.cells) marks[place_of(cell)] = 0;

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
      const Cell step = offsets_[way];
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
    if (level_.has_costs() || graph_.movement.moves == Moves::eight) {
      forth = back = 0;
      for (std::size_t at = 1; at < cells.size(); ++at) {
        const Direction step = direction_of(cells[at] - cells[at - 1]);
        forth += step_cost(level_, graph_.movement, step, cells[at]);
        back += step_cost(level_, graph_.movement, step, cells[at - 1]);
      }
    }
    graph_.network.edges.push_back({from, to, forth, walk});
    graph_.network.edges.push_back({to, from, back, walk + 1});
  }

  LevelGraph& graph_;
  const Level& level_;
  Budget& budget_;
  std::size_t longest_side_;
  std::ptrdiff_t stride_;
  std::array<std::ptrdiff_t, 8> jumps_{};
  std::array<Cell, 8> offsets_{};
  std::vector<std::uint8_t> ways_;   // bit d: a step in Direction d is still to be surveyed
  std::vector<std::uint8_t> marks_;  // scratch
  std::vector<std::int32_t> node_at_;
  std::unique_ptr<CorridorWalks> walks_ = std::make_unique<CorridorWalks>();
};

}  // namespace

void survey_corridors(LevelGraph& graph, Budget& budget) { CorridorSurvey{graph, budget}.run(); }

}  // namespace leewave::detail
