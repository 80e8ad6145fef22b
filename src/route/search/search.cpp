#include "route/search/search.hpp"

#include <algorithm>
#include <utility>

#include "route/search/local_search.hpp"

namespace leewave::detail {
namespace {

/// From this many edges on, preparing a bound takes long enough that a first plan should come
/// first.
constexpr std::size_t kLargeNetwork = 2048;
constexpr std::size_t kFirstBeamWidth = 8;
constexpr std::size_t kWidestBeam = std::size_t{1} << 14;

constexpr Work kTurnForEachPair = 128;
constexpr std::size_t kMostCheckpointsToCompare = 256;
/// For each turn of A*, better plans and sharper bounds get one part in this many of its work.
constexpr Work kPlanShare = 3;
constexpr Work kBoundShare = 2;

constexpr auto kGoesBefore = [](const Candidate& a, const Candidate& b) {
  return a.goes_before(b);
};
constexpr auto kGoesAfter = [](const Candidate& a, const Candidate& b) { return b.goes_before(a); };

}  // namespace

Search::Search(const Puzzle& puzzle, const Techniques& techniques, Budget& budget,
               double fixed_cost, std::function<void(const Search&)> on_better)
    : puzzle_{puzzle},
      techniques_{techniques},
      budget_{budget},
      fixed_cost_{fixed_cost},
      on_better_{std::move(on_better)},
      finder_{puzzle, techniques, budget},
      lower_bound_{-fixed_cost} {}

bool Search::run_briefly() {
  if (puzzle_.bit_count() == 0 || puzzle_.network().size() >= techniques_.nodes_for_only_plan) {
    if (std::optional<Plan> plan = finder_.only_plan()) {
      offer(std::move(*plan));
      raise_lower_bound(best_.cost);
      return true;
    }
  }
  if (puzzle_.network().edges.size() >= kLargeNetwork) take_nearest_first();
  bounds_.emplace(puzzle_, techniques_, budget_);
  restart_best_first(false);
  advance_best_first(techniques_.quick_work);
  if (!is_settled() && best_.cost == kInfinity) take_nearest_first();
  return is_settled();
}

void Search::run() {
  bounds_->add_all();
  raise_lower_bound(bounds_->at_start());
  restart_best_first(looks_for_outdone());
  std::optional<LocalSearch> local;
  if (puzzle_.suits(techniques_.improve_plans) && LocalSearch::suits(puzzle_) &&
      bounds_->distances() != nullptr && best_.cost < kInfinity) {
    local.emplace(puzzle_, *bounds_->distances(), best_, budget_);
  }
  std::size_t width = kFirstBeamWidth;
  const auto improve = [&](Work work) {
    if (local) {
      offer(local->improve(work));
      return;
    }
    const Work until = budget_.work() + work;
    for (; width <= kWidestBeam && budget_.work() <= until && budget_.stop() == Stop::none;
         width *= 2) {
      sweep_beam(width);
    }
  };

  bool is_tuned = false;
  // Tuning the penalties takes time for each pair of checkpoints, so a good plan should come before
  // it.
  const std::size_t checkpoints = puzzle_.required().size();
  const Work first_turn =
      std::max(techniques_.first_turn, local ? kTurnForEachPair * checkpoints * checkpoints : 0);
  for (Work turn = first_turn; !is_settled() && budget_.stop() == Stop::none; turn *= 2) {
    if (puzzle_.suits(techniques_.improve_plans)) improve(turn / kPlanShare);
    if (!is_tuned && best_.cost < kInfinity) {
      is_tuned = true;
      bounds_->tune(best_.cost);
      raise_lower_bound(bounds_->at_start());
      restart_best_first(looks_for_outdone());
    }
    bounds_->sharpen(turn / kBoundShare);
    advance_best_first(turn);
  }
}

void Search::offer(Plan plan) {
  if (plan.cost >= best_.cost) return;
  best_ = std::move(plan);
  budget_.progress().cost = std::min(budget_.progress().cost, best_.cost + fixed_cost_);
  raise_lower_bound(lower_bound_);
  if (on_better_) on_better_(*this);
}

void Search::raise_lower_bound(double bound) {
  lower_bound_ = std::min(std::max(lower_bound_, bound), best_.cost);
  budget_.progress().lower_bound = lower_bound_ + fixed_cost_;
}

/// Appends the candidates that follow a state, other than those that cannot beat the best plan.
void Search::expand(const StateTable& table, std::int32_t index, const Candidate& candidate,
                    std::span<float> penalties, std::vector<Candidate>& out) {
  const State state = table.state(index);
  const double rest = bounds_->prepare(state, penalties, best_.cost - candidate.cost);
  const double bound = std::max(candidate.bound, bounds_->round_up(candidate.cost + rest));
  if (bound >= bounds_->cutoff(best_.cost)) return;

  finder_.look(state);
  if (const double total = candidate.cost + finder_.finish(); total < best_.cost) {
    offer({total, table.moves_to(index)});
  }
  const double cutoff = bounds_->cutoff(best_.cost);
  for (const auto& [move, length] : finder_.options()) {
    const double cost = candidate.cost + length;
    const double through = std::max(bound, bounds_->round_up(cost + bounds_->after(move)));
    if (through < cutoff) out.push_back({through, cost, index, move});
  }
  budget_.spent(16 + (4 * finder_.options().size()));
}

/// The most that A* may hold during its next step. While an array doubles, the old one is still
/// there.
std::size_t Search::frontier_bytes() const {
  const auto& [table, heap, penalties] = *frontier_;
  const std::size_t most_moves = puzzle_.network().nodes.size() * puzzle_.agents();
  const std::size_t heap_copies = heap.size() + most_moves > heap.capacity() ? 3 : 1;
  return (3 * (table.bytes() + bytes_of(penalties))) + (heap_copies * bytes_of(heap));
}

/// Looking takes time for each checkpoint.
bool Search::looks_for_outdone() const {
  return puzzle_.suits(techniques_.drop_outdone_states) &&
         puzzle_.required().size() <= kMostCheckpointsToCompare;
}

void Search::restart_best_first(bool drops_outdone) {
  frontier_.emplace(Frontier{StateTable{puzzle_, drops_outdone}});
  frontier_->heap.reserve(64);
  frontier_->heap.push_back({.bound = lower_bound_});
}

// Every plan that beats the best one passes through a candidate in the heap, at no more than its
// true cost so far. So the least bound there holds for all of them.
void Search::advance_best_first(Work work) {
  auto& [table, heap, penalties] = *frontier_;
  const std::span<const float> first_penalties = bounds_->penalties();
  const std::size_t stride = first_penalties.size();
  const Work until = budget_.work() + work;
  while (true) {
    if (heap.empty() || heap.front().bound >= bounds_->cutoff(best_.cost)) {
      raise_lower_bound(best_.cost);
      return;
    }
    raise_lower_bound(heap.front().bound);
    if (budget_.spent(8) || budget_.work() > until || !budget_.fits(frontier_bytes())) return;

    std::ranges::pop_heap(heap, kGoesAfter);
    const Candidate candidate = heap.back();
    heap.pop_back();
    const std::int32_t index = table.enter(candidate);
    if (index == kNone) continue;
    budget_.progress().states = table.size();

    // A state differs little from its parent, whose penalties are thus a good start.
    penalties.resize(table.size() * stride);
    const std::span<float> own = std::span{penalties}.last(stride);
    std::ranges::copy(candidate.parent == kNone
                          ? first_penalties
                          : std::span{penalties}.subspan(candidate.parent * stride, stride),
                      own.begin());
    auto sorted = std::ssize(heap);
    expand(table, index, candidate, own, heap);
    // The heap may lack some of this state's candidates, so it proves nothing more.
    if (budget_.stop() != Stop::none) return;
    while (sorted < std::ssize(heap))
      std::push_heap(heap.begin(), heap.begin() + ++sorted, kGoesAfter);
  }
}

/// It needs no bound and a single state, so it suits any size; with irreversible moves it may fail.
void Search::take_nearest_first() {
  std::vector<Word> state = puzzle_.initial_state();
  Plan plan{.cost = 0};
  while (budget_.stop() == Stop::none) {
    finder_.look_for_nearest(state);
    if (finder_.finish() < kInfinity) {
      plan.cost += finder_.finish();
      offer(std::move(plan));
      return;
    }
    if (finder_.options().empty()) return;
    const MoveFinder::Option nearest = finder_.options().front();
    plan.cost += nearest.cost;
    plan.moves.push_back(nearest.move);
    puzzle_.apply(nearest.move, state);
  }
}

/// Follows only the `width` most promising states after each number of moves.
void Search::sweep_beam(std::size_t width) {
  StateTable table{puzzle_, looks_for_outdone()};
  std::vector<Candidate> layer{{.bound = -kInfinity}};
  std::vector<Candidate> next;
  for (; !layer.empty(); std::swap(layer, next), next.clear()) {
    // A few times as many, since some candidates lead to the same state.
    const auto kept =
        layer.begin() + static_cast<std::ptrdiff_t>(std::min(layer.size(), 4 * width));
    std::ranges::nth_element(layer, kept, kGoesBefore);
    budget_.spent(8 * layer.size());
    layer.erase(kept, layer.end());
    std::ranges::sort(layer, kGoesBefore);
    std::size_t taken = 0;
    for (const Candidate& candidate : layer) {
      const std::size_t bytes = 3 * (table.bytes() + bytes_of(layer, next));
      if (budget_.spent(8) || frontier_bytes() + bytes > budget_.room()) return;
      const std::int32_t index = table.enter(candidate);
      if (index == kNone) continue;
      expand(table, index, candidate, {}, next);
      if (++taken == width) break;
    }
  }
}

}  // namespace leewave::detail
