// What a JavaScript Grid or Index stands for. JavaScript knows it by its address.
#pragma once

#include <optional>

#include "leewave/index.hpp"
#include "leewave/searcher.hpp"

namespace leewave::web {

class HeldGrid {
 public:
  HeldGrid(Grid grid, std::optional<Index> index)
      : grid_{std::move(grid)}, index_{std::move(index)} {}
  HeldGrid(const HeldGrid&) = delete;
  HeldGrid& operator=(const HeldGrid&) = delete;
  HeldGrid(HeldGrid&&) = delete;
  HeldGrid& operator=(HeldGrid&&) = delete;
  ~HeldGrid();

  Grid& grid() { return grid_; }
  /// A grid that has one is never edited.
  const std::optional<Index>& index() const { return index_; }
  /// Valid until the searcher of another grid is asked for.
  Searcher& searcher();

 private:
  Grid grid_;
  std::optional<Index> index_;
  std::optional<Searcher> searcher_;
};

HeldGrid& take_held();
/// Gives the grid's address, rows and columns. It lives until `deleteGrid` is called.
void give_grid(Grid grid, std::optional<Index> index = {});

}  // namespace leewave::web
