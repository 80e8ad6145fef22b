// Can a level be won, and can a player get stuck in it?
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/level.hpp"
#include "leewave/parallel.hpp"
#include "leewave/route.hpp"

namespace leewave {

struct CheckOptions {
  /// In place of the level's own, each by itself.
  MovementOptions movement;
  /// In place of the level's own goal.
  std::optional<Goal> goal;
  /// Also fail a level with a key, a door or an exit that can never be reached.
  bool strict = false;
  Limits limits;
  /// Pass a level that can be won, without looking for a way to lose it.
  bool allow_softlocks = false;
};

enum class CheckStatus : std::uint8_t {
  /// Proved: the level can be won from every state that a player can get into or, with
  /// `allow_softlocks`, from its start.
  passed,
  unsolvable,
  softlock,
  /// Only with `strict`: the level is sound, but something in it can never be reached.
  unreachable,
  /// A limit ended the check before it found a fault.
  unknown,
};
constexpr auto names_of(CheckStatus /*any*/) {
  return name_list("passed", "unsolvable", "softlock", "unreachable", "unknown");
}

/// Legal steps after which a solvable level can no longer be won.
struct Softlock {
  /// The last is the step that loses the game: before it, the goal can still be met.
  std::vector<Step> steps;
  /// What that step does, and why the goal is then out of reach.
  std::string reason;

  friend bool operator==(const Softlock&, const Softlock&) = default;
};

/// What opens up with the keys of all earlier stages, were none of them ever used up.
struct Stage {
  /// The doors that lead into it. The first stage has none.
  std::vector<Cell> doors;
  std::vector<Cell> keys;
  std::vector<Cell> exits;
  /// How many cells it adds.
  std::int64_t cells = 0;

  friend bool operator==(const Stage&, const Stage&) = default;
};

/// A door is given by its first cell, and cells are in reading order. If the check is not
/// complete, all that the report lists is still proved, but more may be true.
struct Report {
  CheckStatus status = CheckStatus::unknown;
  /// Empty if a limit ended the check before that was known.
  std::optional<bool> solvable;
  /// Why the level cannot be won: "key b at 4,7 lies behind lock B at 2,3".
  std::vector<std::string> reasons;
  std::optional<Softlock> softlock;

  /// What no play can enter.
  std::vector<Cell> unreachable_keys;
  std::vector<Cell> unreachable_doors;
  std::vector<Cell> unreachable_exits;
  /// Why, in a sentence for each of the first few.
  std::vector<std::string> warnings;

  /// The names without which the goal cannot be met, sorted. Empty unless the level is solvable.
  std::vector<std::string> required_keys;
  /// Doors that can be opened, but that some winning route does without.
  std::vector<Cell> bypassable_doors;
  /// The order of progress.
  std::vector<Stage> stages;

  /// False if a limit was hit.
  bool complete = false;
  Stop stopped_by = Stop::none;
  /// True if no softlock was looked for.
  bool allows_softlocks = false;

  /// True if the level passed, which an incomplete check never does.
  explicit operator bool() const { return status == CheckStatus::passed; }

  friend bool operator==(const Report&, const Report&) = default;
};

/// Its time follows the number of choices that cannot be undone, not the number of cells.
/// Throws as Level::require_playable does.
Report check(const Level& level, const CheckOptions& options = {});

/// The report on each level, on every core. The limits hold for each level by itself. To stop a
/// batch, use `batch.cancelled`, which also ends the checks under way. An Error names the level's
/// index.
std::vector<Report> check(std::span<const Level> levels, const CheckOptions& options = {},
                          const BatchOptions& batch = {});
/// The same, for levels that do not lie side by side in memory.
std::vector<Report> check(std::span<const Level* const> levels, const CheckOptions& options = {},
                          const BatchOptions& batch = {});

/// For each cell, row-major, the index of its stage in the level's report; -1 for a cell in none.
/// It takes no search. Throws as `check` does.
std::vector<std::int32_t> stage_map(const Level& level, const CheckOptions& options = {});

/// The report's verdict on one line: "solvable, no softlock", or the first fault and its cause.
std::string summarize(const Report& report);

/// The whole report on `level` as lines of text, each with its line end, the summary first.
std::string describe(const Level& level, const Report& report);

}  // namespace leewave
