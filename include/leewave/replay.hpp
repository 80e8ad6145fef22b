// Plays a route from anywhere through a level, and says what comes of it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/change.hpp"
#include "leewave/level.hpp"
#include "leewave/route.hpp"
#include "leewave/violation.hpp"

namespace leewave {

struct ReplayOptions {
  /// In place of the level's own, each by itself.
  MovementOptions movement;
  /// In place of the level's own goal.
  std::optional<Goal> goal;
};

enum class ReplayStatus : std::uint8_t {
  /// Every step is legal, and the last one meets the goal.
  won,
  /// Every step is legal, but the goal is not met.
  unfinished,
  illegal,
};
constexpr auto names_of(ReplayStatus /*any*/) { return name_list("won", "unfinished", "illegal"); }

struct Replay {
  ReplayStatus status = ReplayStatus::unfinished;
  Violation violation = Violation::none;
  /// The steps that were played. After an illegal one nothing is, so its index is `steps.size()`.
  std::vector<Step> steps;
  /// Of those steps.
  double cost = 0;
  /// The name of each key that they pick up, in that order.
  std::vector<std::string> keys;
  /// Where they leave each agent.
  std::vector<Cell> positions;
  /// The outcome in a sentence, in which steps count from 1: "step 3, from 0,2 to 1,2, runs into
  /// a wall".
  std::string message;
  /// What those steps do to gates, fragile floor and blocks, in order.
  std::vector<Change> changes;

  /// True if the route is legal and wins.
  explicit operator bool() const { return status == ReplayStatus::won; }

  friend bool operator==(const Replay&, const Replay&) = default;
};

/// An illegal step is an answer. Throws as Level::require_playable does.
Replay replay(const Level& level, std::span<const Step> steps, const ReplayOptions& options = {});

/// The same for moves written as text, in any letter case. Spaces and commas are passed over.
///
///   RRDD  EESS  >>vv  right right down down    straight steps
///   3R2D  R3D2                                 counts lead, unless the text ends with one
///   (UR)  (NE)  up_right                       a diagonal
///   *     (4,7)                                through the link or portal; to that cell
///   1:RD                                       agent 1 moves from here on; at first, agent 0 does
///
/// Throws Error, naming the character, for any other text.
Replay replay(const Level& level, std::string_view moves, const ReplayOptions& options = {});

/// Steps in that form. Throws Error for an agent or a cell that the level does not have.
std::string to_moves(const Level& level, std::span<const Step> steps);

}  // namespace leewave
