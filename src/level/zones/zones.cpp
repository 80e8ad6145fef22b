#include "level/zones/zones.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "leewave/regions.hpp"
#include "level/model/terrain.hpp"

namespace leewave::detail {

/// It first cuts the level into patches: connected regions of plain cells, and single cells that
/// are a key, a lock, an exit, special or in a yard. Patch 0 is every wall; the regions follow,
/// then the singles, then the rides.
class ZoneGraph::Builder {
 public:
  explicit Builder(ZoneGraph& graph) : graph_{graph}, level_{graph.level()} {}

  void build() {
    find_singles();
    label_patches();
    list_steps();
    merge_alike_patches();
    describe_groups();
    merge_ground_downstream();
    merge_closets();
    number_zones();
    describe_zones();
    link_zones();
  }

 private:
  using Links = std::vector<std::pair<std::int32_t, ZoneLink>>;

  struct Group {
    /// It has a cell on which an agent may wait.
    bool has_rest = false;
    /// Terms are about it, so it is not merged into another.
    bool stays = false;
  };

  std::span<const Ride> rides() const { return graph_.cells_.rides(); }
  std::size_t patch_count() const { return graph_.first_ride_ + rides().size(); }
  bool is_ride(std::int32_t patch) const { return patch >= graph_.first_ride_; }
  Cell cell_of(std::int32_t patch) const {
    return is_ride(patch) ? rides()[patch - graph_.first_ride_].cell
                          : singles_[patch - first_single_];
  }
  std::int32_t patch_after(Cell from, Cell to) const {
    const std::int32_t ride = graph_.cells_.ride_after(from, to);
    return ride == kNone ? patch_at(to) : graph_.first_ride_ + ride;
  }
  std::int32_t patch_at(Cell cell) const { return graph_.patches_[level_.shape().index(cell)]; }
  const Door& door_at(Cell cell) const { return level_.doors()[level_.item_at(cell)]; }

  void find_singles() {
    singles_.assign(level_.exits().begin(), level_.exits().end());
    for (const Key& key : level_.keys()) singles_.push_back(key.cell);
    std::ranges::copy(level_.special_cells(), std::back_inserter(singles_));
    std::ranges::copy(graph_.cells_.yards().cells(), std::back_inserter(singles_));
    for (const Door& door : level_.doors())
      std::ranges::copy(door.cells, std::back_inserter(singles_));
    std::ranges::sort(singles_);
    singles_.erase(std::ranges::unique(singles_).begin(), singles_.end());
    constexpr std::size_t kBytesForAStep = 6 * sizeof(ZoneLink);
    const std::size_t steps = singles_.size() * graph_.rules().movement().directions();
    graph_.lease_.grow((singles_.size() * sizeof(Zone)) + (steps * kBytesForAStep));
  }

  void label_patches() {
    const Regions regions{plain_ground(level_, singles_)};
    graph_.patches_.resize(level_.shape().size());
    regions.copy_labels(graph_.patches_);
    first_single_ = regions.count() + 1;
    graph_.first_ride_ = first_single_ + static_cast<std::int32_t>(singles_.size());
    for (std::int32_t next = first_single_; const Cell cell : singles_) {
      graph_.patches_[level_.shape().index(cell)] = next++;
    }
  }

  /// Every step from one patch to another. Its link has patches in place of zones.
  void list_steps() {
    const LevelGraph& cells = graph_.cells_;
    const auto add_way = [&](Cell cell, Direction step) {
      if (!cells.has_way(cell, step)) return;
      const std::int32_t from = patch_at(cell);
      const std::int32_t to = patch_at(cell + offset(step));
      if (from != to) steps_.insert(steps_.end(), {{from, {to}}, {to, {from}}});
    };
    const Moves moves = graph_.rules().movement().moves;
    for (const Cell cell : singles_) {
      for (const Direction step : steps_of(moves)) add_way(cell, step);
    }
    // A diagonal may join two regions.
    for (Cell cell; moves == Moves::eight && cell.row < level_.shape().rows; ++cell.row) {
      for (cell.col = 0; cell.col < level_.shape().cols; ++cell.col) {
        add_way(cell, Direction::down_left);
        add_way(cell, Direction::down_right);
      }
    }
    for (auto [from, to, guards] : cells.links()) {
      for (std::int32_t& door : guards) {
        if (door != kNone) door = patch_at(level_.doors()[door].cells.front());
      }
      steps_.push_back({patch_at(from), {patch_after(from, to), guards, add_terms(from, to)}});
    }
    for (std::int32_t patch = graph_.first_ride_; const Ride ride : rides()) {
      const auto [cell, next] = ride;
      steps_.push_back({patch, {patch_after(cell, next), kUnguarded, add_terms(cell, next)}});
      const std::int32_t end = graph_.terms_.add_end_of(ride, kind_of(patch) != ZoneKind::ground);
      if (end != kNone) steps_.push_back({patch, {patch_at(cell), kUnguarded, end}});
      ++patch;
    }
  }

