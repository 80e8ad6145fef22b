// A program that links leewave::leewave alone.
#include <leewave/leewave.hpp>

int main() {
  const auto grid = leewave::Grid::from_matrix({{1, 1, 1}, {0, 0, 1}});
  const auto path = leewave::shortest_path(grid, {0, 0}, {1, 2});
  const auto route = leewave::solve(leewave::Level::parse("@.a..\n###.#\nb.A.B"));
  return path.cost == 3 && route.cost == 8 ? 0 : 1;
}
