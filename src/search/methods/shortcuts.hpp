// What links can save on the way to the goals, so that a search heads for those that help.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "search/methods/units.hpp"

namespace leewave::detail {

template <class Label>
class Shortcuts {
 public:
  /// Adds them to `estimate`, in the order of their `rest`, until the next call. With `reverse`,
  /// links are taken backwards.
  void add_to(Estimate<Label>& estimate, const Terrain& terrain, bool reverse) {
    list_.clear();
    if (terrain.links.are_few()) {
      list_each(estimate, terrain, reverse);
    } else {
      const Links& links = terrain.links;
      const Label rest = (estimate.straight * static_cast<Label>(links.shortest())) +
                         estimate.over(links.bounds(Links::far_side(reverse)).gap(estimate.goals));
      list_.push_back({links.bounds(Links::near_side(reverse)), rest});
    }
    for (Shortcut<Label>& shortcut : list_) {
      const double steps = static_cast<double>(shortcut.rest) / estimate.straight;
      shortcut.rest_in_steps = static_cast<std::int32_t>(std::min<double>(steps, kMaxCells));
    }
    estimate.shortcuts = list_;
  }

 private:
  struct Waiting {
    Shortcut<Label> shortcut;
    Label cost;
  };

  /// Dijkstra's algorithm back from the goals, among the links on a grid without walls. A link that
  /// saves nothing at its own entrance saves nothing anywhere.
  void list_each(const Estimate<Label>& estimate, const Terrain& terrain, bool reverse) {
    waiting_.clear();
    for (auto [from, to, length] : terrain.links.each()) {
      if (reverse) std::swap(from, to);
      const Label cost = estimate.straight * static_cast<Label>(length);
      if (cost >= estimate.over(Box{from, from}.gap({to, to}))) continue;
      if (!terrain.open.test(from) || !terrain.open.test(to)) continue;
      waiting_.push_back({{{from, from}, cost + estimate.on_foot(to), to}, cost});
    }
    while (!waiting_.empty()) {
      const auto best = std::ranges::min_element(
          waiting_, {}, [](const Waiting& link) { return link.shortcut.rest; });
      const Shortcut<Label> next = std::exchange(*best, waiting_.back()).shortcut;
      waiting_.pop_back();
      if (next.rest >= estimate.on_foot(next.entrance.first)) continue;
      list_.push_back(next);
      for (auto& [shortcut, cost] : waiting_) {
        shortcut.rest = std::min(shortcut.rest, cost + estimate.by(next, shortcut.exit));
      }
    }
  }

  std::vector<Shortcut<Label>> list_;
  std::vector<Waiting> waiting_;
};

}  // namespace leewave::detail