  std::int32_t add_terms(Cell from, Cell to) {
    if (graph_.rules().has(kOnlyKeysAndDoors)) return kNone;
    const std::size_t before = graph_.terms_.memory();
    const std::int32_t terms = graph_.terms_.add_step(from, to);
    graph_.lease_.grow(graph_.terms_.memory() - before);
    return terms;
  }

  ZoneKind kind_of(std::int32_t patch) const {
    const Kind kind = patch < first_single_ ? Kind::floor : level_.kind(cell_of(patch));
    if (kind == Kind::key) return ZoneKind::key;
    if (kind == Kind::lock) return ZoneKind::door;
    return kind == Kind::exit ? ZoneKind::exit : ZoneKind::ground;
  }

  bool are_alike(std::int32_t from, const ZoneLink& step) const {
    const ZoneKind kind = kind_of(from);
    if (step.is_guarded() || kind != kind_of(step.zone) || kind == ZoneKind::key) return false;
    if (kind == ZoneKind::ground) return true;
    const Cell a = cell_of(from);
    const Cell b = cell_of(step.zone);
    const auto is_special = [&](Cell cell) {
      return std::ranges::binary_search(level_.special_cells(), cell);
    };
    if (is_diagonal(direction_of(b - a)) || is_special(a) || is_special(b)) return false;
    if (kind == ZoneKind::exit) return true;
    const Door& first = door_at(a);
    const Door& second = door_at(b);
    return &first == &second || (level_.object_at(a) == nullptr && level_.object_at(b) == nullptr &&
                                 first.name == second.name && first.count == second.count &&
                                 !level_.key_names()[first.name].consumable);
  }

  void merge_alike_patches() {
    std::vector<std::pair<std::int32_t, std::int32_t>> edges;
    for (const auto& [from, step] : steps_) {
      if (are_alike(from, step)) edges.emplace_back(from, step.zone);
    }
    group_ = strong_components({patch_count(), edges});
  }

  void describe_groups() {
    groups_.resize(patch_count());
    for (std::int32_t patch = 0; !is_ride(patch); ++patch) groups_[group_[patch]].has_rest = true;
    for (const Cell cell : graph_.cells_.yards().cells())
      groups_[group_[patch_at(cell)]].stays = true;
    for (const auto& [from, step] : steps_) {
      if (step.terms == kNone) continue;
      groups_[group_[step.zone]].stays = true;
      if (is_ride(from)) groups_[group_[from]].stays = true;
    }
  }

  /// Ground from which every step leads to the same other ground is as good as that ground, so a
  /// conveyor belt of any length is no zone of its own. Components are numbered upstream.
  void merge_ground_downstream() {
    if (graph_.rules().has(kTwoWay)) return;
    std::vector<std::pair<std::int32_t, std::int32_t>> edges;
    for (const auto& [from, step] : steps_) {
      if (group_[from] == group_[step.zone]) continue;
      edges.emplace_back(group_[from], are_alike(from, step) ? group_[step.zone] : kNone);
    }
    const Adjacency<std::int32_t> ways_out{patch_count(), edges};
    std::vector<std::int32_t> merged(patch_count());
    for (std::int32_t group = 0; group < std::ssize(merged); ++group) {
      const auto ways = ways_out[group];
      const auto ends_like_first = [&](std::int32_t way) {
        return way != kNone && merged[way] == merged[ways.front()];
      };
      const bool drifts = !ways.empty() && std::ranges::all_of(ways, ends_like_first) &&
                          !groups_[group].stays &&
                          (!groups_[group].has_rest || groups_[merged[ways.front()]].has_rest);
      merged[group] = drifts ? merged[ways.front()] : group;
    }
    for (std::int32_t& group : group_) group = merged[group];
  }

