#include "level/zones.hpp"

#include <algorithm>
#include <tuple>

#include "level/patches.hpp"
#include "level/rules.hpp"

namespace leewave::detail {

class ZoneGraph::Builder {
 public:
  explicit Builder(ZoneGraph& graph)
      : graph_{graph}, level_{graph.level_}, patches_{find_patches(level_, graph.movement_)} {}

  void build() {
    merge_alike_patches();
    merge_ground_downstream();
    merge_closets();
    number_zones();
    describe_zones();
    link_zones();
    graph_.patches_ = std::move(patches_.labels);
  }

 private:
  using Links = std::vector<std::pair<std::int32_t, ZoneLink>>;

  Cell cell_of(std::int32_t single) const {
    return patches_.singles[single - patches_.first_single];
  }
  std::int32_t patch_at(Cell cell) const { return patches_.labels[level_.shape().index(cell)]; }
  const Door& door_at(Cell cell) const { return level_.doors()[level_.item_at(cell)]; }

  ZoneKind kind_of(std::int32_t patch) const {
    const Kind kind = patch < patches_.first_single ? Kind::floor : level_.kind(cell_of(patch));
    if (kind == Kind::key) return ZoneKind::key;
    if (kind == Kind::lock) return ZoneKind::door;
    return kind == Kind::exit ? ZoneKind::exit : ZoneKind::ground;
  }

  bool are_alike(std::int32_t from, const ZoneLink& step) const {
    const ZoneKind kind = kind_of(from);
    if (step.is_gated() || kind != kind_of(step.zone) || kind == ZoneKind::key) return false;
    if (kind == ZoneKind::ground) return true;
    const Cell a = cell_of(from);
    const Cell b = cell_of(step.zone);
    if (a.row != b.row && a.col != b.col) return false;
    if (kind == ZoneKind::exit) return true;
    const Door& first = door_at(a);
    const Door& second = door_at(b);
    return &first == &second || (level_.object_at(a) == nullptr && level_.object_at(b) == nullptr &&
                                 first.name == second.name && first.count == second.count &&
                                 keys_spent(level_, first) == 0);
  }

  void merge_alike_patches() {
    std::vector<std::pair<std::int32_t, std::int32_t>> edges;
    for (const auto& [from, step] : patches_.steps) {
      if (are_alike(from, step)) edges.emplace_back(from, step.zone);
    }
    group_ = strong_components({patches_.size(), edges});
  }

  /// Ground from which every step leads to the same other ground is as good as that ground, so a
  /// conveyor belt of any length is no zone of its own. Components are numbered upstream.
  void merge_ground_downstream() {
    if (level_.one_way_cells().empty()) return;
    std::vector<std::pair<std::int32_t, std::int32_t>> edges;
    for (const auto& [from, step] : patches_.steps) {
      if (group_[from] == group_[step.zone]) continue;
      edges.emplace_back(group_[from], are_alike(from, step) ? group_[step.zone] : kNoZone);
    }
    const Adjacency<std::int32_t> ways_out{patches_.size(), edges};
    std::vector<std::int32_t> merged(patches_.size());
    for (std::int32_t group = 0; group < std::ssize(merged); ++group) {
      const auto ways = ways_out[group];
      const auto ends_like_first = [&](std::int32_t way) {
        return way != kNoZone && merged[way] == merged[ways.front()];
      };
      const bool drifts = !ways.empty() && std::ranges::all_of(ways, ends_like_first);
      merged[group] = drifts ? merged[ways.front()] : group;
    }
    for (std::int32_t& group : group_) group = merged[group];
  }

  /// Ground that has no start and touches only one door, both ways, is as good as that door's
  /// cells.
  void merge_closets() {
    constexpr std::int32_t kSeveral = -2;
    struct Surroundings {
      std::int32_t neighbour = kNoZone;
      bool can_enter = false;
      bool can_leave = false;
    };
    std::vector<Surroundings> around(patches_.size());
    const auto meet = [&](std::int32_t patch, std::int32_t other) -> Surroundings& {
      Surroundings& own = around[group_[patch]];
      const bool is_only = own.neighbour == kNoZone || own.neighbour == group_[other];
      const bool is_closet = kind_of(patch) == ZoneKind::ground && kind_of(other) == ZoneKind::door;
      own.neighbour = is_only && is_closet ? group_[other] : kSeveral;
      return own;
    };
    for (const auto& [from, step] : patches_.steps) {
      if (group_[from] == group_[step.zone]) continue;
      meet(from, step.zone).can_leave |= !step.is_gated();
      meet(step.zone, from).can_enter |= !step.is_gated();
    }
    for (const Cell start : level_.starts()) around[group_[patch_at(start)]].neighbour = kSeveral;
    for (std::int32_t& group : group_) {
      const auto [neighbour, can_enter, can_leave] = around[group];
      if (neighbour != kSeveral && can_enter && can_leave) group = neighbour;
    }
  }

