#include "io/editors/tiled_floors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "io/base/text.hpp"
#include "io/editors/editor_legend.hpp"
#include "io/editors/properties.hpp"
#include "io/editors/tiled.hpp"
#include "io/editors/tiled_world.hpp"
#include "io/json/document.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

bool has_map_field(const Traits& traits) { return value_of(traits.properties, "map") != nullptr; }

bool may_name_maps(const EditorMap& map) {
  const auto of_object = [](const EditorObject& object) { return has_map_field(object.traits); };
  const auto of_tile = [](const auto& tile) { return has_map_field(tile.second); };
  return std::ranges::any_of(map.layers,
                             [&](const EditorLayer& layer) {
                               return std::ranges::any_of(layer.objects, of_object);
                             }) ||
         (!map.layers.empty() && std::ranges::any_of(*map.layers.front().tile_traits, of_tile));
}

/// The first map's own stand, but each adds to the list of consumable keys.
void merge_properties(const Properties& added, Properties& all) {
  for (const auto& [name, property] : added) {
    const auto [own, is_new] = all.try_emplace(lower_case(name), property);
    if (!is_new && own->first == "consumable") own->second.value += ',' + property.value;
  }
}

/// In pixels, by which maps of one world with different tiles can be told to touch.
struct Placement {
  Box box;
  Point tile_size;
};

