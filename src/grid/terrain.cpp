#include "grid/terrain.hpp"

#include "bits/packing.hpp"

namespace leewave::detail {

Terrain::Terrain(Shape size, Movement steps)
    : shape{Shape::checked(size.rows, size.cols)},
      movement{steps},
      open{shape},
      costs{shape},
      barred{shape, movement.directions()},
      arrows{shape, 4},
      thin_walls{shape},
      margin_walls{shape} {
  movement.validate();
}

void Terrain::measure() {
  texture = measure_texture(open.band(0), open.tiles().size());
  jump_points = {};
  provide_jump_points();
}

void Terrain::provide_jump_points() {
  if (jump_points.empty() && movement == Movement{Moves::eight} && costs.empty())
    jump_points = {open, links, shape};
}

void Terrain::note_edit_at(Cell cell) {
  if (!jump_points.empty()) jump_points.update_around(open, links, cell);
  ++revision;
}

void Terrain::bar_steps_at(Cell cell) {
  const Direction here = arrow(cell);
  for (const Direction out : steps_of(movement.moves)) {
    const Cell next = cell + offset(out);
    if (!shape.contains(next)) continue;
    const Direction there = arrow(next);
    const bool walled = is_walled(cell, out);
    const auto bar = [&](Cell from, Direction step) {
      barred.set(static_cast<int>(step), from,
                 walled || goes_against(step, here) || goes_against(step, there));
    };
    bar(cell, out);
    bar(next, opposite(out));
  }
  ++revision;
}

// Each step that the wall stops has an end in one of the two cells beside it.
void Terrain::set_wall(ThinWalls& walls, ThinWall where, bool wall) {
  if (walls.has(where.cell, where.side) == wall) return;
  barred.allocate();
  walls.set(where.cell, where.side, wall);
  const Cell beyond = where.cell + offset(where.side);
  if (!shape.contains(beyond)) return;
  bar_steps_at(where.cell);
  bar_steps_at(beyond);
}

}  // namespace leewave::detail
