// What a JavaScript Grid stands for. JavaScript knows it by its address.
#pragma once

#include <optional>

#include "leewave/searcher.hpp"

namespace leewave::web {

class HeldGrid {
 public:
  explicit HeldGrid(Grid grid) : grid_{std::move(grid)} {}
  HeldGrid(const HeldGrid&) = delete;
  HeldGrid& operator=(const HeldGrid&) = delete;
  HeldGrid(HeldGrid&&) = delete;
  HeldGrid& operator=(HeldGrid&&) = delete;
  ~HeldGrid();

  Grid& grid() { return grid_; }
  /// Valid until the searcher of another grid is asked for.
  Searcher& searcher();

 private:
  Grid grid_;
  std::optional<Searcher> searcher_;
};

HeldGrid& take_held();
/// Gives the grid's address, rows and columns. It lives until `deleteGrid` is called.
void give_grid(Grid grid);

}  // namespace leewave::web