  /// Ground that has no start and touches only one door, both ways, is as good as that door's
  /// cells.
  void merge_closets() {
    constexpr std::int32_t kSeveral = -2;
    struct Surroundings {
      std::int32_t neighbour = kNone;
      bool can_enter = false;
      bool can_leave = false;
    };
    std::vector<Surroundings> around(patch_count());
    const auto meet = [&](std::int32_t patch, std::int32_t other) -> Surroundings& {
      Surroundings& own = around[group_[patch]];
      const bool is_only = own.neighbour == kNone || own.neighbour == group_[other];
      const bool is_closet = kind_of(patch) == ZoneKind::ground &&
                             kind_of(other) == ZoneKind::door && !groups_[group_[patch]].stays &&
                             !groups_[group_[other]].stays;
      own.neighbour = is_only && is_closet ? group_[other] : kSeveral;
      return own;
    };
    for (const auto& [from, step] : steps_) {
      if (group_[from] == group_[step.zone]) continue;
      meet(from, step.zone).can_leave |= !step.is_guarded();
      meet(step.zone, from).can_enter |= !step.is_guarded();
    }
    for (const Cell start : level_.starts()) around[group_[patch_at(start)]].neighbour = kSeveral;
    for (std::int32_t& group : group_) {
      const auto [neighbour, can_enter, can_leave] = around[group];
      if (neighbour != kSeveral && can_enter && can_leave) group = neighbour;
    }
  }

  void number_zones() {
    std::vector<std::int32_t> zone_of_group(patch_count(), kNone);
    const auto number = [&](std::int32_t patch) {
      std::int32_t& zone = zone_of_group[group_[patch]];
      if (zone != kNone) return;
      zone = graph_.size();
      const ZoneKind kind = kind_of(patch);
      const auto [has_rest, stays] = groups_[group_[patch]];
      graph_.zones_.push_back({.kind = kind, .owner = zone, .is_ride = !has_rest});
      if (!has_rest) graph_.only_opens_ = false;
      if (patch < first_single_ || (kind == ZoneKind::ground && !stays)) return;
      graph_.zones_.back().cell = cell_of(patch);
      if (has_rest) graph_.zones_.back().yard = graph_.cells_.yards().at(cell_of(patch));
      if (kind == ZoneKind::ground) return;
      (has_rest ? graph_.of_kind_[static_cast<std::size_t>(kind)] : graph_.item_rides_)
          .push_back(zone);
    };
    for (std::int32_t patch = first_single_; patch < std::ssize(group_); ++patch) {
      if (kind_of(patch) != ZoneKind::ground || groups_[group_[patch]].stays) number(patch);
    }
    for (const Cell start : level_.starts()) number(patch_at(start));
    for (const auto& [from, step] : steps_) {
      number(from);
      number(step.zone);
    }
    for (const std::int32_t group : group_) graph_.zone_of_patch_.push_back(zone_of_group[group]);
  }

