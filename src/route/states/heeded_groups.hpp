// Which counters a search for a route heeds, and why.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "level/rules/play.hpp"
#include "route/states/step_network.hpp"

namespace leewave::detail {

/// Counters are heeded in groups that make sense by themselves: the keys of a name with their
/// count and their doors, a flag, a fragile cell, or the blocks of a yard. Each key that the goal
/// needs is heeded from the first.
class HeededGroups {
 public:
  /// `cells` must outlive this.
  explicit HeededGroups(const LevelGraph& cells);

  const Heeded& all() const { return all_; }
  /// False if `steps` are a win. Otherwise heeds more, of what makes them none.
  bool learn_from(std::span<const Step> steps);
  /// Sets of groups that each have about `layers` layers, at the most.
  std::vector<Heeded> pack(double layers) const;

 private:
  struct Group {
    std::vector<Counter> counters;
    double layers = 2;
  };

  void add(Group group);
  void heed(Counter counter);
  void heed_name(std::int32_t name);
  void heed_yard(std::int32_t yard);
  void heed(const Condition& condition);
  void heed_obstacles(Play& play, std::span<const Step> steps);

  const LevelGraph& cells_;
  const Rules& rules_;
  const Level& level_;
  Heeded all_;
  std::vector<Group> groups_;
};

}  // namespace leewave::detail
