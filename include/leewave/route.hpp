// The answer to "in which order do I fetch the keys?", and the limits of the search for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/cell.hpp"
#include "leewave/names.hpp"

namespace leewave {

/// One move: an agent enters a cell. Agents count from zero, in the reading order of their starts.
struct Step {
  std::int32_t agent = 0;
  Cell cell;

  friend constexpr bool operator==(const Step&, const Step&) = default;
};

/// When a search through a level gives up and returns what it has. A limit never throws.
struct Limits {
  /// For each level. Infinity means no limit.
  double seconds = 60;
  /// The bytes that the search may hold, beside the level and a few words for each of its cells.
  std::size_t memory = std::size_t{1} << 30;
  /// Asked about every 20 ms, on the thread that searches. True ends the search, as a limit does;
  /// what it throws is passed on.
  std::function<bool()> cancelled;

  /// Throws Error, naming the limit, unless both are above zero.
  void validate() const;
};

/// Which limit ended a search.
enum class Stop : std::uint8_t { none, time, memory, cancelled };
constexpr auto names_of(Stop /*any*/) { return name_list("none", "time", "memory", "cancelled"); }

enum class RouteStatus : std::uint8_t {
  /// No route is cheaper.
  optimal,
  /// No route exists.
  unsolvable,
  /// A limit ended the search. The route meets the goal, but is not proved to be the cheapest.
  feasible,
  /// A limit ended the search before it found any route.
  unknown,
};
constexpr auto names_of(RouteStatus /*any*/) {
  return name_list("optimal", "unsolvable", "feasible", "unknown");
}

/// Where and when a key is picked up.
struct Pickup {
  /// The index, among the route's steps, of the one that enters the key's cell.
  std::size_t step = 0;
  std::int32_t agent = 0;
  Cell cell;

  friend constexpr bool operator==(const Pickup&, const Pickup&) = default;
};

struct Route {
  RouteStatus status = RouteStatus::unknown;
  /// The sum of all steps. Infinity when there is no route.
  double cost = std::numeric_limits<double>::infinity();
  /// No route costs less. Equal to `cost` if the status is `optimal` or `unsolvable`.
  double lower_bound = 0;
  /// One for each move; the starts are not listed.
  std::vector<Step> steps;
  /// The name of each key that the steps pick up, in that order.
  std::vector<std::string> keys;
  /// One for each of `keys`.
  std::vector<Pickup> pickups;
  /// `none` unless the status is `feasible` or `unknown`.
  Stop stopped_by = Stop::none;

  /// True if the steps meet the goal.
  explicit operator bool() const {
    return status == RouteStatus::optimal || status == RouteStatus::feasible;
  }

  friend bool operator==(const Route&, const Route&) = default;
};

/// How far a long search has come.
struct Progress {
  double seconds = 0;
  /// Of the best route so far; infinity before the first.
  double cost = std::numeric_limits<double>::infinity();
  double lower_bound = 0;
  /// How many states the search has stored.
  std::size_t states = 0;
};

/// Called about ten times a second, on the thread that searches, and never by a search that ends
/// sooner. What it throws is passed on.
using ProgressCallback = std::function<void(const Progress&)>;

}  // namespace leewave
