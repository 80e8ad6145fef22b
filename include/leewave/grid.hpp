// The map that searches run on.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "leewave/cell.hpp"
#include "leewave/movement.hpp"

namespace leewave {

namespace detail {
struct Terrain;
}

/// What a 1 in a mask stands for.
enum class Mask : std::uint8_t { passable, walls };

/// A cost for each cell. Its type decides the type of distances: see Grid::has_integer_distances.
using Costs = std::variant<std::span<const std::uint8_t>, std::span<const std::int32_t>,
                           std::span<const float>, std::span<const double>>;

/// No step into or out of `cell` may go against `arrow`, a straight direction.
struct OneWay {
  Cell cell;
  Direction arrow = Direction::none;

  friend bool operator==(const OneWay&, const OneWay&) = default;
};

/// An agent larger than a cell. Give one of the two.
struct Agent {
  /// A square of `size` by `size` cells, whose position is its top left cell.
  std::int32_t size = 1;
  /// A disc around the centre of its cell, in cell widths. It may touch a wall but not overlap
  /// one, and the edge of the grid counts as a wall.
  double radius = 0;
};

/// Walls, costs, one-way cells and portals, with the movement that is allowed among them.
///
/// A grid holds no search state: any number of threads may search it, as long as none edits it.
/// Copies are deep. Without costs or one-way cells, it takes little more than a bit for each cell.
class Grid {
 public:
  /// From a byte for each cell. Throws Error, naming the cell, for a value other than 0 and 1.
  static Grid from_mask(Shape shape, std::span<const std::uint8_t> mask, Movement movement = {},
                        Mask meaning = Mask::passable);

  /// From rows of equal length, in which 1 is open and 0 is a wall.
  static Grid from_matrix(const std::vector<std::vector<int>>& rows, Movement movement = {});

  /// Asks `is_open` about each cell once, in reading order.
  template <std::predicate<Cell> Predicate>
  static Grid from_predicate(std::int32_t rows, std::int32_t cols, Predicate is_open,
                             Movement movement = {}) {
    const auto fill = [&](std::int32_t row, std::span<std::uint8_t> open) {
      for (std::int32_t col = 0; col < cols; ++col) open[col] = is_open(Cell{row, col}) ? 1 : 0;
    };
    return from_rows({rows, cols}, fill, movement);
  }

  /// Calls `fill` for each row in turn, to write 1 for each open cell and 0 for each wall.
  static Grid from_rows(Shape shape,
                        const std::function<void(std::int32_t, std::span<std::uint8_t>)>& fill,
                        Movement movement = {});

  /// From the cost of entering each cell, as for set_costs.
  static Grid from_costs(Shape shape, Costs costs, Movement movement = {});

  Grid(const Grid& other);
  Grid& operator=(const Grid& other);
  Grid(Grid&& other) noexcept;
  Grid& operator=(Grid&& other) noexcept;
  ~Grid();

  Shape shape() const;
  Movement movement() const;
  /// True while distances are whole numbers by construction: no diagonal is √2 long, and no cost
  /// came from a floating-point array or has a fraction.
  bool has_integer_distances() const;
  /// False once a cost has come from a floating-point array, or has had a fraction.
  bool has_integer_costs() const;
  /// True once any cost has been set.
  bool has_costs() const;

  /// These three throw Error for a cell outside the grid.
  bool is_open(Cell cell) const;
  /// What a step of length 1 into the cell costs; infinity for a wall.
  double cost(Cell cell) const;
  /// Direction::none unless the cell is one-way.
  Direction arrow(Cell cell) const;

  /// Writes 1 for each open cell and 0 for each wall.
  void copy_mask(std::span<std::uint8_t> out) const;
  /// Writes each cell's cost; for a wall, what it would cost once opened.
  void copy_costs(std::span<double> out) const;
  /// In reading order.
  std::vector<OneWay> one_way_cells() const;
  /// The cells of each portal, in the order of add_portal.
  const std::vector<std::vector<Cell>>& portals() const;
  /// The bytes that the grid holds.
  std::size_t memory() const;

  // An edit of one cell takes constant time, except that the first cost or arrow allocates their
  // array. Searchers see it in their next query. An edit that throws changes nothing.

  /// A cell keeps its cost, arrow and portal while it is closed.
  void set_open(Cell cell, bool open);
  /// Infinity closes the cell, and any other cost opens it. Throws Error unless `cost` is above 0.
  void set_cost(Cell cell, double cost);
  /// Costs on walls are ignored, and infinity makes a wall. Throws Error, naming the cell, for a
  /// cost on an open cell that is negative, zero or NaN.
  void set_costs(Costs costs);
  /// Direction::none makes the cell ordinary again.
  void set_one_way(Cell cell, Direction arrow);
  /// Puts `cells` one step of length 1 from each other. A cell belongs to at most one portal.
  void add_portal(std::span<const Cell> cells);

  /// The grid on which a point moves as `agent` does on this one: a cell is open if the agent fits
  /// there. Costs, arrows and portals apply at the agent's position. Later edits do not carry over.
  Grid for_agent(Agent agent) const;

  /// The storage, for the library's own use.
  const detail::Terrain& terrain() const { return *terrain_; }

 private:
  explicit Grid(std::unique_ptr<detail::Terrain> terrain);

  std::unique_ptr<detail::Terrain> terrain_;
};

}  // namespace leewave
