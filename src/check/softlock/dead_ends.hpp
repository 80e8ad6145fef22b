// A proof that a player cannot get stuck, which does not play the level in every order.
#pragma once

#include <optional>
#include <vector>

#include "check/softlock/ending.hpp"
#include "check/softlock/key_supply.hpp"

namespace leewave::detail {

/// Where a game may end without a win.
struct DeadEnd {
  std::int32_t zone = 0;
  /// The zones that are never entered on the way there, and the keys that are sure to be taken.
  ZoneSet barred;
  ZoneSet keys;
};

/// It asks how the game could end, and not how it is played. For each node at which the player may
/// first enter the area of an Ending, it makes the ending's choices until one of these refutes it:
///
/// - the area holds a win;
/// - no way leads to that node past what is barred, and around the area;
/// - the area has more keys than its doors can take, and so a closed door would open.
///
/// If all are refuted, the level has no softlock. An ending that is left may still be one that no
/// order of play brings about. For one agent.
class DeadEnds {
 public:
  /// `effort` bounds what is spent on each yard.
  DeadEnds(const Game& game, Work effort);
  DeadEnds(const DeadEnds&) = delete;
  DeadEnds& operator=(const DeadEnds&) = delete;

  /// False if more effort might tell more.
  bool knows_every_yard() const;
  /// Up to `most` that may follow `origin`; none is a proof. Nothing if `effort` does not suffice.
  std::optional<std::vector<DeadEnd>> find(const GameState& origin, std::size_t most, Work effort);

 private:
  bool grow(Ending& ending) const;
  std::optional<IndexSet> find_way_in(const Ending& ending) const;
  bool has_keys_to_spare(const Ending& ending, const IndexSet& way_in);
  bool has_keys_to_spare(const Ending& ending, const ZoneSet& passed, const ZoneSet& gained,
                         bool from_entry);
  std::int32_t floor_broken_on(const IndexSet& way_in) const;
  ZoneSet find_exposed() const;
  bool is_refuted(Ending& ending, bool is_first);
  std::optional<DeadEnd> find_ending(Ending ending, Work until);

  Game game_;  // its barred zones are those of the ending at hand
  Game open_game_;
  Ending::Setting setting_;
  BestCase best_case_;
  std::optional<KeySupply> supply_;
  const GameState* origin_ = nullptr;
  std::int32_t first_ = 0;  // the origin's node
  std::int32_t entry_ = 0;  // the first node of the area that the player is at
  ZoneSet in_sight_;        // with the barred zones of the ending at hand
};

}  // namespace leewave::detail
