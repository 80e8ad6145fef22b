// Can a player who plays well get there?
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "level/zones/best_case.hpp"
#include "level/zones/door_bound.hpp"
#include "level/zones/free_areas.hpp"
#include "level/zones/game.hpp"
#include "level/zones/key_costs.hpp"
#include "level/zones/plan.hpp"

namespace leewave::detail {

/// A depth-first search over FreeAreas, which remembers its answers. It picks up all keys that are
/// in range and cannot hurt.
///
/// A question that it does not answer at once gets turns of growing length. In each, it looks for a
/// way with only a few planned runs of pushes; then for a proof that there is none even in a
/// simpler game, such as one with a single yard; and then tries every push.
class WinSearch {
 public:
  WinSearch(Game game, Aim aim);
  WinSearch(const WinSearch&) = delete;
  WinSearch& operator=(const WinSearch&) = delete;

  bool is_possible(const GameState& from);
  /// `maybe` if no turn that begins within `effort` tells.
  Truth is_possible_within(const GameState& from, Work effort);
  /// True unless the BestCase or the KeyCosts rule the aim out, so true whenever the aim is
  /// possible.
  bool is_in_sight(const GameState& state);
  /// A way to the aim. Only for a search that has not been asked before.
  std::optional<ZonePlan> find_plan(const GameState& from);
  /// The same, but that it may miss a way that is hard to find.
  std::optional<ZonePlan> guess_plan(const GameState& from);

  /// The way that the last search found, if it was the first to be asked and had to search.
  ZonePlan plan_of_path() const;
  /// True if the last question took more than a first look.
  bool found_it_hard() const { return door_bound_.has_value(); }
  /// Lets searches end at a zone from which the aim is known to be possible, whatever is held.
  void accept(std::int32_t zone) { ends_.insert(zone); }

  /// Zones that the searches so far have shown can be entered.
  const ZoneSet& entered() const { return entered_; }

 private:
  enum class Pushes : std::uint8_t { planned, all };

  struct Answer {
    bool is_possible = false;
    /// The search that last met the state. Only some prove that what they leave is not possible.
    std::uint32_t search = 0;
  };

  /// A state on the search's path.
  struct Fork {
    GameState state;
    /// The one that led here.
    ZoneMove move;
    /// Those not yet tried, the most promising last.
    std::vector<ZoneMove> moves;
    Answer* answer = nullptr;
    /// True if it has pushes for which no runs are planned yet.
    bool may_push = false;
    std::vector<std::vector<ZoneMove>> runs;

    void drop_moves() {
      moves.clear();
      may_push = false;
      runs.clear();
    }
  };

  bool decide(const GameState& from);
  bool search_widely(const GameState& from, std::size_t width);
  bool follow(const GameState& from, std::vector<ZoneMove> moves);
  bool has_hope(const GameState& state);
  bool is_ruled_out(const GameState& from, std::size_t states);
  Truth search(const GameState& from, Pushes pushes, std::size_t states);
  Truth conclude(bool found);
  bool step_on(std::size_t states);
  void note_entered();
  void drop_outdone_forks(const GameState& state);
  bool is_no_worse(const GameState& before, const GameState& after) const;
  bool visit(GameState state, ZoneMove move);
  std::optional<ZoneMove> finishing_move(const GameState& state) const;
  bool loses_nothing(const GameState& before, const GameState& after, ZoneMove move);
  std::vector<ZoneMove> useful_moves(const GameState& state);
  void trace_back_from_prizes(const GameState& state, const ZoneFlood& range);

  Game game_;
  Aim aim_;
  ZoneSet ends_;  // the aim's zones, and those accepted for them
  ZoneSet every_key_;
  ZoneSet entered_;
  FreeAreas areas_;
  BestCase best_case_;
  KeyCosts key_costs_;
  const ZoneSet* in_sight_ = nullptr;  // as of the last call of is_in_sight
  ZoneFlood useful_;
  std::vector<std::int32_t> ranks_;  // of each zone of `useful_`
  std::vector<Fork> path_;
  ZoneMove last_move_;
  std::unordered_map<StateCode, Answer> answers_;
  std::vector<bool> is_proof_{false};  // of each search
  Pushes pushes_ = Pushes::all;
  bool skipped_pushes_ = false;
  std::optional<DoorBound> door_bound_;  // for a question that has proved hard
  std::unique_ptr<WinSearch> with_lasting_keys_;
  std::unique_ptr<WinSearch> with_same_keys_;
  Budget::Lease lease_;
};

/// True if the goal can be met from `from`.
bool can_win(const Game& game, const GameState& from);

/// Calls `found` for each of `zones` that no play from `from` enters. Those of `entered`
/// are known not to be among them.
void find_unreachable(const Game& game, const GameState& from, std::span<const std::int32_t> zones,
                      ZoneSet entered, const std::function<void(std::int32_t)>& found);

}  // namespace leewave::detail
