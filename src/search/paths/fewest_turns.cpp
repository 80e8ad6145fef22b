// The shortest paths are exactly the walks over tight steps. A breadth-first search back from the
// goals, whose moves are whole straight runs of such steps, finds the one with the fewest runs.
#include "search/paths/fewest_turns.hpp"

#include <array>
#include <cstdint>
#include <utility>

#include "search/methods/walk_back.hpp"

namespace leewave::detail {

/// For each cell of a tile, a bit for each direction in which a run has passed it.
struct RunMarks {
  Cell position;
  std::array<std::uint16_t, kTileCells> directions;
};

namespace {

/// The cells found so far, in order of their number of runs, and the rays that have passed each.
class RunSearch {
 public:
  struct Found {
    Cell cell;
    /// Where the run from this cell ends, as an index of another; -1 at a goal.
    std::int32_t next;
    Direction direction;
  };

  explicit RunSearch(Shape tiles) { marks_.clear(tiles); }

  /// Returns false if a run in this direction has passed the cell before, as then that one, which
  /// came with no more turns, has found all that this one would.
  bool pass(const Found& found) {
    RunMarks* tile = marks_.find(tile_of(found.cell));
    if (tile == nullptr) {
      tile = &marks_.add(tile_of(found.cell));
      tile->directions.fill(0);
    }
    std::uint16_t& marks = tile->directions[kTileShape.index(within_tile(found.cell))];
    if (marks == 0) found_.push_back(found);
    const auto bit = static_cast<std::uint16_t>(1U << static_cast<int>(found.direction));
    return (std::exchange(marks, marks | bit) & bit) == 0;
  }

  const Found& operator[](std::int32_t index) const { return found_[index]; }
  std::int32_t size() const { return static_cast<std::int32_t>(found_.size()); }

 private:
  TileTable<RunMarks> marks_;
  std::vector<Found> found_;
};

void list_cells(const RunSearch& found, std::int32_t first, std::vector<Cell>& cells) {
  cells.assign(1, found[first].cell);
  for (auto run = found[first]; run.next >= 0; run = found[run.next]) {
    const Cell end = found[run.next].cell;
    if (run.direction == Direction::portal) cells.push_back(end);
    while (cells.back() != end) cells.push_back(cells.back() + offset(run.direction));
  }
}

}  // namespace

template <class Label>
void trace_fewest_turns(const TileSearch<Label>& search, Cell start, std::span<const Cell> goals,
                        std::vector<Cell>& cells) {
  const Terrain& terrain = *search.metric().terrain;
  WalkBack<Label> walk{search};
  RunSearch found{terrain.open.tiles()};
  std::vector<bool> is_crossed(terrain.links.bundles().size());
  for (const Cell goal : goals) {
    if (walk.label(goal) <= walk.highest_tie(search.nearest_label())) {
      found.pass({goal, -1, Direction::none});
    }
  }
  for (std::int32_t next = 0; next < found.size(); ++next) {
    const Cell end = found[next].cell;
    if (end == start) {
      list_cells(found, next, cells);
      return;
    }
    const auto extend = [&](StepIn in, Cell to) {
      return walk.is_tight(in, to, walk.label(to), true) &&
             found.pass({in.from, next, in.direction});
    };
    for (const Direction direction : terrain.steps()) {
      for (Cell to = end; extend({to - offset(direction), direction}, to);) {
        to = to - offset(direction);
      }
    }
    // The tight links of a bundle all come from the same cells, so they are taken once.
    for (const auto [exit, index] : terrain.links.ends_at(end, Links::Side::exit)) {
      if (is_crossed[index] || !walk.is_tight(walk.best_of(index), end, walk.label(end), true)) {
        continue;
      }
      is_crossed[index] = true;
      const Links::Bundle& bundle = terrain.links.bundles()[index];
      for (const Cell from : bundle.entrances)
        extend({from, Direction::portal, bundle.length}, end);
    }
  }
  walk.trace(start, search.nearest_goal(), cells);  // Throws, naming the step that is lost.
}

template void trace_fewest_turns(const TileSearch<std::int32_t>&, Cell, std::span<const Cell>,
                                 std::vector<Cell>&);
template void trace_fewest_turns(const TileSearch<double>&, Cell, std::span<const Cell>,
                                 std::vector<Cell>&);

}  // namespace leewave::detail
