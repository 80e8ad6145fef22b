#include "search/methods/window_search.hpp"

#include <bit>
#include <cstdlib>
#include <utility>

#include "search/methods/units.hpp"

namespace leewave::detail {
namespace {

/// By corner rule and Window::around: a bit for each direction in which walls allow a step.
constexpr auto kExits = [] {
  std::array<std::array<std::uint8_t, 512>, 3> exits{};
  for (int i = 0; i < 8; ++i) {
    const Cell step = offset(static_cast<Direction>(i));
    const int to = Window::around_bit(step);
    const int one_side = Window::around_bit({step.row, 0});
    const int other_side = Window::around_bit({0, step.col});
    for (int around = 0; around < 512; ++around) {
      if ((around >> to & 1) == 0) continue;
      for (int rule = 0; rule < 3; ++rule) {
        const int beside = may_pass_between(static_cast<Corners>(rule), around >> one_side,
                                            around >> other_side, 1);
        exits[rule][around] |= (beside & 1) << i;
      }
    }
  }
  return exits;
}();

constexpr std::uint64_t kNoCell = ~std::uint64_t{0};

constexpr std::uint32_t window_index(Cell cell) { return (cell.row * kTileSide) + cell.col; }
constexpr Cell window_cell(std::uint32_t index) {
  return {static_cast<std::int32_t>(index / kTileSide),
          static_cast<std::int32_t>(index % kTileSide)};
}

}  // namespace

bool WindowSearch::run(const Metric<double>& metric, const Window& window, Cell start,
                       std::optional<Cell> goal, double cutoff) {
  const Terrain& terrain = *metric.terrain;
  const Query query{.metric = metric,
                    .estimate = goal ? estimate_for(metric, {*goal, *goal}) : Estimate<double>{},
                    .origin = window.origin(),
                    .goal = goal.value_or(Cell{-1, -1}),
                    .cutoff = cutoff};
  const auto& exits = kExits[static_cast<std::size_t>(terrain.movement.corners)];
  const unsigned directions = (1U << terrain.steps().size()) - 1;
  // With straight steps alone, the goal's neighbours have one estimate and pay one price.
  const bool first_label_is_exact = goal && !terrain.has_diagonals();

  labelled_ = expanded_ = {};
  queue_.clear();
  give(start, 0, Direction::none);
  std::optional<Cell> cell = start;
  for (int budget = kMostCells; cell && *cell != query.goal; --budget) {
    if (budget == 0 || window.is_on_rim(*cell)) return false;
    const Ranked best = expand(query, *cell, exits[window.around(*cell)] & directions);
    if (first_label_is_exact && has_cell(labelled_, query.goal)) break;
    cell = take_next(best);
  }
  return true;
}

inline void WindowSearch::give(Cell cell, double label, Direction by) {
  labelled_[cell.row] |= 1U << cell.col;
  labels_[window_index(cell)] = label;
  came_by_[window_index(cell)] = by;
}

/// Returns the best of the cells that it improves, and queues the others.
inline auto WindowSearch::expand(const Query& query, Cell cell, unsigned exits) -> Ranked {
  expanded_[cell.row] |= 1U << cell.col;
  const double label = labels_[window_index(cell)];
  const Cell from = query.origin + cell;
  const unsigned way_back = 1U << static_cast<unsigned>(opposite(came_by_[window_index(cell)]));
  Ranked best{kNoCell, 0};
  for (exits &= ~way_back; exits != 0; exits &= exits - 1) {
    const auto direction = static_cast<Direction>(std::countr_zero(exits));
    const Cell next = cell + offset(direction);
    if (has_cell(expanded_, next)) continue;
    if (!query.metric.terrain->barred.empty() && !query.metric.allows(from, direction)) continue;
    const double offered = label + query.metric.cost(from, query.origin + next, direction);
    if (has_cell(labelled_, next) ? offered >= labels_[window_index(next)] : offered > query.cutoff)
      continue;
    give(next, offered, direction);
    const Cell gap{std::abs(query.goal.row - next.row), std::abs(query.goal.col - next.col)};
    Ranked found{rank_of(offered + query.estimate.over(gap), 8 * (gap.row + gap.col)),
                 window_index(next)};
    if (found.rank < best.rank) std::swap(found, best);
    if (found.rank != kNoCell) queue_.push(found);
  }
  return best;
}

/// The estimate is consistent, so a cell's label is exact when it is first taken. Most often that
/// is the `best` of the new ones, which then need not pass through the queue.
inline std::optional<Cell> WindowSearch::take_next(Ranked best) {
  if (best.rank != kNoCell) {
    if (queue_.empty() || best.rank <= queue_.front().rank) return window_cell(best.item);
    queue_.push(best);
  }
  while (!queue_.empty()) {
    const Cell cell = window_cell(queue_.pop().item);
    if (!has_cell(expanded_, cell)) return cell;
  }
  return std::nullopt;
}

}  // namespace leewave::detail
