#include "route/key_set_search.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "leewave/searcher.hpp"
#include "route/network/level_network.hpp"

namespace leewave::detail {
namespace {

/// A bit for each of the keys that matter.
using KeySet = std::uint32_t;
constexpr std::size_t kMostKeysInASet = 31;

class KeySetSearch {
 public:
  KeySetSearch(const Rules& rules, std::vector<Key> keys)
      : level_{rules.level()},
        locks_{rules.locks()},
        goal_{rules.goal()},
        keys_{std::move(keys)},
        grid_{level_.grid(rules.movement())},
        searcher_{grid_},
        held_(level_.key_names().size()),
        is_open_(level_.doors().size()),
        field_(level_.shape().size()) {
    arrivals_[0] = {{level_.starts().front()}, {0}};
  }

  /// False if there are more than `most_sets`, or the budget runs out.
  bool run(std::size_t most_sets, Budget& budget) {
    // A set's number is greater than those of its subsets, so their fields come first.
    for (const auto& [set, arrivals] : arrivals_) {
      const std::size_t bytes = arrivals_.size() * (keys_.size() + 8) * 2 * sizeof(double);
      if (arrivals_.size() > most_sets || bytes > budget.room() ||
          budget.spent(field_.size() / 2)) {
        return false;
      }
      if (std::ranges::min(arrivals.costs) < best_.cost) spread(set, arrivals);
    }
    return true;
  }

  std::vector<Step> best_steps() {
    std::vector<Step> steps;
    if (best_.cost == kInfinity) return steps;
    for (auto [cost, set, end] = best_;; set ^= bit_of(end)) {
      const Path path = best_leg(set, end);
      for (auto cell = path.cells.rbegin(); cell + 1 != path.cells.rend(); ++cell) {
        steps.push_back({0, *cell});
      }
      end = path.cells.front();
      if (set == 0) break;
    }
    std::ranges::reverse(steps);
    return steps;
  }

 private:
  /// Where a route that has just completed a set may stand, and at what cost.
  struct Arrivals {
    std::vector<Cell> cells;
    std::vector<double> costs;
  };
  /// A route whose last leg starts with `set` in hand.
  struct Ending {
    double cost = kInfinity;
    KeySet set = 0;
    Cell cell;
  };

  KeySet bit_of(Cell key) const {
    return KeySet{1} << (std::ranges::find(keys_, key, &Key::cell) - keys_.begin());
  }

  void open_doors_for(KeySet set) {
    std::ranges::fill(held_, 0);
    for (; set != 0; set &= set - 1) ++held_[keys_[std::countr_zero(set)].name];
    for (std::size_t index = 0; index < is_open_.size(); ++index) {
      if (is_open_[index] == locks_[index].fits(held_[locks_[index].name])) continue;
      is_open_[index].flip();
      for (const Cell cell : level_.doors()[index].cells) grid_.set_open(cell, is_open_[index]);
    }
  }

  void spread(KeySet set, const Arrivals& from) {
    open_doors_for(set);
    searcher_.field(from.cells, field_, {.limit = best_.cost, .start_values = from.costs});
    const auto cost_of = [&](Cell cell) { return field_[level_.shape().index(cell)]; };
    const auto end_at = [&](Cell cell) {
      if (cost_of(cell) < best_.cost) best_ = {cost_of(cell), set, cell};
    };
    const KeySet every_key = (KeySet{1} << keys_.size()) - 1;
    if (needs_exit(goal_) && is_met(goal_, set == every_key, true)) {
      std::ranges::for_each(level_.exits(), end_at);
    }
    for (KeySet left = every_key ^ set; left != 0; left &= left - 1) {
      const int key = std::countr_zero(left);
      const Cell cell = keys_[key].cell;
      const KeySet with_it = set | (KeySet{1} << key);
      if (is_met(goal_, with_it == every_key, false)) end_at(cell);
      if (cost_of(cell) >= best_.cost) continue;
      Arrivals& next = arrivals_[with_it];
      next.cells.push_back(cell);
      next.costs.push_back(cost_of(cell));
    }
  }

  /// The way to `end` on the best route that gets there with `set` in hand.
  Path best_leg(KeySet set, Cell end) {
    open_doors_for(set);
    const auto& [cells, costs] = arrivals_.at(set);
    std::pair best{kInfinity, cells.front()};
    for (std::size_t at = 0; at < cells.size() && cells.size() > 1; ++at) {
      best = std::min(best, {costs[at] + searcher_.distance(cells[at], end), cells[at]});
    }
    return searcher_.path(best.second, end);
  }

  const Level& level_;
  std::span<const Lock> locks_;
  Goal goal_;
  std::vector<Key> keys_;
  Grid grid_;
  Searcher searcher_;
  std::vector<std::int32_t> held_;  // of each name
  std::vector<bool> is_open_;       // of each door
  std::vector<double> field_;
  std::map<KeySet, Arrivals> arrivals_;
  Ending best_;
};

}  // namespace

std::optional<std::vector<Step>> search_key_sets(const Rules& rules, const Techniques& techniques,
                                                 Budget& budget) {
  const Level& level = rules.level();
  std::int64_t locks = -techniques.locks_for_key_sets;
  for (const Door& door : level.doors()) locks += std::ssize(door.cells);
  // A grid would let a diagonal squeeze past a closed door.
  if (locks < 2 * std::ssize(level.key_names()) ||
      !techniques.key_sets.serves(rules.properties()) ||
      rules.movement().corners == Corners::squeeze) {
    return std::nullopt;
  }
  std::vector<Key> keys;
  for_each_useful_key(level, rules.goal(), [&](const Key& key) { keys.push_back(key); });
  if (keys.size() > kMostKeysInASet || (techniques.locks_for_key_sets > 0 && is_maze(rules))) {
    return std::nullopt;
  }
  KeySetSearch search{rules, std::move(keys)};
  if (!search.run(static_cast<std::size_t>(2 * locks), budget)) return std::nullopt;
  return search.best_steps();
}

}  // namespace leewave::detail
