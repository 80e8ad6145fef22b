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

std::vector<std::string> separate_games(const std::vector<LayerRoles>& layers,
                                        const EditorMap& map) {
  DisjointSets groups{map.floors.size()};
  std::map<std::string, std::size_t> first_of_part;
  for (std::size_t floor = 0; floor < map.floors.size(); ++floor) {
    groups.join(floor, first_of_part.try_emplace(map.floors[floor].part, floor).first->second);
  }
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
  if (started.size() < 2) return {};

  std::map<std::size_t, std::string> names;
  for (const auto& [part, floor] : first_of_part) {
    std::string& name = names[groups.first_of(floor)];
    name += (name.empty() ? "" : "+") + part;
  }
  std::vector<std::string> games;
  games.reserve(names.size());
  for (auto& [first, name] : names) games.push_back(std::move(name));
  return games;
}

std::vector<std::string> choose_starts(std::vector<LayerRoles>& layers) {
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
    const EditorFloor& first = *(has_other ? *first_other : starts.front())->thing.floor;
    if (role->thing.floor->part == first.part && !(has_other && is_marker(role))) continue;
    role->meaning = without_part(role->meaning, Kind::start);
    if (role->is_arrival) continue;
    left_out.push_back(printable(
        fmt::format("the start {} (play begins in {})", role->thing.label(), first.name)));
  }
  return left_out;
}

}  // namespace leewave::io
