#include "io/editors/things.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text.hpp"
#include "io/editors/properties.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

std::string in_file(const std::string& text, const EditorFloor& floor) {
  return floor.file.empty() ? text : text + " in " + floor.file;
}

const EditorThing& the_one(const std::vector<const EditorThing*>& found, const EditorThing& link) {
  if (found.size() == 1) return *found.front();
  throw Error{printable(fmt::format("{} leads to both {} and {}; make it lead to just one object",
                                    link.label(), found[0]->label(), found[1]->label()))};
}

}  // namespace

std::string EditorThing::own_label() const {
  return object == nullptr ? fmt::format("{}/tile {}", layer->label, layer->value_of(tile))
                           : object->label;
}

std::string EditorThing::label() const { return in_file(own_label(), *floor); }

std::string EditorThing::name() const { return traits->class_name.empty() ? "" : traits->name; }

std::string EditorThing::unique_id() const {
  return object == nullptr ? "" : in_file(object->id, *floor);
}

std::optional<Property> EditorThing::field(std::string_view lower_case_name) const {
  if (lower_case_name == "name" && !traits->name.empty()) return Property{traits->name};
  if (const Property* own = find_property(traits->properties, lower_case_name)) return *own;
  if (lower_case_name == "name") return Property{};
  if (lower_case_name == "layer") return Property{layer->names.front()};
  if (lower_case_name == "group") return Property{layer->group};
  if (lower_case_name == "floor") return Property{floor->name};
  if (object != nullptr && (lower_case_name == "id" || lower_case_name == "iid")) {
    return Property{object->id};
  }
  return std::nullopt;
}

Things::Things(const EditorMap& map) : map_{&map} {
  for (const EditorLayer& layer : map.layers) {
    const EditorFloor& floor = map.floors[layer.floor];
    for (const EditorObject& object : layer.objects) {
      EditorThing& thing = objects_[&object] = {&floor, &layer, &object.traits, &object};
      by_id_[{floor.file, object.id}] = &thing;
      const std::string name = lower_case(trimmed(object.traits.name));
      if (!name.empty()) by_name_[name].push_back(&thing);
    }
  }
  for (const auto& [object, thing] : objects_) {
    for (const auto& [name, property] : object->traits.properties) {
      for (const std::string& id : property.targets) {
        const auto target = by_id_.find({thing.floor->file, id});
        if (target != by_id_.end()) target->second->is_referenced = true;
      }
    }
  }
}

std::vector<EditorThing> Things::in(const EditorLayer& layer) const {
  static const Traits kPlain;
  std::vector<EditorThing> things;
  for (const std::uint32_t tile : kinds_of_tile(layer)) {
    const auto found = layer.tile_traits->find(tile);
    const Traits* traits = found == layer.tile_traits->end() ? &kPlain : &found->second;
    things.push_back({&map_->floors[layer.floor], &layer, traits, nullptr, tile});
  }
  for (const EditorObject& object : layer.objects) things.push_back(objects_.at(&object));
  return things;
}

const EditorThing* Things::find(const EditorThing& owner, const std::string& id) const {
  const auto found = by_id_.find({owner.floor->file, id});
  return found == by_id_.end() ? nullptr : found->second;
}

std::vector<const EditorThing*> Things::targets_of(const EditorThing& owner,
                                                   const Property& field) const {
  std::vector<const EditorThing*> targets;
  for (const std::string& id : field.targets) {
    targets.push_back(find(owner, id));
    if (targets.back() != nullptr) continue;
    throw Error{fmt::format(
        "{} refers to the object {}, which is not in the level; make it refer to one that is",
        printable(owner.label()), printable(id))};
  }
  return targets;
}

std::optional<std::size_t> Things::floor_named_by(const EditorThing& link) const {
  const std::string* name = value_of(link.traits->properties, "map");
  if (name == nullptr) return std::nullopt;
  if (const auto file = link.floor->linked.find(*name); file != link.floor->linked.end()) {
    return file->second;
  }
  const auto floor = std::ranges::find(map_->floors, lower_case(trimmed(*name)),
                                       [](const EditorFloor& own) { return lower_case(own.name); });
  if (floor != map_->floors.end()) return floor - map_->floors.begin();
  throw Error{fmt::format("{} leads to the map {}, which is not in the level; correct its \"map\"",
                          printable(link.label()), in_quotes(*name))};
}

const EditorThing& Things::destination(const EditorThing& link, const Property& to) const {
  const std::optional<std::size_t> named = floor_named_by(link);
  if (!to.targets.empty()) {
    const EditorThing& target = the_one(targets_of(link, to), link);
    if (!named || target.layer->floor == named) return target;
    throw Error{printable(fmt::format(
        "{} leads to the map {}, but refers to {}; give the name of an object in that map instead",
        link.label(), map_->floors[*named].name, target.label()))};
  }
  std::vector<const EditorThing*> found;
  if (const auto all = by_name_.find(lower_case(trimmed(to.value))); all != by_name_.end()) {
    found = all->second;
  }
  const auto is_elsewhere = [&](const EditorThing* thing) {
    return thing->layer->floor != named.value_or(link.layer->floor);
  };
  // The two ends of a staircase may share a name.
  std::erase_if(found, [&](const EditorThing* thing) { return thing->object == link.object; });
  if (named || !std::ranges::all_of(found, is_elsewhere)) std::erase_if(found, is_elsewhere);
  if (!found.empty()) return the_one(found, link);
  throw Error{printable(fmt::format(
      "{} leads to {}, but no other object {} has that name; correct one of them", link.label(),
      in_quotes(to.value), named ? "in " + map_->floors[*named].name : "of the level"))};
}

}  // namespace leewave::io