  void describe_zones() {
    std::vector<Zone>& zones = graph_.zones_;
    const std::vector<std::int32_t>& labels = graph_.patches_;
    for (auto run = labels.begin(); run != labels.end();) {
      const auto end = std::find_if(run, labels.end(), [&](auto patch) { return patch != *run; });
      const std::int32_t zone = graph_.zone_of_patch_[*run];
      if (zone != kNone) zones[zone].cells += end - run;
      run = end;
    }
    for (const std::int32_t key : graph_.zones_of(ZoneKind::key)) {
      zones[key].name = level_.keys()[level_.item_at(zones[key].cell)].name;
    }
    for (const std::int32_t index : graph_.zones_of(ZoneKind::door)) {
      Zone& zone = zones[index];
      zone.door = &door_at(zone.cell);
      zone.name = zone.door->name;
      zone.lock = graph_.rules().locks()[level_.item_at(zone.cell)];
      zone.owner = graph_.zone_of_patch_[patch_at(zone.door->cells.front())];
      if (zone.owner != index) zone.is_in_pieces = zones[zone.owner].is_in_pieces = true;
      if (zone.lock.spends) graph_.is_reversible_ = false;
    }
    for (const std::int32_t ride : graph_.item_rides_) {
      Zone& item = zones[graph_.zone_at(zones[ride].cell)];
      item.is_in_pieces = zones[item.owner].is_in_pieces = true;
      zones[ride] = item;
      zones[ride].cells = 0;
      zones[ride].is_ride = true;
    }
    graph_.terms_.name_zones([&](Cell cell) { return graph_.zone_at(cell); });
  }

  /// One link for each way between two zones, sorted; an unguarded one makes the guarded ones
  /// needless.
  Links distinct_links() {
    Links links = std::move(steps_);
    const auto to_zone = [&](std::int32_t& patch) {
      if (patch >= 0) patch = graph_.zone_of_patch_[patch];
    };
    for (auto& [from, link] : links) {
      to_zone(from);
      to_zone(link.zone);
      std::ranges::for_each(link.guards, to_zone);
      std::ranges::sort(link.guards, std::greater{});
    }
    std::erase_if(links, [](const auto& link) { return link.first == link.second.zone; });
    std::ranges::sort(links, {}, [](const auto& link) {
      return std::tuple{link.first, link.second.zone, link.second.guards, link.second.terms};
    });
    const LinkTerms& terms = graph_.terms_;
    const auto covers = [&](const auto& kept, const auto& next) {
      const ZoneLink& first = kept.second;
      const ZoneLink& second = next.second;
      return kept.first == next.first && first.zone == second.zone &&
             (first.is_guarded()
                  ? first.guards == second.guards && terms.are_alike(first.terms, second.terms)
                  : terms.updates(second.terms).empty());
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
    std::set<std::int32_t> starts;
    for (const Cell start : graph_.terms_.is_empty() ? std::span<const Cell>{} : level_.starts())
      starts.insert(graph_.zone_at(start));
    for (auto& [from, link] : links) {
      const auto back = std::ranges::equal_range(sorted[link.zone], from, {}, &ZoneLink::zone);
      const auto leads_back = [&, &step = link, left = from](const ZoneLink& way) {
        if (way.terms == kNone) return !way.is_guarded() || way.guards == step.guards;
        return !starts.contains(left) && !graph_[left].is_ride && !graph_[step.zone].is_ride &&
               graph_.terms_.stay_met(way.terms);
      };
      link.two_way = graph_.terms_.only_raise(link.terms) && std::ranges::any_of(back, leads_back);
      if (!link.two_way) graph_.is_reversible_ = false;
      for (const std::int32_t door : link.guards) {
        if (door != kNone) graph_.zones_[door].is_flank = true;
      }
    }
    graph_.from_ = {graph_.zones_.size(), links};
    for (auto& [from, link] : links) std::swap(from, link.zone);
    graph_.into_ = {graph_.zones_.size(), links};
  }

  ZoneGraph& graph_;
  const Level& level_;
  std::vector<Cell> singles_;  // in reading order
  std::int32_t first_single_ = 0;
  Links steps_;
  std::vector<std::int32_t> group_;  // of each patch; each group becomes at most one zone
  std::vector<Group> groups_;
};

ZoneGraph::ZoneGraph(const LevelGraph& cells, Budget& budget)
    : cells_{cells}, lease_{budget}, terms_{cells} {
  Builder{*this}.build();
  if (!terms_.is_empty()) index_terms();
}

Adjacency<std::int32_t> ZoneGraph::zones_by_name(ZoneKind kind) const {
  std::vector<std::pair<std::int32_t, std::int32_t>> named;
  named.reserve(zones_of(kind).size());
  for (const std::int32_t zone : zones_of(kind)) named.emplace_back(zones_[zone].name, zone);
  return {level().key_names().size(), named};
}

}  // namespace leewave::detail
