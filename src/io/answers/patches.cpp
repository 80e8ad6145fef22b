#include "io/answers/patches.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace leewave::io {
namespace {

/// What tells two parts of one kind apart.
struct PartDetails {
  std::string_view name;
  int variety = 0;
  Cell target;

  friend bool operator==(const PartDetails&, const PartDetails&) = default;
};

/// Nothing if the meaning has no such part.
std::optional<PartDetails> details_of_part(const Meaning& is, Kind part) {
  const auto provided = [](bool has, PartDetails details = {}) {
    return has ? std::optional{details} : std::nullopt;
  };
  switch (part) {
    case Kind::needs:
      return provided(!is.needs.empty(), {is.needs});
    case Kind::link:
      return provided(is.link.has_value(), {"", is.is_forced ? 1 : 0, is.link.value_or(Cell{})});
    case Kind::lever:
      return provided(!is.switch_name.empty(), {is.switch_name, static_cast<int>(is.sets)});
    case Kind::gate:
      return provided(!is.gate_name.empty(), {is.gate_name, static_cast<int>(is.open_when)});
    case Kind::plate:
      return provided(!is.plate_name.empty(), {is.plate_name});
    case Kind::ice:
      return provided(is.is_ice);
    case Kind::conveyor:
      return provided(is.conveyor != Direction::none, {"", static_cast<int>(is.conveyor)});
    case Kind::fragile:
      return provided(is.is_fragile);
    default:
      return provided(is.kind == part);
  }
}

std::vector<Patch> patches_of_locks(const Level& level) {
  std::vector<Cell> cells;
  for (const Door& door : level.doors())
    cells.insert(cells.end(), door.cells.begin(), door.cells.end());
  std::ranges::sort(cells);
  return patches_among(cells, [&](Cell a, Cell b) {
    const Door& one = level.doors()[level.item_at(a)];
    const Door& other = level.doors()[level.item_at(b)];
    return &one == &other || (one.name == other.name && one.count == other.count &&
                              !level.key_names()[one.name].consumable);
  });
}

}  // namespace

std::vector<Patch> patches_among(std::span<const Cell> cells,
                                 const std::function<bool(Cell, Cell)>& alike) {
  // Each cell points to an earlier one of its patch, and the first to itself.
  std::vector<std::size_t> earlier(cells.size());
  std::iota(earlier.begin(), earlier.end(), 0);
  const auto first_of = [&](std::size_t at) {
    while (earlier[at] != at) at = earlier[at] = earlier[earlier[at]];
    return at;
  };
  const auto join_if_at = [&](std::size_t at, std::size_t other, Cell wanted) {
    if (cells[other] != wanted || !alike(wanted, cells[at])) return;
    const auto [first, second] = std::minmax({first_of(at), first_of(other)});
    earlier[second] = first;
  };
  for (std::size_t at = 1, above = 0; at < cells.size(); ++at) {
    join_if_at(at, at - 1, cells[at] - Cell{0, 1});
    while (cells[above] < cells[at] - Cell{1, 0}) ++above;
    join_if_at(at, above, cells[at] - Cell{1, 0});
  }
  std::vector<Patch> patches;
  std::vector<std::size_t> patch_of(cells.size());
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (first_of(at) == at) {
      patch_of[at] = patches.size();
      patches.emplace_back();
    }
    patches[patch_of[first_of(at)]].push_back(cells[at]);
  }
  return patches;
}

std::vector<Patch> patches_of(const Level& level, Kind part) {
  if (part == Kind::lock) return patches_of_locks(level);
  const auto details_at = [&](Cell cell) {
    return details_of_part(level.given_meaning(cell), part);
  };
  std::vector<Cell> cells;
  std::ranges::copy_if(part == Kind::block ? level.blocks() : level.special_cells(),
                       std::back_inserter(cells),
                       [&](Cell cell) { return details_at(cell).has_value(); });
  // Each of these acts by itself, whatever lies beside it.
  const bool stays_apart = part == Kind::block || part == Kind::plate;
  return patches_among(
      cells, [&](Cell a, Cell b) { return !stays_apart && details_at(a) == details_at(b); });
}

Cell middle_of(std::span<const Cell> patch) {
  double row = 0;
  double col = 0;
  for (const Cell cell : patch) {
    row += cell.row / static_cast<double>(patch.size());
    col += cell.col / static_cast<double>(patch.size());
  }
  // A little up and to the left, so that no rounding decides between two cells.
  return std::ranges::min(patch, {}, [&](Cell cell) {
    return std::hypot(cell.row - row + 0.013, cell.col - col + 0.007);
  });
}

}  // namespace leewave::io
