#include "route/bounds/pattern_bound.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace leewave::detail {
namespace {

constexpr std::size_t kMostPatternCheckpoints = 22;
/// The table may take one part in this many of the memory that is left.
constexpr std::size_t kTableShare = 8;

}  // namespace

PatternBound::PatternBound(const Puzzle& puzzle, Budget& budget)
    : puzzle_{puzzle},
      budget_{budget},
      reverse_{puzzle.network().reversed()},
      flood_{reverse_},
      is_left_(reverse_.size()),
      held_(puzzle.network().names) {
  table_ = {.row_of = {0}, .costs = std::vector<double>(reverse_.size(), -kInfinity)};
  tabulate({});
}

std::span<const double> PatternBound::row(const Table& table, Subset left) const {
  const std::size_t nodes = reverse_.nodes.size();
  return std::span{table.costs}.subspan(table.row_of[left] * nodes, nodes);
}

double PatternBound::prepare(State state) {
  Subset left = 0;
  for (std::size_t at = 0; at < table_.checkpoints.size(); ++at) {
    left |= static_cast<Subset>(!has_bit(state, puzzle_.bits(table_.checkpoints[at]).checkpoint))
            << at;
  }
  row_ = row(table_, left);
  return row_[puzzle_.position(state, 0)];
}

/// Readies a flood for a player who has every key but those at the checkpoints that are left.
void PatternBound::hold_all_but(std::span<const std::int32_t> checkpoints, Subset left,
                                std::int32_t also) {
  std::ranges::fill(is_left_, 0);
  for (; left != 0; left &= left - 1) is_left_[checkpoints[std::countr_zero(left)]] = 1;
  if (also != kNone) is_left_[also] = 1;
  std::ranges::fill(held_, 0);
  for (const Network::Key& key : puzzle_.network().keys) held_[key.name] += 1 - is_left_[key.node];
  flood_.clear();
}

bool PatternBound::is_open(std::int32_t door) const {
  if (door == kNone) return true;
  const Lock& lock = puzzle_.network().doors[door];
  return lock.fits(held_[lock.name]);
}

/// Lets the flood measure the way to `target`, with `cost` still to pay from there.
void PatternBound::seed(std::int32_t target, double cost) {
  if (cost < flood_.distance(target) && is_open(reverse_.nodes[target].door)) {
    flood_.seed(target, cost);
  }
}

void PatternBound::spread() {
  budget_.spent(flood_.run(
      [&](std::int32_t node) {
        return is_open(reverse_.nodes[node].door) ? Gate::pass : Gate::closed;
      },
      [&](const Edge& edge) {
        return are_open(edge.guards, [&](std::int32_t door) { return is_open(door); });
      }));
  budget_.spent(reverse_.nodes.size());
}

/// The rows of all smaller subsets must be there already.
void PatternBound::append_row(Table& table, Subset left, bool may_finish) {
  hold_all_but(table.checkpoints, left);
  for (std::int32_t node = 0; node < reverse_.size() && may_finish; ++node) {
    seed(node, reverse_.nodes[node].finish);
  }
  for (Subset rest = left; rest != 0; rest &= rest - 1) {
    const int next = std::countr_zero(rest);
    const Subset then = left ^ (Subset{1} << next);
    if (table.row_of[then] != kNone)
      seed(table.checkpoints[next], row(table, then)[table.checkpoints[next]]);
  }
  spread();
  for (std::int32_t node = 0; node < reverse_.size(); ++node) {
    table.costs.push_back(flood_.distance(node));
  }
}

/// Makes `checkpoints` the pattern, unless its table is too large or the budget runs out.
bool PatternBound::tabulate(std::vector<std::int32_t> checkpoints) {
  const std::size_t nodes = reverse_.nodes.size();
  const std::size_t room = budget_.room() / kTableShare;
  const Subset subsets = Subset{1} << checkpoints.size();
  if (subsets * sizeof(std::int32_t) > room) return false;

  Subset required = 0;
  std::vector<Subset> later(checkpoints.size());
  for (std::size_t at = 0; at < checkpoints.size(); ++at) {
    required |= static_cast<Subset>(puzzle_.is_required(checkpoints[at])) << at;
    for (std::size_t other = 0; other < checkpoints.size(); ++other) {
      const bool is_later = puzzle_.precedes(checkpoints[at], checkpoints[other]) &&
                            !puzzle_.shares_bit(checkpoints[other]);
      later[at] |= static_cast<Subset>(is_later) << other;
    }
  }
  Table table{std::move(checkpoints), std::vector<std::int32_t>(subsets, kNone)};
  std::int32_t rows = 0;
  for (Subset left = 0; left < subsets; ++left) {
    Subset rest = left;
    while (rest != 0 && (later[std::countr_zero(rest)] & ~left) == 0) rest &= rest - 1;
    if (rest == 0) table.row_of[left] = rows++;
  }
  if (budget_.spent(subsets) || rows * nodes * sizeof(double) > room) return false;

  table.costs.reserve(rows * nodes);
  for (Subset left = 0; left < subsets; ++left) {
    if (table.row_of[left] == kNone) continue;
    if (budget_.stop() != Stop::none) return false;
    append_row(table, left, (left & required) == 0);
  }
  budget_.hold(bytes_of(table.row_of, table.costs) - bytes_of(table_.row_of, table_.costs));
  table_ = std::move(table);
  return true;
}

