// Dijkstra's search over every state of a Play. It relies on no property, so it is right for any
// rule, and it serves wherever the faster searches may not.
#pragma once

#include <map>
#include <queue>
#include <unordered_map>

#include "level/budget.hpp"
#include "level/rules/play.hpp"

namespace leewave::detail {

class StateSearch {
 public:
  enum class Extent : std::uint8_t { first_win, every_state, past_the_goal };

  /// Throws BudgetSpent. It keeps the budget's progress up to date.
  StateSearch(Play play, Extent extent, Budget& budget);

  /// The cheapest steps that meet the goal.
  std::optional<std::vector<Step>> best_win() const;
  /// The cheapest steps after which it can no longer be met, though it could before the last.
  std::optional<std::vector<Step>> first_loss() const;

  bool enters(Cell cell) const { return entered_[shape_.index(cell)]; }
  /// For each cell into which a step was refused that some state would allow, the cell to blame.
  const std::map<Cell, Cell>& refusals() const { return refusals_; }

 private:
  struct Node {
    const Play::State* state = nullptr;
    double cost = 0;
    std::int32_t parent = 0;
    Step step;
  };
  using Waiting = std::pair<double, std::int32_t>;

  void expand(Play& play, std::int32_t node, Budget& budget);
  void offer(Play& play, Node way);
  std::vector<Step> steps_to(std::int32_t node) const;

  Shape shape_;
  Extent extent_;
  Budget::Lease lease_;
  std::unordered_map<Play::State, std::int32_t> known_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue_;
  std::vector<Node> nodes_;
  std::vector<std::int32_t> wins_;                            // the cheapest first
  std::vector<std::pair<std::int32_t, std::int32_t>> edges_;  // to a node, from another
  std::vector<bool> entered_;
  std::map<Cell, Cell> refusals_;
};

}  // namespace leewave::detail
