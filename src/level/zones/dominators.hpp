// The zones that every way to another zone passes. This is the semi-NCA algorithm of Georgiadis,
// Tarjan and Werneck, "Finding dominators in practice" (2006).
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// Ways follow the links, as if every door were open.
class Dominators {
 public:
  /// `game` must outlive this.
  explicit Dominators(const Game& game);

  /// Looks at the ways that begin in one of `starts` and leave none of `dead_ends`.
  void find(std::span<const std::int32_t> starts, const ZoneSet& dead_ends);

  bool is_reached(std::int32_t zone) const { return number_of_[zone] != kRoot; }
  /// The last other zone that every way to a reached zone passes; kNone if there is none.
  std::int32_t before(std::int32_t zone) const {
    return visits_[visits_[number_of_[zone]].dominator].zone;
  }
  /// The last zone that every way to any of `zones` passes or ends in; kNone if there is none.
  std::int32_t shared_by(std::span<const std::int32_t> zones) const;

 private:
  /// Visits are numbered in depth-first order. The first stands for all the starts at once.
  static constexpr std::int32_t kRoot = 0;

  struct Visit {
    std::int32_t zone = kNone;
    /// At first, the visit's parent.
    std::int32_t dominator = kRoot;
    /// The earliest visit from which a way leads here through later ones alone.
    std::int32_t semi = kRoot;
    /// The least `semi` from this visit up to, but without, that ancestor.
    std::int32_t ancestor = kRoot;
    std::int32_t least_semi = kRoot;
  };

  void number_visits(std::span<const std::int32_t> starts, const ZoneSet& dead_ends);
  std::int32_t least_semi(std::int32_t from, std::int32_t after);

  const Game& game_;
  std::vector<std::int32_t> number_of_;  // of each zone; kRoot if it is not reached
  std::vector<Visit> visits_;
  std::vector<std::pair<std::int32_t, std::int32_t>> stack_;  // a zone, and the visit before it
};

}  // namespace leewave::detail