/// The pattern's checkpoints, in the order of the smaller puzzle's best route.
std::vector<std::int32_t> PatternBound::best_order() {
  std::vector<std::int32_t> order;
  std::int32_t here = puzzle_.network().starts[0];
  for (auto left = static_cast<Subset>(table_.row_of.size() - 1); left != 0;) {
    std::pair best{kInfinity, std::countr_zero(left)};
    for (Subset rest = left; rest != 0; rest &= rest - 1) {
      const int next = std::countr_zero(rest);
      const Subset then = left ^ (Subset{1} << next);
      if (table_.row_of[then] == kNone) continue;
      hold_all_but(table_.checkpoints, left);
      seed(table_.checkpoints[next], row(table_, then)[table_.checkpoints[next]]);
      spread();
      best = std::min(best, {flood_.distance(here), next});
    }
    here = order.emplace_back(table_.checkpoints[best.second]);
    left ^= Subset{1} << best.second;
  }
  return order;
}

/// The cost of visiting `order` and then finishing, if `checkpoint` is fitted in where it is
/// cheapest.
double PatternBound::cost_with(std::int32_t checkpoint, std::span<const std::int32_t> order) {
  // Both are costs up to `here`: without having visited the checkpoint, and with.
  double before = 0;
  double after = kInfinity;
  std::int32_t here = puzzle_.network().starts[0];
  Subset left = (Subset{1} << order.size()) - 1;
  for (std::size_t leg = 0; leg <= order.size(); ++leg, left &= left - 1) {
    const auto measure_leg = [&](std::int32_t missing) {
      hold_all_but(order, left, missing);
      if (leg < order.size()) seed(order[leg], 0);
      for (std::int32_t node = 0; node < reverse_.size() && leg == order.size(); ++node) {
        seed(node, reverse_.nodes[node].finish);
      }
      spread();
    };
    hold_all_but(order, left, checkpoint);
    seed(checkpoint, 0);
    spread();
    const double at_checkpoint = before + flood_.distance(here);
    measure_leg(kNone);
    after = std::min(after + flood_.distance(here), at_checkpoint + flood_.distance(checkpoint));
    measure_leg(checkpoint);
    before += flood_.distance(here);
    if (leg < order.size()) here = order[leg];
  }
  return puzzle_.is_required(checkpoint) ? after : std::min(before, after);
}

// The checkpoint to add is the one that is dearest to fit into the best route so far.
void PatternBound::grow(Work work) {
  // Choosing one takes three floods for each checkpoint, which on a large puzzle must wait for more
  // work.
  constexpr Work kMostOverrun = 4;
  if (Work{3} * puzzle_.bit_count() * reverse_.edges.size() > kMostOverrun * work) return;
  const Work until = budget_.work() + work;
  while (budget_.work() < until && table_.checkpoints.size() < kMostPatternCheckpoints) {
    const std::vector<std::int32_t> order = best_order();
    std::pair dearest{-kInfinity, kNone};
    for (std::int32_t node = 0; node < reverse_.size() && budget_.stop() == Stop::none; ++node) {
      if (puzzle_.bits(node).checkpoint != kNone && node != puzzle_.network().starts[0] &&
          std::ranges::count(order, node) == 0) {
        dearest = std::max(dearest, {cost_with(node, order), node});
      }
    }
    std::vector<std::int32_t> checkpoints = table_.checkpoints;
    checkpoints.push_back(dearest.second);
    if (dearest.second == kNone || !tabulate(std::move(checkpoints))) return;
  }
}

}  // namespace leewave::detail
