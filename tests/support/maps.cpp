#include "support/maps.hpp"

#include <algorithm>
#include <set>

namespace leewave::support {
namespace {

constexpr std::array<Cell, 4> kStraightSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

template <class IsOpen>
void paint_cells(GridModel& map, IsOpen is_open) {
  for (std::size_t i = 0; i < map.open.size(); ++i)
    map.open[i] = is_open(map.shape.cell(i)) ? 1 : 0;
}

void paint_box(GridModel& map, Cell first, Cell size, bool open) {
  for (int row = first.row; row < first.row + size.row; ++row) {
    for (int col = first.col; col < first.col + size.col; ++col) {
      if (map.shape.contains({row, col})) map.open[map.shape.index({row, col})] = open ? 1 : 0;
    }
  }
}

/// Square rooms, joined by a random depth-first tree of doors and `extra` percent more.
void dig_rooms(GridModel& map, int room, int door, int extra, MapDice& dice) {
  const int pitch = room + 1;
  paint_cells(map, [&](Cell cell) { return cell.row % pitch < room && cell.col % pitch < room; });
  const Shape rooms{(map.shape.rows + room) / pitch, (map.shape.cols + room) / pitch};
  const auto join = [&](Cell a, Cell b) {
    const Cell first{std::min(a, b).row * pitch, std::min(a, b).col * pitch};
    const int along = dice.below(room - door + 1);
    paint_box(map, first + (a.row == b.row ? Cell{along, room} : Cell{room, along}),
              a.row == b.row ? Cell{door, 1} : Cell{1, door}, true);
  };
  std::vector<bool> seen(rooms.size());
  for (std::vector<Cell> trail{Cell{}}; !trail.empty();) {
    const Cell here = trail.back();
    seen[rooms.index(here)] = true;
    std::vector<Cell> unseen;
    for (const Cell step : kStraightSteps) {
      if (rooms.contains(here + step) && !seen[rooms.index(here + step)])
        unseen.push_back(here + step);
    }
    if (unseen.empty()) {
      if (dice.percent(extra)) join(here, here + (dice.percent(50) ? Cell{0, 1} : Cell{1, 0}));
      trail.pop_back();
    } else {
      trail.push_back(dice.pick(unseen));
      join(here, trail.back());
    }
  }
}

/// Noise at a third of the scale, smoothed by majority.
void grow_caves(GridModel& map, MapDice& dice) {
  for (int row = 0; row < map.shape.rows; row += 3) {
    for (int col = 0; col < map.shape.cols; col += 3)
      paint_box(map, {row, col}, {3, 3}, dice.percent(58));
  }
  for (int pass = 0; pass < 3; ++pass) {
    const GridModel before = map;
    paint_cells(map, [&](Cell cell) {
      int open = 0;
      for (int i = 0; i < 25; ++i)
        open += before.is_open(cell + Cell{(i / 5) - 2, (i % 5) - 2}) ? 1 : 0;
      return open > 11;
    });
  }
}

void wind_spiral(GridModel& map) {
  paint_cells(map, [&](Cell cell) {
    const int ring = std::min(
        {cell.row, cell.col, map.shape.rows - 1 - cell.row, map.shape.cols - 1 - cell.col});
    return (ring % 2 == 0) != (cell.col == ring && cell.row == ring + 1);
  });
}

}  // namespace

GridModel make_map(std::string_view kind, Shape shape, MapDice& dice) {
  GridModel map{.shape = shape, .open = std::vector<std::uint8_t>(shape.size(), 1)};
  if (kind == "islands") {
    for (std::size_t i = 0; i <= shape.size() / 1500; ++i) {
      const Cell first = dice.cell_in(shape);
      paint_box(map, first, {1 + dice.below(24), 1 + dice.below(24)}, false);
    }
  }
  if (kind == "clutter") paint_cells(map, [&](Cell) { return dice.percent(90); });
  if (kind == "dense-clutter") paint_cells(map, [&](Cell) { return dice.percent(70); });
  if (kind == "small-rooms") dig_rooms(map, 8, 1, 60, dice);
  if (kind == "large-rooms") dig_rooms(map, 50, 2, 60, dice);
  if (kind == "maze") dig_rooms(map, 1, 1, 0, dice);
  if (kind == "wide-maze") dig_rooms(map, 12, 12, 0, dice);
  if (kind == "loops") dig_rooms(map, 2, 2, 15, dice);
  if (kind == "warehouse")
    paint_cells(map, [](Cell c) { return c.row % 3 == 0 || c.col % 11 == 0; });
  if (kind == "caves") grow_caves(map, dice);
  if (kind == "spiral") wind_spiral(map);
  if (kind == "serpentine") {
    paint_cells(map, [&](Cell cell) {
      return cell.row % 2 == 0 || cell.col == (cell.row % 4 == 1 ? shape.cols - 1 : 0);
    });
  }
  map.open[0] = 1;
  return map;
}

void add_costs_of_every_magnitude(GridModel& model, MapDice& dice) {
  const auto power_of_ten = [](int digits) {
    double power = 1;
    while (digits-- > 0) power *= 10;
    return power;
  };
  model.costs.resize(model.shape.size());
  for (double& cost : model.costs) cost = 1 + dice.below(9);
  // Whole lines of cells are dear, so that ways must cross them. All costs together stay below
  // 2^53.
  for (int lines = 1 + dice.below(4); lines > 0; --lines) {
    const double dear = power_of_ten(dice.percent(50) ? 13 + dice.below(2) : 2 + dice.below(11));
    const Cell through = dice.cell_in(model.shape);
    const auto axis = dice.percent(50) ? &Cell::row : &Cell::col;
    int left = dear > 1e13 ? 20 : 200;
    for (std::size_t i = 0; i < model.costs.size(); ++i) {
      if (model.shape.cell(i).*axis == through.*axis && left-- > 0) model.costs[i] += dear;
    }
  }
}

void add_thin_walls(GridModel& model, MapDice& dice) {
  const std::size_t most = model.shape.size() / dice.pick(std::array{1, 6, 200});
  for (int left = 1 + dice.below(1 + most); left > 0; --left) {
    const Cell cell = dice.cell_in(model.shape);
    model.thin_walls.insert(cell + cell + dice.pick(kStraightSteps));
  }
}

void add_links(GridModel& model, int count, MapDice& dice) {
  const double unit = dice.pick(std::array{1.0, 1.0, 1.0, 1.0, 1.0, 0.25, 0.37, 3e4});
  const std::vector<Cell> open = model.open_cells();
  Cell last = dice.pick(open);
  const auto some_cell = [&] {
    if (dice.percent(15)) return last;
    return last = dice.percent(90) ? dice.pick(open) : dice.cell_in(model.shape);
  };
  for (; count > 0; --count) {
    model.links.push_back(
        {some_cell(), some_cell(), unit * (1 + dice.below(dice.pick(std::array{1, 4, 40})))});
  }
}

void add_random_rules(GridModel& model, MapDice& dice) {
  if (dice.percent(60)) {
    model.movement = {Moves::eight, dice.percent(70) ? Diagonal::sqrt2 : Diagonal::one,
                      dice.pick(std::array{Corners::never, Corners::cut, Corners::squeeze})};
  }
  if (dice.percent(15)) {
    add_costs_of_every_magnitude(model, dice);
  } else if (dice.percent(50)) {
    const double unit = dice.pick(std::array{1.0, 1.0, 1.0, 0.25, 0.37, 5000.0, 1e8});
    const int dear = dice.pick(std::array{10, 100});
    for (std::size_t i = 0; i < model.shape.size(); ++i) {
      model.costs.push_back(unit * (dice.percent(dear) ? 1 + dice.below(9) : 2));
    }
  }
  if (dice.percent(40)) {
    for (int left = 1 + dice.below(1 + (model.shape.size() / 6)); left > 0; --left) {
      const Cell cell = dice.cell_in(model.shape);
      model.arrows[cell] = dice.pick(kStraightSteps);
    }
  }
  std::set<Cell> used;
  for (int left = dice.percent(40) ? 1 + dice.below(4) : 0; left > 0; --left) {
    auto& cells = model.portals.emplace_back();
    for (int ends = 2 + dice.below(3); ends > 0; --ends) {
      const Cell cell = dice.cell_in(model.shape);
      if (used.insert(cell).second) cells.push_back(cell);
    }
  }
  if (dice.percent(35)) add_thin_walls(model, dice);
}

}  // namespace leewave::support
