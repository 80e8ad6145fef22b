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

namespace leewave::detail {

enum class ZoneKind : std::uint8_t {
  /// Cells with nothing on them, among which an agent can walk to and fro whatever it holds, with
  /// the one-way cells that lead only there.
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
  /// The first in reading order; unset for ground.
  Cell cell;
  std::int64_t cells = 0;
  /// Of a key or a door: an index into Level::key_names.
  std::int32_t name = 0;
  /// Of a door: the first door of the level in it, and what that asks for.
  const Door* door = nullptr;
  Lock lock;
  /// The zone that records whether this one is open: itself, unless later objects or thin walls
  /// have cut its door into pieces.
  std::int32_t owner = 0;
  bool is_in_pieces = false;
  /// True if the door stands beside a diagonal step that depends on it.
  bool is_flank = false;

  /// True if opening the door changes anything but the way into this zone.
  bool acts_at_a_distance() const { return is_in_pieces || is_flank; }
};

/// The steps that lead from one zone to another.
struct ZoneLink {
  /// The zone at the far end.
  std::int32_t zone = 0;
  /// As zones, the highest first.
  Guards guards = kUnguarded;
  /// True if the step can be taken back at once.
  bool two_way = true;

  bool is_guarded() const { return guards[0] != kNone; }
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
  /// The zones of one kind, other than ground, in reading order.
  std::span<const std::int32_t> zones_of(ZoneKind kind) const {
    return of_kind_[static_cast<std::size_t>(kind)];
  }
  /// The keys, or the doors, of each name.
  Adjacency<std::int32_t> zones_by_name(ZoneKind kind) const;
  /// True if every link is two-way and no door spends a key, so that nothing done is ever final.
  bool is_reversible() const { return is_reversible_; }

 private:
  class Builder;

  const LevelGraph& cells_;
  Budget::Lease lease_;
  std::vector<std::int32_t> patches_;  // of each cell: see Builder
  std::vector<std::int32_t> zone_of_patch_;
  std::vector<Zone> zones_;
  Adjacency<ZoneLink> from_;
  Adjacency<ZoneLink> into_;
  std::array<std::vector<std::int32_t>, 4> of_kind_;
  bool is_reversible_ = true;
};

}  // namespace leewave::detail
