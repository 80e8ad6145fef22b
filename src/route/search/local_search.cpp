#include "route/search/local_search.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "route/rounding.hpp"

namespace leewave::detail {

bool LocalSearch::suits(const Puzzle& puzzle) {
  return puzzle.is_open() && puzzle.all_agents_finish() &&
         std::ssize(puzzle.required()) > kNeighbours + 1;
}

LocalSearch::LocalSearch(const Puzzle& puzzle, const CheckpointDistances& distances,
                         const Plan& first, Budget& budget)
    : puzzle_{puzzle},
      budget_{budget},
      size_{puzzle.agents() + static_cast<std::int32_t>(puzzle.required().size())},
      slot_of_(size_),
      forth_(size_ + 1),
      back_(size_ + 1),
      awake_{slot_of_.size()} {
  const std::int32_t agents = puzzle.agents();
  // A way that does not exist costs more than the whole of the first plan, so none is ever kept.
  double most_finish = 0;
  for (const Node& node : puzzle.network().nodes) most_finish = std::max(most_finish, -node.finish);
  const double blocked = std::abs(first.cost) + (2 * agents * most_finish) + 1;
  // A gain that came only from rounding could be undone and made again for ever.
  const std::size_t terms = size_ + 3;
  least_gain_ = rounding_error(static_cast<double>(terms) * blocked, terms,
                               puzzle.network().whole_costs ? 1 : 0);
  costs_.reserve(static_cast<std::size_t>(size_) * size_);
  for (std::int32_t place = 0; place < size_; ++place) {
    const std::int32_t node =
        place < agents ? puzzle.network().starts[place] : puzzle.required()[place - agents];
    costs_.insert(costs_.end(), agents, std::min(distances.to_finish(node), blocked));
    for (const double distance : distances.from(node))
      costs_.push_back(std::min(distance, blocked));
  }
  find_neighbours();

  for (std::int32_t agent = 0; agent < agents; ++agent) {
    order_.push_back(agent);
    for (const Move move : first.moves) {
      if (move.agent == agent) order_.push_back(agents + puzzle.bits(move.node).checkpoint);
    }
  }
  order_.push_back(0);
  reindex();
  for (std::int32_t place = 0; place < size_; ++place) awake_.push(place);
  descend();
}

/// For each place, those that are cheapest to go on to.
void LocalSearch::find_neighbours() {
  std::vector<std::int32_t> others(size_);
  for (std::int32_t place = 0; place < size_; ++place) {
    std::iota(others.begin(), others.end(), 0);
    std::ranges::partial_sort(others, others.begin() + kNeighbours, {}, [&](std::int32_t other) {
      return std::pair{other == place ? kInfinity : cost(place, other), other};
    });
    neighbours_.insert(neighbours_.end(), others.begin(), others.begin() + kNeighbours);
  }
}

std::span<const std::int32_t> LocalSearch::neighbours(std::int32_t place) const {
  return std::span{neighbours_}.subspan(static_cast<std::size_t>(place) * kNeighbours, kNeighbours);
}

void LocalSearch::reindex() {
  for (std::int32_t slot = 0; slot < size_; ++slot) {
    slot_of_[order_[slot]] = slot;
    forth_[slot + 1] = forth_[slot] + link(slot);
    back_[slot + 1] = back_[slot] + cost(order_[slot + 1], order_[slot]);
  }
  budget_.spent(size_);
}

/// Has both ends of a link looked at again.
void LocalSearch::wake(std::int32_t slot) {
  awake_.push(order_[slot]);
  awake_.push(order_[slot + 1]);
}

/// Cuts three links, and swaps the two stretches between them.
void LocalSearch::swap_stretches(std::int32_t a, std::int32_t b, std::int32_t c) {
  std::array cuts{a, b, c};
  std::ranges::sort(cuts);
  for (const std::int32_t cut : cuts) wake(cut);
  const auto after = [&](std::int32_t cut) { return order_.begin() + cut + 1; };
  std::rotate(after(cuts[0]), after(cuts[1]), after(cuts[2]));
  reindex();
}

/// Reverses the stretch between two links, if that helps.
bool LocalSearch::try_reversal(std::int32_t a, std::int32_t b) {
  if (a > b) std::swap(a, b);
  if (b - a < 2) return false;
  const double now = forth_[b + 1] - forth_[a];
  const double then =
      cost(order_[a], order_[b]) + (back_[b] - back_[a + 1]) + cost(order_[a + 1], order_[b + 1]);
  if (then >= now - least_gain_) return false;
  wake(a);
  wake(b);
  std::reverse(order_.begin() + a + 1, order_.begin() + b + 1);
  reindex();
  return true;
}

/// Joins the start of link `a` to the end of link `b`, and looks for a third link that closes the
/// ring again with a gain. Going round the ring, that one must come after `b` and before `a`.
bool LocalSearch::try_swap(std::int32_t a, std::int32_t b) {
  const auto past_a = [&](std::int32_t slot) { return slot >= a ? slot - a : slot + size_ - a; };
  const double gain = link(a) + link(b) - cost(order_[a], order_[b + 1]);
  for (const std::int32_t next : neighbours(order_[b])) {
    const double rest = gain - cost(order_[b], next);
    if (rest <= 0) break;
    const std::int32_t c = (next == 0 ? size_ : slot_of_[next]) - 1;
    if (past_a(c) > past_a(b) && rest + link(c) - cost(order_[c], order_[a + 1]) > least_gain_) {
      swap_stretches(a, b, c);
      return true;
    }
  }
  return false;
}

bool LocalSearch::improve_at(std::int32_t place) {
  const auto link_into = [&](std::int32_t to) { return (to == 0 ? size_ : slot_of_[to]) - 1; };
  const std::int32_t out = slot_of_[place];
  return std::ranges::any_of(neighbours(place), [&](std::int32_t other) {
    return try_reversal(out, slot_of_[other]) || try_reversal(link_into(place), link_into(other)) ||
           (cost(place, other) < link(out) && try_swap(out, link_into(other)));
  });
}

void LocalSearch::descend() {
  while (!awake_.empty()) {
    const std::int32_t place = awake_.pop();
    if (!budget_.spent(32)) improve_at(place);
  }
}

Plan LocalSearch::improve(Work work) {
  constexpr std::int32_t kLongestShuffle = 50;
  const auto below = [&](std::int32_t count) {
    return static_cast<std::int32_t>(random_() % count);
  };
  std::vector<std::int32_t> kept;
  for (const Work until = budget_.work() + work;
       budget_.work() < until && budget_.stop() == Stop::none;) {
    kept = order_;
    const double kept_cost = forth_.back();
    const std::int32_t reach = std::min(kLongestShuffle, size_ - 1) / 2;
    const std::int32_t a = below(size_);
    const std::int32_t b = (a + 1 + below(reach)) % size_;
    swap_stretches(a, b, (b + 1 + below(reach)) % size_);
    descend();
    if (forth_.back() > kept_cost) {
      order_ = kept;
      reindex();
    }
  }

  Plan plan{.cost = forth_.back()};
  std::int32_t agent = 0;
  for (const std::int32_t place : order_) {
    if (place < puzzle_.agents()) {
      agent = place;
    } else {
      plan.moves.push_back({agent, puzzle_.required()[place - puzzle_.agents()]});
    }
  }
  return plan;
}

}  // namespace leewave::detail