bool touch(const Box& a, const Box& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

class FloorGatherer {
 public:
  explicit FloorGatherer(Source& source) : source_{&source}, library_{&source} {}

  void add_opened_map(TiledFile map) { add(std::move(map), source_->path, {}, planes_++); }

  void add_world(const JsonValue& world) {
    const std::vector<WorldMember> members = members_of_world(world, *source_);
    require_few_maps(members.size());
    for (const WorldMember& member : members) {
      read(member.file, [&](TiledFile map) {
        Point place = member.place;
        const std::size_t plane = plane_in_world(map, place);
        // A world places the box around an isometric map, whose first tile is at the top.
        if (map.orientation == "isometric") place.x += map.size.y * map.tile_size.x / 2;
        add(std::move(map), member.file, place, plane);
      });
    }
  }

  /// Adds the maps that links name, and those that theirs name.
  void add_linked_maps() {
    for (std::size_t floor = 0; floor < maps_.size(); ++floor) {
      if (!may_name_maps(maps_[floor].editor)) continue;
      for_each_thing(floor, [&](const EditorThing& thing, EditorLegend& legend) {
        if (!has_map_field(*thing.traits) || !legend.makes(thing, Kind::link)) return;
        const std::string& name = *value_of(thing.traits->properties, "map");
        maps_[floor].editor.floors.front().linked[name] = floor_of(name, thing, maps_[floor].path);
      });
    }
  }

  /// Lists each map before it is looked into, which may throw.
  void survey(std::vector<FloorFile>& files) {
    for (const OneMap& map : maps_) files.push_back({map.identity});
    for (std::size_t floor = 0; floor < maps_.size(); ++floor) {
      for_each_thing(floor, [&](const EditorThing& thing, EditorLegend& legend) {
        files[floor].has_start |=
            legend.makes(thing, Kind::start) && !has_class(*thing.traits, "spawn");
        files[floor].has_exit |= legend.makes(thing, Kind::exit);
      });
    }
  }

  Map level() && {
    add_linked_maps();
    name_floors();
    if (!source_->options->levels.empty()) keep_only(chosen_maps());
    EditorMap all;
    for (OneMap& map : maps_) {
      for (EditorLayer& layer : map.editor.layers) {
        layer.floor = all.floors.size();
        all.layers.push_back(std::move(layer));
      }
      all.floors.push_back(std::move(map.editor.floors.front()));
      merge_properties(map.editor.properties, all.properties);
    }
    return interpret(all, source_->options->legend, Format::tiled);
  }

 private:
  struct OneMap {
    fs::path path;
    fs::path identity;
    EditorMap editor;
  };

  static void require_few_maps(std::size_t maps) {
    if (maps <= kMaxMapFiles) return;
    throw Error{fmt::format("the level has more than the limit of {} maps", kMaxMapFiles)};
  }

  template <class Take>
  void read(const fs::path& file, Take take) {
    TiledFile map = source_->with_companion(file, "map", parse_tiled);
    try {
      take(std::move(map));
    } catch (const Error& error) {
      Source::fail_in_companion(file, "map", error);
    }
  }

  void add(TiledFile map, const fs::path& path, Point place, std::size_t plane) {
    EditorMap editor = layers_of_map(std::move(map), path.parent_path(), place, library_);
    editor.floors.front().name = path.stem().empty() ? "map" : utf8_of(path.stem());
    editor.floors.front().plane = plane;
    maps_.push_back({path, source_->files->identity(path).value_or(fs::path{}), std::move(editor)});
  }

  template <class Visit>
  void for_each_thing(std::size_t floor, Visit visit) {
    const Things things{maps_[floor].editor};
    EditorLegend legend{source_->options->legend, things};
    for (const EditorLayer& layer : things.map().layers) {
      for (const EditorThing& thing : things.in(layer)) visit(thing, legend);
    }
  }

  /// Maps with one size of tile share a plane.
  std::size_t plane_in_world(const TiledFile& map, Point place) {
    const Point tile = map.tile_size;
    const Box box{place, {place.x + (map.size.x * tile.x), place.y + (map.size.y * tile.y)}};
    std::size_t plane = planes_;
    for (std::size_t floor = 0; floor < placements_.size(); ++floor) {
      if (placements_[floor].tile_size == tile) {
        plane = maps_[floor].editor.floors.front().plane;
      } else if (touch(placements_[floor].box, box)) {
        throw Error{fmt::format(
            "it touches {}, whose tiles have another size; give both one size, or move them apart",
            display_name(maps_[floor].path))};
      }
    }
    placements_.push_back({box, tile});
    planes_ = std::max(planes_, plane + 1);
    return plane;
  }

  /// Reads the map if it is new. Its name may lack its ending.
  std::size_t floor_of(const std::string& name, const EditorThing& link, const fs::path& from) {
    const fs::path named = from.parent_path() / path_from_utf8(trimmed(name));
    for (const fs::path& ending : {fs::path{}, from.extension(), {".tmx"}, {".tmj"}, {".json"}}) {
      const fs::path file = fs::path{named} += ending;
      const std::optional<fs::path> identity = source_->files->identity(file);
      if (!identity) continue;
      const auto known = std::ranges::find(maps_, *identity, &OneMap::identity);
      if (known != maps_.end()) return known - maps_.begin();
      require_few_maps(maps_.size() + 1);
      read(file, [&](TiledFile map) { add(std::move(map), file, {}, planes_++); });
      return maps_.size() - 1;
    }
    throw Error{
        fmt::format("{} in {} leads to the map {}, which is missing; put it there, or correct the "
                    "field \"map\"",
                    printable(link.label()), display_name(from.filename()), display_name(named))};
  }

  /// Each is called by its file's name, with as much of its path as tells it from the others.
  void name_floors() {
    std::map<std::string, int> stems;
    for (const OneMap& map : maps_) ++stems[map.editor.floors.front().name];
    std::map<std::string, int> paths;
    for (OneMap& map : maps_) {
      EditorFloor& floor = map.editor.floors.front();
      std::string file = utf8_of(map.path.filename());
      if (stems[floor.name] > 1) {
        file = utf8_of(map.path.lexically_normal().lexically_proximate(
            source_->path.parent_path().lexically_normal()));
        if (const int uses = ++paths[file]; uses > 1) file += fmt::format(" {}", uses);
        floor.name = file;
      }
      floor.part = file;
      if (maps_.size() > 1) floor.file = file;
    }
  }

  /// The floors that one item of LoadOptions::levels names. A file's own name may have a `+` in it.
  std::vector<std::size_t> floors_called(const std::string& choice) const {
    std::vector<std::size_t> found;
    std::set<std::string_view> unknown;
    for (const std::string_view word : split(choice, "+")) unknown.insert(word);
    const std::string list = '+' + choice + '+';
    for (std::size_t at = 0; at < maps_.size(); ++at) {
      const EditorFloor& floor = maps_[at].editor.floors.front();
      for (const std::string& name : {floor.part, floor.name}) {
        if (list.find('+' + name + '+') == std::string::npos) continue;
        found.push_back(at);
        for (const std::string_view word : split(name, "+")) unknown.erase(word);
      }
    }
    if (unknown.empty() && !found.empty()) return found;
    std::vector<std::string> names;
    names.reserve(maps_.size());
    for (const OneMap& map : maps_) names.push_back(in_quotes(map.editor.floors.front().part));
    throw Error{fmt::format("there is no map {}; there are {}",
                            in_quotes(unknown.empty() ? choice : *unknown.begin()), listed(names))};
  }

  /// Those that were asked for, and those that their links name.
  std::set<std::size_t> chosen_maps() const {
    std::vector<std::size_t> waiting;
    for (const std::string& choice : source_->options->levels) {
      std::ranges::copy(floors_called(choice), std::back_inserter(waiting));
    }
    std::set<std::size_t> chosen;
    while (!waiting.empty()) {
      const std::size_t at = waiting.back();
      waiting.pop_back();
      if (!chosen.insert(at).second) continue;
      for (const auto& [name, floor] : maps_[at].editor.floors.front().linked) {
        waiting.push_back(floor);
      }
    }
    return chosen;
  }

  void keep_only(const std::set<std::size_t>& chosen) {
    std::deque<OneMap> kept;
    std::map<std::size_t, std::size_t> planes;
    for (const std::size_t at : chosen) {
      EditorFloor& floor = kept.emplace_back(std::move(maps_[at])).editor.floors.front();
      floor.plane = planes.try_emplace(floor.plane, planes.size()).first->second;
      for (auto& [name, other] : floor.linked) {
        other = std::distance(chosen.begin(), chosen.find(other));
      }
    }
    maps_ = std::move(kept);
  }

  Source* source_;
  TiledLibrary library_;
  /// Each keeps its address while others are added.
  std::deque<OneMap> maps_;
  std::vector<Placement> placements_;
  std::size_t planes_ = 0;
};

Map level_of_map(Source& source, TiledFile map) {
  if (!source.options->levels.empty()) {
    throw Error{
        "`levels` is for an LDtk project or a Tiled world, and this is one map; leave it out"};
  }
  FloorGatherer floors{source};
  floors.add_opened_map(std::move(map));
  return std::move(floors).level();
}

void add_opened_file(FloorGatherer& floors, std::string_view text) {
  if (is_xml(text)) {
    floors.add_opened_map(parse_tmx(text));
  } else if (const Json document = parse_json(text); is_tiled_world(JsonValue{document})) {
    floors.add_world(JsonValue{document});
  } else {
    floors.add_opened_map(parse_tmj(JsonValue{document}));
  }
}

}  // namespace

Map read_tmx(Source& source) { return level_of_map(source, parse_tmx(source.bytes)); }

Map read_tmj(Source& source, const JsonValue& map) { return level_of_map(source, parse_tmj(map)); }

Map read_tiled_world(Source& source, const JsonValue& world) {
  FloorGatherer floors{source};
  floors.add_world(world);
  return std::move(floors).level();
}

std::vector<FloorFile> survey_floors(Source source) {
  FloorGatherer floors{source};
  std::vector<FloorFile> files;
  const auto as_far_as_it_goes = [](const auto& work) {
    try {
      work();
    } catch (const Error&) {
      return;  // checking the level will say what is wrong
    }
  };
  as_far_as_it_goes([&] {
    add_opened_file(floors, without_byte_order_mark(source.bytes));
    floors.add_linked_maps();
  });
  as_far_as_it_goes([&] { floors.survey(files); });
  return files;
}

}  // namespace leewave::io
