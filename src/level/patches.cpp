#include "level/patches.hpp"

#include <algorithm>

#include "leewave/regions.hpp"
#include "level/rules.hpp"
#include "level/terrain.hpp"

namespace leewave::detail {
namespace {

/// 1 for a cell with no rule that a region need mind. As a sum, it takes a vector of cells at a
/// time.
constexpr std::uint8_t is_plain(Kind kind) {
  const auto is = [kind](Kind other) { return static_cast<std::uint8_t>(kind == other); };
  return is(Kind::floor) + is(Kind::cost) + is(Kind::start) + is(Kind::portal);
}

class PatchFinder {
 public:
  PatchFinder(const Level& level, Movement movement)
      : level_{level}, shape_{level.shape()}, movement_{movement} {}

  Patches find() {
    label_regions();
    label_singles();
    for (const Cell cell : patches_.singles) add_steps_around(cell);
    if (movement_.moves == Moves::eight) add_diagonals_between_regions();
    return std::move(patches_);
  }

 private:
  std::int32_t label(Cell cell) const { return patches_.labels[shape_.index(cell)]; }
  bool is_region(std::int32_t patch) const { return patch > 0 && patch < patches_.first_single; }

  void label_regions() {
    Grid plain = Grid::from_rows(shape_, [&](std::int32_t row, std::span<std::uint8_t> open) {
      std::ranges::transform(level_.kinds().subspan(shape_.index({row, 0}), shape_.cols),
                             open.begin(), [](Kind kind) { return is_plain(kind); });
    });
    add_thin_walls_and_portals(level_, plain);
    const Regions regions{plain};
    patches_.labels.resize(shape_.size());
    regions.copy_labels(patches_.labels);
    patches_.first_single = regions.count() + 1;
  }

  void label_singles() {
    std::vector<Cell>& singles = patches_.singles;
    singles.assign(level_.exits().begin(), level_.exits().end());
    for (const Key& key : level_.keys()) singles.push_back(key.cell);
    for (const OneWay& one_way : level_.one_way_cells()) singles.push_back(one_way.cell);
    for (const Door& door : level_.doors()) {
      singles.insert(singles.end(), door.cells.begin(), door.cells.end());
    }
    std::ranges::sort(singles);
    std::int32_t next = patches_.first_single;
    for (const Cell cell : singles) patches_.labels[shape_.index(cell)] = next++;
  }

  void add_steps_around(Cell cell) {
    for (int index = 0; index < movement_.directions(); ++index) {
      const auto direction = static_cast<Direction>(index);
      const Cell neighbour = cell + offset(direction);
      if (!shape_.contains(neighbour) || label(neighbour) == 0) continue;
      add_step(cell, direction);
      if (is_region(label(neighbour))) add_step(neighbour, opposite(direction));
    }
  }

  void add_diagonals_between_regions() {
    const auto join = [&](Cell cell, Direction direction) {
      const Cell across = cell + offset(direction);
      if (label(cell) == label(across) || !is_region(label(cell)) || !is_region(label(across))) {
        return;
      }
      add_step(cell, direction);
      add_step(across, opposite(direction));
    };
    for (std::int32_t row = 0; row + 1 < shape_.rows; ++row) {
      for (std::int32_t col = 0; col + 1 < shape_.cols; ++col) {
        join({row, col}, Direction::down_right);
        join({row, col + 1}, Direction::down_left);
      }
    }
  }

  void add_step(Cell from, Direction direction) {
    if (!may_step(level_, movement_.corners, from, direction, Locks::open)) return;
    ZoneLink link{label(from + offset(direction))};
    if (is_diagonal(direction) &&
        !may_step(level_, movement_.corners, from, direction, Locks::closed)) {
      const auto [a, b] = flanks_of(from, direction);
      link.sides = {side_patch(a), side_patch(b)};
      std::ranges::sort(link.sides);
    }
    patches_.steps.emplace_back(label(from), link);
  }

  std::int32_t side_patch(Cell cell) const {
    if (level_.kind(cell) == Kind::lock) return label(cell);
    return level_.kind(cell) == Kind::wall ? ZoneLink::kWallSide : ZoneLink::kOpenSide;
  }

  const Level& level_;
  Shape shape_;
  Movement movement_;
  Patches patches_;
};

}  // namespace

Patches find_patches(const Level& level, Movement movement) {
  return PatchFinder{level, movement}.find();
}

}  // namespace leewave::detail
