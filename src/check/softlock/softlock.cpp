#include "check/softlock/softlock.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <queue>
#include <set>
#include <unordered_set>

#include "check/softlock/bad_play.hpp"
#include "check/softlock/key_supply.hpp"
#include "check/softlock/last_slip.hpp"
#include "check/softlock/traps.hpp"

namespace leewave::detail {
namespace {

class SoftlockSearch {
 public:
  SoftlockSearch(const Game& game, WinSearch& win)
      : graph_{game.graph()},
        win_{win},
        traps_{find_traps(game)},
        every_key_{graph_, graph_.zones_of(ZoneKind::key)},
        sure_keys_{graph_},
        game_{game},
        exit_minding_{game.minding_exits()},
        areas_{game_},
        exit_minding_areas_{exit_minding_},
        supply_{game},
        lease_{game.budget()} {
    for (const std::int32_t key : graph_.zones_of(ZoneKind::key)) {
      if (!traps_.missable_keys.contains(key)) sure_keys_.insert(key);
    }
  }

  std::optional<ZonePlan> run() {
    is_lost_after(kNoParent, {}, game_.start());
    // Where links only open, the search is quick as a rule. Elsewhere only a small level's is.
    std::optional<ZonePlan> plan = search(game_.patience * (graph_.only_opens() ? 4096 : 128));
    for (Work effort = game_.patience * kWorkForAState; !plan && !queue_.empty(); effort *= 2) {
      if (graph_.level().starts().size() == 1) {
        if (!may_end_badly(effort)) return std::nullopt;
        plan = try_dead_ends(effort / 2);
      }
      if (!plan) plan = search(effort);
    }
    return plan;
  }

 private:
  static constexpr Work kWorkForAState = Work{1} << 15;
  static constexpr std::size_t kNoParent = SIZE_MAX;

  struct Node {
    GameState state;
    std::size_t parent;
    ZoneMove move;
    std::vector<ZoneMove> moves;
  };

  Work work() const { return game_.budget().work(); }

  /// Goes on from where it stopped.
  std::optional<ZonePlan> search(Work effort) {
    for (const Work until = work() + effort; !queue_.empty() && work() < until;) {
      const auto parent = static_cast<std::size_t>(std::abs(queue_.top().second));
      queue_.pop();
      if (is_safe(nodes_[parent].state)) continue;
      for (const ZoneMove move : std::exchange(nodes_[parent].moves, {})) {
        GameState next = nodes_[parent].state;
        game_.enter(next, move);
        if (is_lost_after(parent, move, std::move(next))) return plan_to(nodes_.size() - 1);
      }
    }
    return std::nullopt;
  }

  /// False if it is proved that the game cannot.
  bool may_end_badly(Work effort) {
    constexpr std::size_t kMostSuspects = 8;
    if (suspects_ && dead_ends_->knows_every_yard()) return true;
    if (!dead_ends_ || !dead_ends_->knows_every_yard()) dead_ends_.emplace(game_, effort);
    suspects_ = dead_ends_->find(game_.start(), kMostSuspects, 4 * effort);
    return !suspects_ || !suspects_->empty();
  }

  std::optional<ZonePlan> try_dead_ends(Work effort) {
    const std::vector<DeadEnd> anywhere{{game_.start().at.front(), ZoneSet{graph_}, every_key_}};
    const std::vector<DeadEnd>& ends = suspects_ ? *suspects_ : anywhere;
    std::optional<ZonePlan> plan;
    constexpr Work kLeastForATry = 1 << 15;
    const std::size_t most = tries_ + 1 + (effort / kLeastForATry);
    for (const Work until = work() + effort; !plan && work() < until && tries_ < most;) {
      plan = play_badly(game_, win_, ends[tries_++ % ends.size()], random_);
    }
    return plan;
  }

