// What a route must have visited before it can reach each node.
#pragma once

#include <cstdint>
#include <vector>

#include "level/budget.hpp"
#include "route/bit_rows.hpp"
#include "route/network/network.hpp"

namespace leewave::detail {

/// The greatest sets that obey these rules, each of which holds for every route: a node comes after
/// whatever all the edges into it come after; an edge comes after its start; a door or a guard
/// comes after whatever all keys of its name come after, and after each of them if it needs them
/// all.
///
/// It supposes that keys are never spent, and that an agent can return to any node it has been at.
/// That only adds routes, so what it finds is true under every rule. Without consumable keys and
/// one-way cells it adds none that matter, so `reached` is then exact.
class Landmarks {
 public:
  Landmarks(const Network& network, Budget& budget);

  /// False if no route reaches the node.
  bool reached(std::int32_t node) const { return reached_[node] != 0; }
  /// False for a network of many thousands of nodes, on which no landmarks are known.
  bool are_tracked() const { return tracked_; }
  /// True if every route visits `landmark` no later than it first visits the reached `node`.
  bool precedes(std::int32_t landmark, std::int32_t node) const {
    return tracked_ && has_bit(visited_[node], landmark);
  }
  /// The same for walking up to the reached `node`, whether or not a door there would open.
  bool precedes_arrival(std::int32_t landmark, std::int32_t node) const {
    return tracked_ && has_bit(arrived_[node], landmark);
  }

 private:
  class Finder;

  bool tracked_;
  std::vector<std::uint8_t> reached_;
  BitRows arrived_;
  BitRows visited_;
};

}  // namespace leewave::detail
