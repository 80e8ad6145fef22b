// Where blocks can get to.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/budget.hpp"
#include "level/rules/rules.hpp"

namespace leewave::detail {

/// In place of an index.
inline constexpr std::int32_t kNone = -1;

/// A yard is the cells to which some blocks may be pushed. Blocks that may meet share one, and so
/// do those that may cover plates of one name. No block ever leaves its yard, so outside the yards
/// the rule of blocks has no effect.
class Yards {
 public:
  /// Throws BudgetSpent.
  Yards(const Rules& rules, Budget& budget);

  std::int32_t count() const { return count_; }
  /// Of all yards, in reading order.
  std::span<const Cell> cells() const { return cells_; }
  /// kNone for a cell in none.
  std::int32_t at(Cell cell) const {
    return of_cell_.empty() ? kNone : of_cell_[shape_.index(cell)];
  }

 private:
  Shape shape_;
  std::int32_t count_ = 0;
  std::vector<Cell> cells_;
  std::vector<std::int32_t> of_cell_;
};

}  // namespace leewave::detail
