// Puts the branches that a reduction folded back into a route.
#include "route/reduce/reduction.hpp"

namespace leewave::detail {

std::vector<Leg> Reduction::unfold(const std::vector<Leg>& legs,
                                   const std::vector<std::int32_t>& finishers) const {
  std::vector<std::int32_t> positions = network_.starts;
  for (const Leg& leg : legs) positions[leg.agent] = network_.edges[leg.edge].to;

  enum class Branch : std::uint8_t { due, waiting, done };
  std::vector<Branch> branches(sites_.size(), Branch::due);
  for (const std::int32_t agent : finishers) {
    for (std::int32_t at = sites_[positions[agent]].ending; at != kNone; at = sites_[at].ending) {
      if (sites_[at].can_wait) branches[at] = Branch::waiting;
    }
  }

  std::vector<Leg> out;
  out.reserve(legs.size() + (2 * sites_.size()));
  // Walks all the branches of `root` but those that wait, depth first, and returns to it.
  const auto walk_branches = [&](std::int32_t agent, std::int32_t root) {
    if (branches[root] == Branch::done) return;
    branches[root] = Branch::done;
    std::int32_t at = root;
    for (std::int32_t next = sites_[root].first_branch; next != kNone || at != root;) {
      if (next == kNone) {
        out.push_back({agent, sites_[at].up});
        next = sites_[at].next_branch;
        at = network_.edges[sites_[at].up].to;
      } else if (branches[next] == Branch::waiting) {
        next = sites_[next].next_branch;
      } else {
        out.push_back({agent, sites_[next].down});
        branches[next] = Branch::done;
        at = next;
        next = sites_[at].first_branch;
      }
    }
  };
  const auto take = [&](Leg leg) {
    out.push_back(leg);
    walk_branches(leg.agent, network_.edges[leg.edge].to);
  };

  for (const std::int32_t branch : first_branches_) {
    if (branches[branch] == Branch::waiting) continue;
    const Site& site = sites_[branch];
    take({site.team, site.down});
    out.push_back({site.team, site.up});
  }
  for (const Leg& leg : legs) take(leg);
  for (const std::int32_t agent : finishers) {
    for (std::int32_t at = sites_[positions[agent]].ending; at != kNone; at = sites_[at].ending) {
      take({agent, sites_[at].down});
    }
  }
  return out;
}

}  // namespace leewave::detail
