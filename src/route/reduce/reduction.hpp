// Takes out of a network the nodes, doors and choices that cannot change the best route's cost.
#pragma once

#include <cstdint>
#include <vector>

#include "level/budget.hpp"
#include "route/network/network.hpp"
#include "route/reduce/landmarks.hpp"
#include "route/techniques.hpp"

namespace leewave::detail {

/// An agent takes an edge.
struct Leg {
  std::int32_t agent = 0;
  std::int32_t edge = 0;
};

/// The network stays as it is, and this says what has become of each of its nodes.
class Reduction {
 public:
  struct Site {
    /// As in Node, but with the branches that were folded into this one.
    double finish = kInfinity;
    std::int32_t door = kNone;
    /// A list, through `next_here`, of the keys that a visit picks up.
    std::int32_t keys = kNone;
    /// Agents that may meet share a team, which is named by the first of them.
    std::int32_t team = kNone;
    /// How many edges lead here from nodes that remain, and from here to them.
    std::int32_t edges_in = 0;
    std::int32_t edges_out = 0;
    bool remains = false;
    bool is_start = false;
    /// Every route that meets the goal comes here for a key.
    bool is_required = false;

    // How the branches hang together: each lists those folded into it, in the order of folding.
    std::int32_t first_branch = kNone;
    std::int32_t last_branch = kNone;
    std::int32_t next_branch = kNone;
    /// The branch that `finish` leads into.
    std::int32_t ending = kNone;
    /// The edges that lead into this branch and back.
    std::int32_t down = kNone;
    std::int32_t up = kNone;
    /// The branch's keys open nothing, so a route that ends in it leaves them for last.
    bool can_wait = false;
  };

  Reduction(const Network& network, const Techniques& techniques, Budget& budget);

  /// False if the goal is out of reach even for a player who never spends a key or is trapped.
  bool may_be_solvable() const { return may_be_solvable_; }
  const Network& network() const { return network_; }
  const Landmarks& landmarks() const { return landmarks_; }
  const Site& site(std::int32_t node) const { return sites_[node]; }
  /// The node whose visit picks up the key.
  std::int32_t home(std::int32_t key) const { return keys_[key].home; }
  /// What the walks through folded branches add to every route.
  double fixed_cost() const { return fixed_cost_; }

  /// True if a door or a guard that remains asks for keys of this name.
  bool is_asked_for(std::int32_t name) const { return names_[name].uses > 0; }
  /// True if one asks for a key at the node.
  bool opens_something(std::int32_t node) const;
  /// True if the agent is the only one of its team.
  bool is_alone(std::int32_t agent) const {
    return team_sizes_[sites_[network_.starts[agent]].team] == 1;
  }
  /// True if another required node comes after this one; with `same_team`, one of its own team.
  bool precedes_required(std::int32_t node, bool same_team) const;

  /// Puts the folded branches back into a route through the nodes that remain, at the end of which
  /// the agents in `finishers` pay their nodes' `finish`.
  std::vector<Leg> unfold(const std::vector<Leg>& legs,
                          const std::vector<std::int32_t>& finishers) const;

 private:
  struct KeyEntry {
    std::int32_t home = kNone;
    std::int32_t next_here = kNone;
    std::int32_t next_of_name = kNone;
  };
  struct NameEntry {
    std::int32_t uses = 0;
    std::int32_t first_key = kNone;
    bool guards = false;
  };

  void take_stock();
  void find_required();
  void find_teams();
  bool drop_door(std::int32_t node);
  std::int32_t fold_leaf(std::int32_t node);
  bool may_fold(std::int32_t node, std::int32_t parent, double down) const;
  void move_keys(std::int32_t node, std::int32_t parent);

  const Network& network_;
  Landmarks landmarks_;
  std::vector<Site> sites_;
  std::vector<KeyEntry> keys_;
  std::vector<NameEntry> names_;
  std::vector<std::int32_t> team_sizes_;
  /// The branches of the starts, in one list, since one agent's may open a door in another's.
  std::vector<std::int32_t> first_branches_;
  double fixed_cost_ = 0;
  bool may_be_solvable_ = true;
};

}  // namespace leewave::detail
