// The search for a puzzle's cheapest plan, which can be stopped at any time.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "level/budget.hpp"
#include "route/bounds/bounds.hpp"
#include "route/reduce/puzzle.hpp"
#include "route/search/move_finder.hpp"
#include "route/search/state_table.hpp"
#include "route/techniques.hpp"

namespace leewave::detail {

/// A* proves the answer. Where that takes a while, quicker searches take turns with it to find good
/// plans, each of which also lets it drop more states. Turns are measured in work and not in time,
/// so a search that ends by itself always ends with the same plan.
class Search {
 public:
  /// `fixed_cost` is added to the costs that are reported as progress. `on_better` is called,
  /// if given, whenever `best` has changed.
  Search(const Puzzle& puzzle, const Techniques& techniques, Budget& budget, double fixed_cost,
         std::function<void(const Search&)> on_better = {});

  /// Tries for a moment. True if that settled it.
  bool run_briefly();
  /// Goes on until it is settled, or the budget is spent.
  void run();

  /// True once `best` is proved cheapest, or if it has no cost, that there is no plan.
  bool is_settled() const { return lower_bound_ >= best_.cost; }
  const Plan& best() const { return best_; }
  double lower_bound() const { return lower_bound_; }
  MoveFinder& finder() { return finder_; }

 private:
  /// The states of A*.
  struct Frontier {
    StateTable table;
    std::vector<Candidate> heap;
    std::vector<float> penalties;  // of each state
  };

  void offer(Plan plan);
  void raise_lower_bound(double bound);
  void expand(const StateTable& table, std::int32_t index, const Candidate& candidate,
              std::span<float> penalties, std::vector<Candidate>& out);
  std::size_t frontier_bytes() const;

  bool looks_for_outdone() const;
  void restart_best_first(bool drops_outdone);
  void advance_best_first(Work work);
  void take_nearest_first();
  void sweep_beam(std::size_t width);

  const Puzzle& puzzle_;
  const Techniques& techniques_;
  Budget& budget_;
  double fixed_cost_;
  std::function<void(const Search&)> on_better_;
  MoveFinder finder_;
  std::optional<Bounds> bounds_;
  std::optional<Frontier> frontier_;
  Plan best_;
  double lower_bound_;
};

}  // namespace leewave::detail
