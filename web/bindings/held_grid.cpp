#include "held_grid.hpp"

#include <vector>

#include "host.hpp"

namespace leewave::web {
namespace {

/// A searcher can be many times the size of its grid, and JavaScript says late that a grid is
/// garbage. So only this many are kept, and the oldest makes way.
constexpr std::size_t kMostSearchers = 32;

std::vector<HeldGrid*>& grids_with_searchers() {
  static std::vector<HeldGrid*> grids;
  return grids;
}

}  // namespace

HeldGrid::~HeldGrid() { std::erase(grids_with_searchers(), this); }

Searcher& HeldGrid::searcher() {
  if (searcher_) return *searcher_;
  std::vector<HeldGrid*>& grids = grids_with_searchers();
  if (grids.size() == kMostSearchers) {
    grids.front()->searcher_.reset();
    grids.erase(grids.begin());
  }
  searcher_.emplace(grid_);
  grids.push_back(this);
  return *searcher_;
}

HeldGrid& take_held() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript can hold an address only as a number.
  return *reinterpret_cast<HeldGrid*>(static_cast<std::uintptr_t>(take_number()));
}

void give_grid(Grid grid, std::optional<Index> index) {
  const Shape shape = grid.shape();
  give(reinterpret_cast<std::uintptr_t>(new HeldGrid{std::move(grid), std::move(index)}));
  give(shape.rows);
  give(shape.cols);
}

LEEWAVE_EXPORT(deleteGrid) { delete &take_held(); }

}  // namespace leewave::web
