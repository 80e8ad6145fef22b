// Levels that leave no choice, such as a long chain of keys and doors.
#include "route/search/move_finder.hpp"

namespace leewave::detail {

/// Every node that the agent could get to from any place where it has been, with every guard open.
/// That is never less than it can get to now, and it only grows, so one flood serves all the moves.
class MoveFinder::Reach {
 public:
  explicit Reach(const MoveFinder& finder)
      : finder_{finder}, is_found_(finder.network_.size()), rim_{finder.network_.starts.front()} {
    is_found_[rim_.front()] = true;
  }

  /// Goes on through whatever the finder's state lets pass. Returns the work done.
  std::size_t grow() {
    const Network& network = finder_.network_;
    choices_.clear();
    std::size_t kept = 0;
    for (std::size_t next = 0; next < rim_.size(); ++next) {
      const std::int32_t node = rim_[next];
      const Gate gate = finder_.gate_of(node);
      if (gate == Gate::halt) choices_.push_back(node);
      if (gate != Gate::pass) {
        rim_[kept++] = node;
        continue;
      }
      has_ending_ = has_ending_ || network.nodes[node].finish < kInfinity;
      for (const Edge& edge : network.edges_from(node)) {
        if (!is_found_[edge.to]) rim_.push_back(edge.to);
        is_found_[edge.to] = true;
      }
    }
    const std::size_t work = rim_.size();
    rim_.resize(kept);
    return work;
  }

  /// The nodes at which a move may end.
  std::span<const std::int32_t> choices() const { return choices_; }
  bool has_ending() const { return has_ending_; }

 private:
  const MoveFinder& finder_;
  std::vector<bool> is_found_;
  std::vector<std::int32_t> rim_;  // found, but not passed
  std::vector<std::int32_t> choices_;
  bool has_ending_ = false;
};

std::optional<Plan> MoveFinder::only_plan() {
  std::vector<Word> state = puzzle_.initial_state();
  if (puzzle_.bit_count() == 0) {
    look_for_nearest(state);
    return finish_ < kInfinity ? std::optional{Plan{finish_}} : std::nullopt;
  }
  if (puzzle_.agents() > 1) return std::nullopt;
  Reach reach{*this};
  Plan plan{.cost = 0};
  while (true) {
    load(state);
    if (budget_.spent(reach.grow())) return std::nullopt;
    if (reach.has_ending() && may_finish()) break;
    if (reach.choices().size() != 1) return std::nullopt;
    const Move move{0, reach.choices().front()};
    flood_from(0, FloodExtent::nearest_halt);
    plan.cost += flood_.distance(move.node);
    plan.moves.push_back(move);
    puzzle_.apply(move, state);
  }
  flood_from(0);
  const double ending = best_ending().cost;
  plan.cost += ending;
  const bool may_do_better = !reach.choices().empty() && ending > puzzle_.least_finish();
  if (may_do_better || plan.cost == kInfinity) return std::nullopt;
  return plan;
}

}  // namespace leewave::detail
