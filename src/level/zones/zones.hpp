// The level graph without its distances: what can be reached from where.
//
//   @..#.a.     ground -- lock A -- ground -- key a
//   ...A...                           |
//   ...#.>$                           '-----> exit
//
// All the cells of a zone are as good as each other to stand on, so a search that asks only
// whether something can be done takes no longer on a large map than on a small one.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "level/graph/adjacency.hpp"
#include "level/graph/level_graph.hpp"
#include "level/zones/link_terms.hpp"

namespace leewave::detail {

enum class ZoneKind : std::uint8_t {
  /// Cells with nothing on them, among which an agent can walk to and fro whatever it holds, with
  /// the one-way cells and rides that lead only there. A lake is such a zone, and so is each cell
  /// that has a gate, a switch or fragile floor, or that a block may get to.
  ground,
  key,
  /// A door, or lock cells of the grid that touch, are alike and spend no key; with any empty
  /// closet behind.
  door,
  /// Exit cells that touch.
  exit,
};

struct Zone {
  ZoneKind kind = ZoneKind::ground;
  /// The first in reading order; unset for ground that no link with terms enters.
  Cell cell;
  std::int64_t cells = 0;
  /// Of a key or a door: an index into Level::key_names.
  std::int32_t name = 0;
  /// Of a door: the first door of the level in it, and what that asks for.
  const Door* door = nullptr;
  Lock lock;
  /// The zone that records whether this one is open: itself, unless later objects or thin walls
  /// have cut its door into pieces, or it is a ride on a key or a door.
  std::int32_t owner = 0;
  bool is_in_pieces = false;
  /// True if the door stands beside a diagonal step that depends on it, or a ride depends on its
  /// keys.
  bool is_flank = false;
  /// True if who is here must move next. It has at most two links: the dictated step, and its end.
  bool is_ride = false;
  /// For a cell that a block may get to; otherwise kNone.
  std::int32_t yard = kNone;

  /// True if opening the door changes anything but the way into this zone.
  bool acts_at_a_distance() const { return is_in_pieces || is_flank; }
};

/// The steps that lead from one zone to another.
struct ZoneLink {
  /// The zone at the far end.
  std::int32_t zone = 0;
  /// As zones, the highest first.
  Guards guards = kUnguarded;
  /// An index into the graph's LinkTerms.
  std::int32_t terms = kNone;
  /// True if the step can be taken back at once.
  bool two_way = true;

  bool is_guarded() const { return guards[0] != kNone || terms != kNone; }
};

/// A link, and the zone that it leaves.
struct PlacedLink {
  std::int32_t from = 0;
  const ZoneLink* link = nullptr;
};

class ZoneGraph {
 public:
  /// Takes time and memory in proportion to the cells. `cells` must outlive the graph.
  /// Throws BudgetSpent.
  ZoneGraph(const LevelGraph& cells, Budget& budget);

  const LevelGraph& cells() const { return cells_; }
  const Rules& rules() const { return cells_.rules(); }
  const Level& level() const { return cells_.level(); }
  std::int32_t size() const { return static_cast<std::int32_t>(zones_.size()); }
  const Zone& operator[](std::int32_t zone) const { return zones_[zone]; }
  std::span<const ZoneLink> links_from(std::int32_t zone) const { return from_[zone]; }
  std::span<const ZoneLink> links_into(std::int32_t zone) const { return into_[zone]; }
  /// kNone for a wall, and for ground that has no start and touches no other zone.
  std::int32_t zone_at(Cell cell) const {
    return zone_of_patch_[patches_[level().shape().index(cell)]];
  }
  std::int32_t zone_of_ride(std::int32_t ride) const { return zone_of_patch_[first_ride_ + ride]; }
  /// The zone in which a legal step ends.
  std::int32_t zone_after(Cell from, Cell to) const {
    const std::int32_t ride = cells_.ride_after(from, to);
    return ride == kNone ? zone_at(to) : zone_of_ride(ride);
  }
  /// The rides on a key, a door or an exit. Each has a link to its cell's zone, even if no ride
  /// ever ends there, so that a flood which heeds no terms finds the item.
  std::span<const std::int32_t> item_rides() const { return item_rides_; }
  /// The zones of one kind, other than ground and rides, in reading order.
  std::span<const std::int32_t> zones_of(ZoneKind kind) const {
    return of_kind_[static_cast<std::size_t>(kind)];
  }
  /// The keys, or the doors, of each name.
  Adjacency<std::int32_t> zones_by_name(ZoneKind kind) const;
  /// True if every link is two-way and no door spends a key, so that nothing done is ever final.
  bool is_reversible() const { return is_reversible_; }
  /// True if there is no ride, and no link ever closes.
  bool only_opens() const { return only_opens_; }
  /// True if to hold a key of the name may keep a ride from ending.
  bool may_hurt(std::int32_t name) const { return !hurting_names_.empty() && hurting_names_[name]; }

  /// True if that is so for keys that doors use up, so that to have them last is not sure to help.
  bool spent_keys_may_hurt() const {
    return std::ranges::any_of(
        zones_, [&](const Zone& zone) { return zone.lock.spends && may_hurt(zone.name); });
  }

  const LinkTerms& terms() const { return terms_; }
  /// The links whose terms mention a variable; and those whose terms, or door, are about a name.
  std::span<const PlacedLink> links_on_variable(std::int32_t variable) const {
    return watchers_[variable];
  }
  std::span<const PlacedLink> links_on_name(std::int32_t name) const {
    return watchers_[static_cast<std::int32_t>(terms_.variables().size()) + name];
  }
  /// For the terms of a move; kNone unless they are those of a push.
  std::int32_t yard_pushed_in(std::int32_t terms) const {
    return terms == kNone ? kNone : terms_[terms].yard;
  }
  /// The zones from which a link may change a variable.
  std::span<const std::int32_t> zones_before_updates() const { return before_updates_; }

 private:
  class Builder;

  void index_terms();
  void note_facts(PlacedLink placed, std::vector<std::pair<std::int32_t, PlacedLink>>& watchers);

  const LevelGraph& cells_;
  Budget::Lease lease_;
  std::vector<std::int32_t> patches_;  // of each cell: see Builder
  std::vector<std::int32_t> zone_of_patch_;
  std::vector<Zone> zones_;
  Adjacency<ZoneLink> from_;
  Adjacency<ZoneLink> into_;
  std::array<std::vector<std::int32_t>, 4> of_kind_;
  bool is_reversible_ = true;
  bool only_opens_ = true;
  std::int32_t first_ride_ = 0;  // among the patches
  std::vector<std::int32_t> item_rides_;
  LinkTerms terms_;
  Adjacency<PlacedLink> watchers_;
  std::vector<std::int32_t> before_updates_;
  std::vector<bool> hurting_names_;
};

}  // namespace leewave::detail
