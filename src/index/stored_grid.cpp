// A run of lists, each a count of 8 bytes and then its items.
#include "index/stored_grid.hpp"

#include <algorithm>
#include <cstring>

#include "grid/terrain.hpp"
#include "leewave/error.hpp"

namespace leewave::detail {
namespace {

/// A cell and a direction, without padding.
struct StoredMark {
  Cell cell;
  std::uint32_t direction = 0;
};

static_assert(sizeof(StoredMark) == 12 && sizeof(Link) == 24);

template <class Item>
void store_list(std::vector<std::byte>& bytes, const std::vector<Item>& items) {
  const std::uint64_t count = items.size();
  const std::size_t at = bytes.size();
  bytes.resize(at + sizeof count + (items.size() * sizeof(Item)));
  std::memcpy(&bytes[at], &count, sizeof count);
  if (count != 0) std::memcpy(&bytes[at + sizeof count], items.data(), items.size() * sizeof(Item));
}

template <class Mark>
void store_marks(std::vector<std::byte>& bytes, const std::vector<Mark>& marks) {
  std::vector<StoredMark> stored;
  stored.reserve(marks.size());
  for (const auto& [cell, way] : marks) stored.push_back({cell, static_cast<std::uint32_t>(way)});
  store_list(bytes, stored);
}

template <class Item>
std::vector<Item> take_list(std::span<const std::byte>& bytes) {
  std::uint64_t count = 0;
  if (bytes.size() < sizeof count) refuse_damaged_index();
  std::memcpy(&count, bytes.data(), sizeof count);
  bytes = bytes.subspan(sizeof count);
  if (count > bytes.size() / sizeof(Item)) refuse_damaged_index();
  std::vector<Item> items(static_cast<std::size_t>(count));
  if (count != 0) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
  bytes = bytes.subspan(items.size() * sizeof(Item));
  return items;
}

Direction straight_direction(StoredMark mark) {
  if (mark.direction >= 4) refuse_damaged_index();
  return static_cast<Direction>(mark.direction);
}

/// What an array of costs cannot give, such as the cost that a wall keeps, is then set cell by
/// cell.
Grid grid_with_costs(Shape shape, std::span<const std::uint32_t> places, Movement movement,
                     const std::vector<double>& costs, bool are_integers) {
  const auto fill = [&](std::int32_t row, std::span<std::uint8_t> open) {
    std::ranges::transform(places.subspan(shape.index({row, 0}), open.size()), open.begin(),
                           [](std::uint32_t place) { return place == kWallPlace ? 0 : 1; });
  };
  Grid grid = Grid::from_rows(shape, fill, movement);
  if (costs.empty()) return grid;
  if (costs.size() != places.size()) refuse_damaged_index();
  if (are_integers) {
    std::vector<std::int32_t> small(costs.size());
    std::ranges::transform(costs, small.begin(), [](double cost) {
      return cost >= 1 && cost < 0x1p30 ? static_cast<std::int32_t>(cost) : 1;
    });
    grid.set_costs(std::span<const std::int32_t>{small});
  } else {
    grid.set_costs(std::span<const double>{costs});
  }
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const Cell cell = shape.cell(i);
    const bool is_open = places[i] != kWallPlace;
    if (grid.terrain().costs.at(cell) != costs[i]) grid.set_cost(cell, costs[i]);
    if (grid.is_open(cell) != is_open) grid.set_open(cell, is_open);
  }
  return grid;
}

}  // namespace

std::vector<std::byte> store_grid(const Grid& grid) {
  std::vector<std::byte> bytes;
  const auto [moves, diagonal, corners] = grid.movement();
  const auto number = [](auto option) { return static_cast<std::uint8_t>(option); };
  store_list<std::uint8_t>(
      bytes, {number(moves), number(diagonal), number(corners), number(grid.has_integer_costs())});
  std::vector<double> costs(grid.has_costs() || !grid.has_integer_costs() ? grid.shape().size()
                                                                          : 0);
  if (!costs.empty()) grid.copy_costs(costs);
  store_list(bytes, costs);
  store_marks(bytes, grid.one_way_cells());
  store_marks(bytes, grid.thin_walls());
  store_list(bytes, grid.links());
  const Margin margin = grid.margin().value_or(Margin{});
  store_list(bytes, margin.cells);
  store_marks(bytes, margin.walls);
  for (const std::vector<Cell>& portal : grid.portals()) store_list(bytes, portal);
  return bytes;
}

Grid restore_grid(const Image& image) try {
  std::span<const std::byte> bytes = image.items<std::byte>(Section::grid);
  const auto options = take_list<std::uint8_t>(bytes);
  if (options.size() != 4 || options[1] >= names_of(Diagonal{}).size() ||
      options[2] >= names_of(Corners{}).size()) {
    refuse_damaged_index();
  }
  const Movement movement{parse_moves(options[0]), static_cast<Diagonal>(options[1]),
                          static_cast<Corners>(options[2])};
  Grid grid = grid_with_costs(image.header().shape, image.items<std::uint32_t>(Section::places),
                              movement, take_list<double>(bytes), options[3] != 0);
  for (const StoredMark arrow : take_list<StoredMark>(bytes)) {
    grid.set_one_way(arrow.cell, straight_direction(arrow));
  }
  for (const StoredMark wall : take_list<StoredMark>(bytes)) {
    grid.set_thin_wall(wall.cell, straight_direction(wall));
  }
  for (const Link& link : take_list<Link>(bytes)) grid.add_link(link);
  Margin margin{take_list<std::uint8_t>(bytes)};
  for (const StoredMark wall : take_list<StoredMark>(bytes)) {
    margin.walls.push_back({wall.cell, straight_direction(wall)});
  }
  if (!margin.cells.empty()) grid.set_margin(margin);
  while (!bytes.empty()) grid.add_portal(take_list<Cell>(bytes));
  return grid;
} catch (const Error&) {
  refuse_damaged_index();
}

}  // namespace leewave::detail
