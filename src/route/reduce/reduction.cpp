#include "route/reduce/reduction.hpp"

#include <algorithm>
#include <numeric>

namespace leewave::detail {

Reduction::Reduction(const Network& network, const Techniques& techniques, Budget& budget)
    : network_{network},
      landmarks_{network, budget},
      sites_(network.size()),
      keys_(network.keys.size()),
      names_(network.names) {
  take_stock();
  find_required();
  if (!may_be_solvable_ || budget.stop() != Stop::none) return;
  find_teams();

  // Dropping a door lets its branch fold, and folding a key inwards puts more doors behind it.
  for (bool changed = true; changed && !budget.spent(sites_.size());) {
    changed = false;
    for (std::int32_t first = 0; first < network.size(); ++first) {
      for (std::int32_t node = first; node != kNone && sites_[node].remains;) {
        if (techniques.drop_doors_behind_their_keys.serves(network_.properties) && drop_door(node))
          changed = true;
        node = techniques.fold_branches.serves(network_.properties) ? fold_leaf(node) : kNone;
        changed = changed || node != kNone;
      }
    }
  }
}

void Reduction::take_stock() {
  for (std::int32_t node = 0; node < network_.size(); ++node) {
    Site& site = sites_[node];
    site.remains = landmarks_.reached(node);
    site.finish = network_.nodes[node].finish;
    site.door = network_.nodes[node].door;
    if (!site.remains) continue;
    if (site.door != kNone) ++names_[network_.doors[site.door].name].uses;
    for (const Edge& edge : network_.edges_from(node)) {
      if (!landmarks_.reached(edge.to)) continue;
      ++site.edges_out;
      ++sites_[edge.to].edges_in;
      if (!edge.is_guarded()) continue;
      for (const std::int32_t door : edge.guards) {
        if (door == kNone) continue;
        NameEntry& name = names_[network_.doors[door].name];
        ++name.uses;
        name.guards = true;
      }
    }
  }
  for (const std::int32_t start : network_.starts) sites_[start].is_start = true;
  for (std::int32_t key = 0; key < std::ssize(keys_); ++key) {
    const auto [node, name] = network_.keys[key];
    keys_[key] = {node, sites_[node].keys, names_[name].first_key};
    sites_[node].keys = key;
    names_[name].first_key = key;
  }
}

void Reduction::find_required() {
  std::vector<std::int32_t> exits;
  if (needs_exit(network_.goal)) {
    for (std::int32_t node = 0; node < network_.size(); ++node) {
      if (sites_[node].remains && sites_[node].finish < kInfinity) exits.push_back(node);
    }
    may_be_solvable_ = !exits.empty();
  }
  for (const Network::Key& key : network_.keys) {
    const auto comes_after = [&](std::int32_t exit) { return landmarks_.precedes(key.node, exit); };
    Site& site = sites_[key.node];
    site.is_required = needs_keys(network_.goal) || std::ranges::all_of(exits, comes_after);
    if (site.is_required && !site.remains) may_be_solvable_ = false;
  }
}

void Reduction::find_teams() {
  const std::vector<std::int32_t>& starts = network_.starts;
  team_sizes_.assign(starts.size(), 0);
  // Only one agent needs to reach an exit, so such a goal ties all of them together.
  if (starts.size() == 1 || needs_exit(network_.goal)) {
    for (Site& site : sites_) site.team = 0;
    team_sizes_[0] = static_cast<std::int32_t>(starts.size());
    return;
  }
  std::vector<std::int32_t> leader(sites_.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](std::int32_t node) {
    while (leader[node] != node) node = leader[node] = leader[leader[node]];
    return node;
  };
  for (const Edge& edge : network_.edges) {
    if (network_.is_two_way() && edge.from < edge.to) continue;
    if (sites_[edge.from].remains && sites_[edge.to].remains) {
      const std::int32_t joined = find(edge.to);
      leader[find(edge.from)] = joined;
    }
  }
  for (std::int32_t agent = 0; agent < std::ssize(starts); ++agent) {
    std::int32_t& team = sites_[find(starts[agent])].team;
    if (team == kNone) team = agent;
    ++team_sizes_[team];
  }
  for (std::int32_t node = 0; node < network_.size(); ++node) {
    sites_[node].team = sites_[find(node)].team;
  }
}

bool Reduction::opens_something(std::int32_t node) const {
  for (std::int32_t key = sites_[node].keys; key != kNone; key = keys_[key].next_here) {
    if (is_asked_for(network_.keys[key].name)) return true;
  }
  return false;
}

bool Reduction::precedes_required(std::int32_t node, bool same_team) const {
  if (!landmarks_.are_tracked()) return false;
  return std::ranges::any_of(keys_, [&](const KeyEntry& key) {
    return landmarks_.precedes(node, key.home) && key.home != node &&
           sites_[key.home].is_required &&
           (!same_team || sites_[key.home].team == sites_[node].team);
  });
}

// A door behind its own keys is floor: every route that walks up to it has visited enough keys of
// its name by then. Keys that are spent might be gone again, so their doors stay.
bool Reduction::drop_door(std::int32_t node) {
  Site& site = sites_[node];
  if (site.door == kNone) return false;
  const Lock& door = network_.doors[site.door];
  if (door.spends || !landmarks_.are_tracked()) return false;
  std::int32_t held = 0;
  for (std::int32_t key = names_[door.name].first_key; key != kNone;
       key = keys_[key].next_of_name) {
    const std::int32_t home = keys_[key].home;
    if (sites_[home].is_start || landmarks_.precedes_arrival(home, node)) ++held;
  }
  if (held < door.count) return false;
  site.door = kNone;
  --names_[door.name].uses;
  return true;
}

// A leaf is a node with one edge in and one out, both unguarded and shared with one parent.
//
// A leaf with no key is worth a visit only to end the route there, which the parent's `finish` can
// stand for; behind a door, only if that is no dearer than ending at the parent.
//
// A required leaf with no door is visited by way of its parent. If the visit returns, it costs the
// same whenever it is made, and keys never hurt, so it may as well be made at the first visit to
// the parent: the keys move there, and the cost is fixed. What is left is a visit that ends the
// route:
//  - If the keys open nothing, it makes no difference when they are picked up. The parent's
//    `finish` offers that ending, less the way back that was charged for it.
//  - Otherwise the leaf folds only if no route can end with its first visit there.
// Two agents could both claim one ending, so the agent must be alone in its team.
bool Reduction::may_fold(std::int32_t node, std::int32_t parent, double down) const {
  const Site& site = sites_[node];
  if (site.keys == kNone || (!site.is_required && !opens_something(node))) {
    // Entering a consumable door may be worthwhile just to cut its corner afterwards.
    return site.door == kNone || (!names_[network_.doors[site.door].name].guards &&
                                  site.finish + down >= sites_[parent].finish);
  }
  if (!site.is_required || site.door != kNone || team_sizes_[site.team] > 1) return false;
  return site.finish == kInfinity || !opens_something(node) || precedes_required(node, true);
}

/// Returns the parent if the node is a leaf and has been folded into it, else kNone.
std::int32_t Reduction::fold_leaf(std::int32_t node) {
  Site& leaf = sites_[node];
  if (leaf.edges_in != 1 || leaf.edges_out != 1 || leaf.is_start) return kNone;
  const auto exits = network_.edges_from(node);
  const Edge& up =
      *std::ranges::find_if(exits, [&](const Edge& e) { return sites_[e.to].remains; });
  const auto entrances = network_.edges_from(up.to);
  const auto down = std::ranges::find(entrances, node, &Edge::to);
  if (down == entrances.end() || down->is_guarded() || up.is_guarded()) return kNone;
  if (!may_fold(node, up.to, down->cost)) return kNone;

  Site& parent = sites_[up.to];
  leaf.remains = false;
  leaf.down = network_.index_of(*down);
  leaf.up = network_.index_of(up);
  --parent.edges_in;
  --parent.edges_out;
  if (leaf.door != kNone) --names_[network_.doors[leaf.door].name].uses;
  if (leaf.is_required) {
    leaf.can_wait = !opens_something(node);
    fixed_cost_ += down->cost + up.cost;
    move_keys(node, up.to);
  }
  const double finish = leaf.finish + (leaf.can_wait ? -up.cost : down->cost);
  if (finish < parent.finish) {
    parent.finish = finish;
    parent.ending = node;
  }
  return up.to;
}

void Reduction::move_keys(std::int32_t node, std::int32_t parent) {
  Site& site = sites_[parent];
  site.is_required = true;
  if (site.is_start) {
    first_branches_.push_back(node);
  } else {
    (site.last_branch == kNone ? site.first_branch : sites_[site.last_branch].next_branch) = node;
    site.last_branch = node;
  }
  for (std::int32_t key = sites_[node].keys; key != kNone;) {
    const std::int32_t next = keys_[key].next_here;
    keys_[key].home = parent;
    keys_[key].next_here = site.keys;
    site.keys = key;
    key = next;
  }
}

}  // namespace leewave::detail