  void number_zones() {
    std::vector<std::int32_t> zone_of_group(patches_.size(), kNoZone);
    const auto number = [&](std::int32_t patch) {
      std::int32_t& zone = zone_of_group[group_[patch]];
      if (zone != kNoZone) return;
      zone = graph_.size();
      const ZoneKind kind = kind_of(patch);
      graph_.zones_.push_back({.kind = kind, .owner = zone});
      if (kind == ZoneKind::ground) return;
      graph_.zones_.back().cell = cell_of(patch);
      graph_.of_kind_[static_cast<std::size_t>(kind)].push_back(zone);
    };
    for (std::int32_t patch = patches_.first_single; patch < std::ssize(group_); ++patch) {
      if (kind_of(patch) != ZoneKind::ground) number(patch);
    }
    for (const Cell start : level_.starts()) number(patch_at(start));
    for (const auto& [from, step] : patches_.steps) {
      number(from);
      number(step.zone);
    }
    for (const std::int32_t group : group_) graph_.zone_of_patch_.push_back(zone_of_group[group]);
  }

  void describe_zones() {
    std::vector<Zone>& zones = graph_.zones_;
    const std::vector<std::int32_t>& labels = patches_.labels;
    for (auto run = labels.begin(); run != labels.end();) {
      const auto end = std::find_if(run, labels.end(), [&](auto patch) { return patch != *run; });
      const std::int32_t zone = graph_.zone_of_patch_[*run];
      if (zone != kNoZone) zones[zone].cells += end - run;
      run = end;
    }
    for (const std::int32_t key : graph_.zones_of(ZoneKind::key)) {
      zones[key].name = level_.keys()[level_.item_at(zones[key].cell)].name;
    }
    const DoorPrices prices{level_, graph_.movement_};
    for (const std::int32_t index : graph_.zones_of(ZoneKind::door)) {
      Zone& zone = zones[index];
      zone.door = &door_at(zone.cell);
      zone.name = zone.door->name;
      zone.spends = prices.of(*zone.door);
      zone.owner = graph_.zone_of_patch_[patch_at(zone.door->cells.front())];
      if (zone.owner != index) zone.is_in_pieces = zones[zone.owner].is_in_pieces = true;
      if (zone.spends > 0) graph_.is_reversible_ = false;
    }
  }

  /// One link for each way between two zones, sorted; an ungated one makes the gated ones needless.
  Links distinct_links() {
    Links links = std::move(patches_.steps);
    const auto to_zone = [&](std::int32_t& patch) {
      if (patch >= 0) patch = graph_.zone_of_patch_[patch];
    };
    for (auto& [from, link] : links) {
      to_zone(from);
      to_zone(link.zone);
      std::ranges::for_each(link.sides, to_zone);
      std::ranges::sort(link.sides);
    }
    std::erase_if(links, [](const auto& link) { return link.first == link.second.zone; });
    std::ranges::sort(links, {}, [](const auto& link) {
      return std::tuple{link.first, link.second.zone, link.second.sides[1], link.second.sides[0]};
    });
    const auto covers = [](const auto& kept, const auto& next) {
      return kept.first == next.first && kept.second.zone == next.second.zone &&
             (!kept.second.is_gated() || kept.second.sides == next.second.sides);
    };
    std::size_t count = 0;
    for (const auto& link : links) {
      if (count == 0 || !covers(links[count - 1], link)) links[count++] = link;
    }
    links.resize(count);
    return links;
  }

  void link_zones() {
    Links links = distinct_links();
    const Adjacency<ZoneLink> sorted{graph_.zones_.size(), links};
    for (auto& [from, link] : links) {
      const auto back = std::ranges::equal_range(sorted[link.zone], from, {}, &ZoneLink::zone);
      link.two_way = std::ranges::any_of(back, [sides = link.sides](const ZoneLink& way) {
        return !way.is_gated() || way.sides == sides;
      });
      if (!link.two_way) graph_.is_reversible_ = false;
      for (const std::int32_t side : link.sides) {
        if (side >= 0) graph_.zones_[side].is_flank = true;
      }
    }
    graph_.from_ = {graph_.zones_.size(), links};
    for (auto& [from, link] : links) std::swap(from, link.zone);
    graph_.into_ = {graph_.zones_.size(), links};
  }

  ZoneGraph& graph_;
  const Level& level_;
  Patches patches_;
  std::vector<std::int32_t> group_;  // of each patch; each group becomes at most one zone
};

ZoneGraph::ZoneGraph(const Level& level, Movement movement) : level_{level}, movement_{movement} {
  Builder{*this}.build();
}

Adjacency<std::int32_t> ZoneGraph::zones_by_name(ZoneKind kind) const {
  std::vector<std::pair<std::int32_t, std::int32_t>> named;
  named.reserve(zones_of(kind).size());
  for (const std::int32_t zone : zones_of(kind)) named.emplace_back(zones_[zone].name, zone);
  return {level_.key_names().size(), named};
}

std::size_t ZoneGraph::memory_needed(const Level& level, Movement movement) {
  std::size_t singles = level.keys().size() + level.exits().size() + level.one_way_cells().size();
  for (const Door& door : level.doors()) singles += door.cells.size();
  constexpr std::size_t kCopiesOfALink = 6;
  return singles * (sizeof(Zone) + (movement.directions() * kCopiesOfALink * sizeof(ZoneLink)));
}

}  // namespace leewave::detail
