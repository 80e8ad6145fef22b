// The map that searches run on.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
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
using Costs =
    std::variant<std::span<const std::uint8_t>, std::span<const std::int32_t>,
                 std::span<const float>, std::span<const double>, std::span<const std::int64_t>>;

/// No step into or out of `cell` may go against `arrow`, a straight direction.
struct OneWay {
  Cell cell;
  Direction arrow = Direction::none;

  friend bool operator==(const OneWay&, const OneWay&) = default;
};

/// A wall along one `side` of `cell`, a straight direction. No step crosses it either way, and no
/// diagonal passes a corner that it touches.
struct ThinWall {
  Cell cell;
  Direction side = Direction::none;

  friend bool operator==(const ThinWall&, const ThinWall&) = default;
};

inline constexpr double kMaxLinkLength = 1e9;

/// A step that leads one way, between any two cells. It costs its `length` times the cost of `to`.
struct Link {
  Cell from;
  Cell to;
  double length = 1;

  friend auto operator<=>(const Link&, const Link&) = default;
};

/// An agent larger than a cell. Give one of the two.
struct Agent {
  /// A square of `size` by `size` cells, whose position is its top left cell.
  std::int32_t size = 1;
  /// A disc around the centre of its cell, in cell widths. It may touch a wall but not overlap
  /// one, and the edge of the grid counts as a wall.
  double radius = 0;
};

/// What Grid::for_agent closed only because of the agent's size.
struct Margin {
  /// 1 for each cell that is no wall, but at which the agent does not fit.
  std::vector<std::uint8_t> cells;
  /// The steps on which the agent would brush a thin wall.
  std::vector<ThinWall> walls;
};

/// Walls, thin walls, costs, one-way cells, portals and links, with the movement among them.
///
/// A grid holds no search state: any number of threads may search it, as long as none edits it.
/// Copies are deep. With walls alone, it takes little more than a bit for each cell.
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
  /// True while distances are whole numbers by construction: no diagonal is √2 long, no cost came
  /// from a floating-point array, and no cost or link has a fraction.
  bool has_integer_distances() const;
  /// False if the costs came from a floating-point array, or while one of them has a fraction.
  bool has_integer_costs() const;
  /// True while some cell, open or closed, has a cost other than 1.
  bool has_costs() const;

  /// These four throw Error for a cell outside the grid.
  bool is_open(Cell cell) const;
  /// What a step of length 1 into the cell costs; infinity for a wall.
  double cost(Cell cell) const;
  /// Direction::none unless the cell is one-way.
  Direction arrow(Cell cell) const;
  /// The cells on both sides of a thin wall give the same answer.
  bool has_thin_wall(Cell cell, Direction side) const;

  /// Writes 1 for each open cell and 0 for each wall.
  void copy_mask(std::span<std::uint8_t> out) const;
  /// Writes each cell's cost; for a wall, what it would cost once opened.
  void copy_costs(std::span<double> out) const;
  /// In reading order.
  std::vector<OneWay> one_way_cells() const;
  /// Each once, in reading order: as the `down` or `right` side of a cell, unless it lies on the
  /// grid's top or left edge.
  std::vector<ThinWall> thin_walls() const;
  /// The cells of each portal, in the order of add_portal.
  const std::vector<std::vector<Cell>>& portals() const;
  /// In the order of add_link.
  const std::vector<Link>& links() const;
  /// The bytes that the grid holds.
  std::size_t memory() const;

  /// True if all that the two hold is the same, so that they give the same answers and paths.
  bool operator==(const Grid& other) const;

  // An edit of one cell takes next to constant time, except that the first cost, arrow or thin wall
  // allocates their array. Searchers see it in their next query. An edit that throws changes
  // nothing, and one that is undone leaves nothing but that memory.

  /// A cell keeps its cost, arrow, thin walls, portal and links while it is closed.
  void set_open(Cell cell, bool open);
  /// Infinity closes the cell, and any other cost opens it. Throws Error unless `cost` is above 0.
  void set_cost(Cell cell, double cost);
  /// The same for each of `cells`, with a cost for each.
  void set_cost(std::span<const Cell> cells, std::span<const double> costs);
  /// Costs on walls are ignored, and infinity makes a wall. Throws Error, naming the cell, for a
  /// cost on an open cell that is negative, zero or NaN.
  void set_costs(Costs costs);
  /// Direction::none makes the cell ordinary again.
  void set_one_way(Cell cell, Direction arrow);
  /// Builds a thin wall, or removes it. Portals and links pass through thin walls.
  void set_thin_wall(Cell cell, Direction side, bool wall = true);
  /// Puts `cells` one step of length 1 from each other. A cell belongs to at most one portal.
  void add_portal(std::span<const Cell> cells);
  /// Arrows and thin walls do not stop it. Throws Error unless its length is above 0, and at most
  /// kMaxLinkLength.
  void add_link(Link link);

  /// The grid on which a point moves as `agent` does on this one: a cell is open if the agent fits
  /// there. Costs, arrows, portals and links apply at the agent's position. Later edits do not
  /// carry over.
  Grid for_agent(Agent agent) const;
  /// Nothing unless the grid is for an agent larger than a point. With set_margin, this lets such a
  /// grid be stored and made again.
  std::optional<Margin> margin() const;
  void set_margin(const Margin& margin);

  /// The storage, for the library's own use.
  const detail::Terrain& terrain() const { return *terrain_; }

 private:
  explicit Grid(std::unique_ptr<detail::Terrain> terrain);

  std::unique_ptr<detail::Terrain> terrain_;
};

}  // namespace leewave
