// A slow and obvious model of grids, which shares no code with the engine.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "leewave/grid.hpp"

namespace leewave::support {

struct GridModel {
  Shape shape;
  std::vector<std::uint8_t> open;
  Movement movement;
  /// Empty if every cell costs 1.
  std::vector<double> costs;
  /// As what a step along the arrow adds to a cell.
  std::map<Cell, Cell> arrows;
  std::vector<std::vector<Cell>> portals;
  std::vector<Link> links;
  /// Each as the sum of the two cells beside it, which is twice its middle.
  std::set<Cell> thin_walls;

  /// From rows in which '#' is a wall.
  static GridModel parse(const std::vector<std::string>& rows, Movement movement = {});

  /// Costs that are all whole go in as integers, but for some that are large.
  Grid build() const;

  /// True if every step costs a whole number, so that distances must be exact.
  bool is_whole() const;
  bool is_open(Cell cell) const;
  std::vector<Cell> open_cells() const;
  /// The cost of a step over the floor, if it is legal.
  std::optional<double> walk_cost(Cell from, Cell to) const;
  /// The cost of the cheapest step, portal or link between two cells, if there is one.
  std::optional<double> step_cost(Cell from, Cell to) const;
  /// The cells around `cell`, and those of its portal and links.
  std::vector<Cell> candidates(Cell cell) const;

  /// Dijkstra's algorithm, in doubles.
  std::vector<double> field(std::span<const Cell> sources, std::span<const double> values = {},
                            bool to_sources = false) const;
  /// The fewest straight runs of any shortest path to a nearest goal, by a search over
  /// (cell, heading). A portal step is a run of its own.
  int fewest_runs(Cell start, std::span<const Cell> goals) const;

  /// The cost of walking `cells`; nothing if a step is illegal.
  std::optional<double> replay(std::span<const Cell> cells) const;
  int runs_in(std::span<const Cell> cells) const;
};

}  // namespace leewave::support