  /// True if no dead end follows the state. While that is seldom so, it is seldom asked.
  bool is_safe(const GameState& state) {
    if (!suspects_ || work() < next_question_) return false;
    const Work before = work();
    const auto found = dead_ends_->find(state, 1, game_.patience * kWorkForAState);
    const bool is_proved = found && found->empty();
    next_question_ = is_proved ? 0 : work() + ((work() - before) / 2);
    return is_proved;
  }

  /// If the state is lost, it is the last node. If it may lead to one that is, it joins the queue.
  bool is_lost_after(std::size_t parent, ZoneMove move, GameState state) {
    const bool trap_ahead = std::ranges::any_of(
        state.at, [&](std::int32_t zone) { return traps_.approaches.contains(zone); });
    FreeAreas& areas = trap_ahead ? exit_minding_areas_ : areas_;
    areas.settle(state, trap_ahead ? sure_keys_ : every_key_);
    if (game_.is_over(state)) return false;
    const auto [code, is_new] = seen_.insert(areas.code(state));
    if (!is_new) return false;
    lease_.grow(entry_memory(*code));

    const bool is_lost = !win_.is_possible(state);
    if (!is_lost && !trap_ahead && supply_.never_runs_out(state)) return false;
    queue_.emplace(-keys_at_hand(state, areas),
                   (graph_.only_opens() ? 1 : -1) * std::ssize(nodes_));
    nodes_.push_back({std::move(state), parent, move, distinct_moves(areas)});
    lease_.grow(2 * (nodes_.back().state.memory() + bytes_of(nodes_.back().moves)));
    return is_lost;
  }

  std::int64_t keys_at_hand(const GameState& state, const FreeAreas& areas) const {
    return std::reduce(state.held.begin(), state.held.end()) +
           std::ranges::count_if(areas.choices(), [&](const FreeAreas::Choice& choice) {
             return graph_[choice.move.zone].kind == ZoneKind::key;
           });
  }

  std::vector<ZoneMove> distinct_moves(const FreeAreas& areas) const {
    std::vector<ZoneMove> moves;
    std::set<std::array<std::int32_t, 3>> idle_sorts;
    for (const auto& [move, is_idle] : areas.choices()) {
      const Zone& zone = graph_[move.zone];
      if (!is_idle || idle_sorts.insert({move.agent, zone.name, zone.lock.price()}).second) {
        moves.push_back(move);
      }
    }
    return moves;
  }

  ZonePlan plan_to(std::size_t last) const {
    ZonePlan plan;
    for (std::size_t at = last; at != kNoParent; at = nodes_[at].parent) {
      plan.push_back({nodes_[at].move, nodes_[at].state.used});
    }
    std::ranges::reverse(plan);
    return plan;
  }

  const ZoneGraph& graph_;
  WinSearch& win_;
  Traps traps_;
  ZoneSet every_key_;
  ZoneSet sure_keys_;
  Game game_;
  Game exit_minding_;
  FreeAreas areas_;
  FreeAreas exit_minding_areas_;
  KeySupply supply_;
  std::deque<Node> nodes_;
  /// The fewest keys at hand first; among equals, the newest node or, where moves can be undone
  /// and a plan would wander, the oldest.
  std::priority_queue<std::pair<std::int64_t, std::ptrdiff_t>> queue_;
  std::unordered_set<StateCode> seen_;
  Budget::Lease lease_;
  std::optional<DeadEnds> dead_ends_;
  std::optional<std::vector<DeadEnd>> suspects_;
  std::size_t tries_ = 0;
  std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): a report must be repeatable
  Work next_question_ = 0;
};

}  // namespace

std::optional<ZonePlan> find_losing_plan(const Game& game, WinSearch& win) {
  if (game.graph().is_reversible()) return std::nullopt;
  if (win.found_it_hard()) {
    if (auto plan = find_last_slip(game, win, win.plan_of_path(), 4 * game.budget().work()))
      return plan;
  }
  return SoftlockSearch{game, win}.run();
}

}  // namespace leewave::detail
