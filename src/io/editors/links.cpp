#include "io/editors/links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/editors/disjoint_sets.hpp"
#include "io/editors/properties.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

void arrive_at(Role& role) {
  role.is_arrival = true;
  if (!role.explanation.empty()) return;
  role.is_guess = false;
  const std::string& class_name = role.thing.traits->class_name;
  role.explanation = class_name.empty() ? "objects in layer " + role.thing.layer->names.front()
                                        : "class " + class_name;
}

/// A part that lies all in one group goes by its own name, and any other by those of its floors.
std::vector<std::string> names_of_groups(const EditorMap& map, DisjointSets& groups) {
  std::map<std::string, std::set<std::size_t>> groups_of_part;
  for (std::size_t floor = 0; floor < map.floors.size(); ++floor) {
    groups_of_part[map.floors[floor].part].insert(groups.first_of(floor));
  }
  std::map<std::size_t, std::string> names;
  std::set<std::string> named_parts;
  for (std::size_t floor = 0; floor < map.floors.size(); ++floor) {
    const EditorFloor& own = map.floors[floor];
    const bool is_whole = groups_of_part[own.part].size() == 1;
    if (is_whole && !named_parts.insert(own.part).second) continue;
    std::string& name = names[groups.first_of(floor)];
    name += (name.empty() ? "" : "+") + (is_whole ? own.part : own.name);
  }
  std::vector<std::string> all;
  all.reserve(names.size());
  for (auto& [first, name] : names) all.push_back(std::move(name));
  return all;
}

}  // namespace

void follow_links(std::vector<LayerRoles>& layers, const Things& things) {
  std::map<const EditorObject*, Role*> roles;
  for_each_role(layers, [&](Role& role) { roles[role.thing.object] = &role; });
  for_each_role(layers, [&](Role& role) {
    if (!role.to || is_blank(*role.to)) return;
    Role& destination = *roles.at(things.destination(role.thing, *role.to).object);
    arrive_at(destination);
    role.destination = &destination;
  });
  for_each_role(layers, [&](Role& role) {
    if (!role.to || role.destination != nullptr) return;
    if (!role.is_arrival) {
      throw Error{fmt::format(
          "{} is a link by the {}, but leads nowhere; give it the field that says where it leads",
          printable(role.thing.label()), printable(role.explanation))};
    }
    role.meaning = without_part(role.meaning, Kind::link);
    role.to.reset();
  });
}

std::vector<std::string> separate_games(const std::vector<LayerRoles>& layers, const EditorMap& map,
                                        std::span<const std::size_t> touching) {
  DisjointSets groups{map.floors.size()};
  for (std::size_t floor = 0; floor < map.floors.size(); ++floor)
    groups.join(floor, touching[floor]);
  for_each_role(layers, [&](const Role& role) {
    const std::size_t floor = role.thing.layer->floor;
    if (role.destination != nullptr) groups.join(floor, role.destination->thing.layer->floor);
    for (const auto& [part, wire] : role.wires) {
      for (const EditorThing* target : wire.targets) groups.join(floor, target->layer->floor);
    }
  });
  std::set<std::size_t> started;
  for_each_role(layers, [&](const Role& role) {
    if (role.is(Kind::start)) started.insert(groups.first_of(role.thing.layer->floor));
  });
  return started.size() < 2 ? std::vector<std::string>{} : names_of_groups(map, groups);
}

std::vector<std::string> choose_starts(std::vector<LayerRoles>& layers,
                                       std::span<const std::size_t> touching) {
  std::vector<Role*> starts;
  for_each_role(layers, [&](Role& role) {
    if (role.is(Kind::start)) starts.push_back(&role);
  });
  const auto is_marker = [](const Role* role) {
    return role->is_arrival && has_class(*role->thing.traits, "spawn");
  };
  const auto first_other = std::ranges::find_if_not(starts, is_marker);
  const bool has_other = first_other != starts.end();
  std::vector<std::string> left_out;
  for (Role* role : starts) {
    const EditorThing& first = (has_other ? *first_other : starts.front())->thing;
    const bool is_with_first = role->thing.floor->part == first.floor->part &&
                               touching[role->thing.layer->floor] == touching[first.layer->floor];
    if (is_with_first && !(has_other && is_marker(role))) continue;
    role->meaning = without_part(role->meaning, Kind::start);
    if (role->is_arrival) continue;
    left_out.push_back(printable(
        fmt::format("the start {} (play begins in {})", role->thing.label(), first.floor->name)));
  }
  return left_out;
}

}  // namespace leewave::io
