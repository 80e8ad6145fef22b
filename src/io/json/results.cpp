#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>
#include <ostream>

#include "io/base/text.hpp"
#include "io/json/document.hpp"
#include "leewave/io/json_results.hpp"

namespace leewave::io {
namespace {

// Results are written straight to text: a tree of values for a path of a million cells would take
// longer than the search. Strings alone go through the library, which escapes them.

class Fields;

void append(std::string& out, std::string_view text) { out += dump(text); }
void append(std::string& out, std::same_as<bool> auto flag) { out += flag ? "true" : "false"; }
void append(std::string& out, const Fields& fields);

struct JsonText {
  std::string_view text;
};
void append(std::string& out, JsonText json) { out += json.text; }

void append(std::string& out, double number) {
  out += std::isfinite(number) ? fmt::format("{}", number) : "null";
}
void append(std::string& out, Cell cell) {
  out += fmt::format(FMT_COMPILE("[{},{}]"), cell.row, cell.col);
}
void append(std::string& out, Point point) { out += fmt::format("[{},{}]", point.x, point.y); }
void append(std::string& out, const Step& step) {
  out += fmt::format(FMT_COMPILE("[{},{},{}]"), step.agent, step.cell.row, step.cell.col);
}

template <class Value>
void append(std::string& out, const std::optional<Value>& value) {
  if (value) {
    append(out, *value);
  } else {
    out += "null";
  }
}

template <class Item>
void append(std::string& out, std::span<const Item> items) {
  out += '[';
  for (const Item& item : items) {
    if (&item != items.data()) out += ',';
    append(out, item);
  }
  out += ']';
}

template <class Item>
void append(std::string& out, const std::vector<Item>& items) {
  append(out, std::span<const Item>{items});
}

/// An object whose fields keep their order.
class Fields {
 public:
  template <class Value>
  Fields& add(std::string_view name, const Value& value) {
    text_ += fmt::format("{}\"{}\":", text_.empty() ? "" : ",", name);
    append(text_, value);
    return *this;
  }
  /// Adds the list of `project(item)` for each of `items`.
  template <class Items, class Project>
  Fields& add(std::string_view name, const Items& items, Project project) {
    std::vector<decltype(project(*items.begin()))> values;
    std::ranges::transform(items, std::back_inserter(values), project);
    return add(name, values);
  }

  const std::string& inside() const { return text_; }
  std::string text() const { return '{' + text_ + '}'; }

 private:
  std::string text_;
};

void append(std::string& out, const Fields& fields) { out += fields.text(); }

std::optional<std::string_view> stop_name(Stop stop) {
  return stop == Stop::none ? std::nullopt : std::optional{to_string(stop)};
}

std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional{text};
}

Fields path_fields(const Path& path) {
  Fields fields;
  fields.add("status", to_string(path.status)).add("cost", path.cost).add("path", path.cells);
  return fields;
}

Fields tour_fields(const Tour& tour) {
  Fields fields;
  fields.add("status", to_string(tour.status)).add("cost", tour.cost);
  fields.add("lower_bound", tour.lower_bound).add("order", tour.order).add("path", tour.cells);
  fields.add("stopped_by", stop_name(tour.stopped_by));
  return fields;
}

void add_metres(Fields& fields, const Map& map, double cost, std::span<const Cell> cells) {
  if (!map.frame) return;
  fields.add("world_cost", cost * map.frame->resolution);
  fields.add("world_path", cells, [&](Cell cell) { return map.frame->centre_of(cell); });
}

Fields softlock_fields(const Softlock& softlock, const Level* level) {
  Fields fields;
  fields.add("steps", softlock.steps).add("reason", softlock.reason);
  if (level == nullptr || softlock.steps.empty()) return fields;
  const Cell lost_at = softlock.steps.back().cell;
  if (const Floor* floor = level->floor_at(lost_at)) {
    const Cell shown = lost_at - floor->at + floor->origin;
    fields.add("place", Fields{}.add("floor", floor->name).add("x", shown.col).add("y", shown.row));
  }
  return fields;
}

void add_report(Fields& fields, const Report& report, const Level* level) {
  std::optional<Fields> softlock;
  if (report.softlock) softlock = softlock_fields(*report.softlock, level);
  fields.add("status", to_string(report.status)).add("solvable", report.solvable);
  fields.add("reasons", report.reasons).add("softlock", softlock);
  fields.add("unreachable_keys", report.unreachable_keys);
  fields.add("unreachable_doors", report.unreachable_doors);
  fields.add("unreachable_exits", report.unreachable_exits).add("warnings", report.warnings);
  fields.add("required_keys", report.required_keys)
      .add("bypassable_doors", report.bypassable_doors);
  fields.add("stages", report.stages, [](const Stage& stage) {
    return Fields{}
        .add("doors", stage.doors)
        .add("keys", stage.keys)
        .add("exits", stage.exits)
        .add("cells", stage.cells);
  });
  fields.add("complete", report.complete).add("stopped_by", stop_name(report.stopped_by));
  fields.add("allows_softlocks", report.allows_softlocks);
}

void add_floors_blocks_and_flags(Fields& fields, const Level& level) {
  fields.add("floors", level.options().floors, [](const Floor& floor) {
    return Fields{}
        .add("name", floor.name)
        .add("at", floor.at)
        .add("size", Cell{floor.size.rows, floor.size.cols})
        .add("origin", floor.origin);
  });
  fields.add("blocks", level.blocks());
  fields.add("flags", level.flags(), [](const Flag& flag) {
    return Fields{}
        .add("name", flag.name)
        .add("switches", flag.switches)
        .add("plates", flag.plates)
        .add("gates", flag.gates)
        .add("starts_on", flag.starts_on);
  });
}

void add_reading(Fields& fields, const Map& map) {
  fields.add("read", map.readings, [](const Reading& reading) {
    return Fields{}.add("what", reading.what).add("as", reading.as);
  });
  fields.add("ignored", map.ignored);
}

}  // namespace

std::string to_json(const Path& path) { return path_fields(path).text(); }

std::string to_json(const Tour& tour) { return tour_fields(tour).text(); }

std::string to_json(const Route& route) {
  Fields fields;
  fields.add("status", to_string(route.status)).add("cost", route.cost);
  fields.add("lower_bound", route.lower_bound).add("steps", route.steps).add("keys", route.keys);
  fields.add("pickups", route.pickups, [](const Pickup& pickup) {
    return Fields{}.add("step", pickup.step).add("agent", pickup.agent).add("cell", pickup.cell);
  });
  return fields.add("stopped_by", stop_name(route.stopped_by)).text();
}

std::string to_json(const Report& report) {
  Fields fields;
  add_report(fields, report, nullptr);
  return fields.text();
}

std::string to_json(const Level& level, const Report& report) {
  Fields fields;
  add_report(fields, report, &level);
  return fields.text();
}

std::string to_json(const Replay& replay) {
  const bool legal = replay.violation == Violation::none;
  Fields fields;
  fields.add("status", to_string(replay.status));
  fields.add("violation", legal ? std::nullopt : std::optional{to_string(replay.violation)});
  fields.add("message", replay.message).add("cost", replay.cost).add("steps", replay.steps);
  fields.add("keys", replay.keys).add("positions", replay.positions);
  fields.add("changes", replay.changes, [](const Change& change) {
    return Fields{}
        .add("step", change.step)
        .add("event", to_string(change.event))
        .add("cell", change.cell)
        .add("to", change.to);
  });
  return fields.text();
}

std::string to_json(const Index& index) {
  const Grid& grid = index.grid();
  Fields fields;
  fields.add("rows", grid.shape().rows).add("cols", grid.shape().cols);
  return fields.add("moves", grid.movement().directions())
      .add("bytes", index.bytes().size())
      .text();
}

std::string to_json(const ScenarioResult& result) {
  Fields fields;
  fields.add("rows", result.rows).add("matched", result.rows - result.mismatches.size());
  fields.add("mismatches", result.mismatches, [](const Mismatch& mismatch) {
    const ScenarioRow& row = mismatch.row;
    return Fields{}
        .add("line", row.line)
        .add("start", row.start)
        .add("goal", row.goal)
        .add("recorded", row.length)
        .add("found", mismatch.found);
  });
  return fields.add("seconds", result.seconds).add("threads", result.threads).text();
}

std::string to_json(const CheckedFile& checked) {
  Fields fields;
  fields.add("file", utf8_of(checked.path));
  if (!checked.part.empty()) fields.add("level", checked.part);
  if (!checked.report) {
    fields.add("status", "error").add("error", checked.error);
    if (!checked.legend.empty()) fields.add("legend", JsonText{checked.legend});
    return fields.add("solvable", std::optional<bool>{}).add("complete", false).text();
  }
  add_report(fields, *checked.report, &checked.map->level);
  if (!checked.map->readings.empty() || !checked.map->ignored.empty())
    add_reading(fields, *checked.map);
  return fields.text();
}

std::string to_json(const SolvedFile& solved) {
  Fields fields;
  fields.add("file", utf8_of(solved.path));
  if (!solved.part.empty()) fields.add("level", solved.part);
  if (!solved.route) return fields.add("status", "error").add("error", solved.error).text();
  return '{' + fields.inside() + ',' + to_json(*solved.route).substr(1);
}

std::string to_json(const Map& map, const PathAnswer& answer) {
  Fields fields = path_fields(answer.path);
  add_metres(fields, map, answer.path.cost, answer.path.cells);
  if (answer.smooth_length) fields.add("smooth_length", *answer.smooth_length);
  return fields.add("reason", unless_empty(answer.reason)).text();
}

std::string to_json(const Map& map, const TourAnswer& answer) {
  Fields fields = tour_fields(answer.tour);
  add_metres(fields, map, answer.tour.cost, answer.tour.cells);
  return fields.add("waypoints", answer.waypoints)
      .add("reason", unless_empty(answer.reason))
      .text();
}

std::string info_json(const Map& map, const RegionsAnswer& regions) {
  const Level& level = map.level;
  const auto name_of = [&](const auto& item) { return level.key_names()[item.name].text; };
  Fields fields;
  fields.add("file", map.name).add("format", to_string(map.format));
  fields.add("rows", level.shape().rows).add("cols", level.shape().cols);
  fields.add("regions", regions.sizes.size()).add("region_sizes", regions.sizes);
  fields.add("starts", level.starts()).add("exits", level.exits());
  fields.add("keys", level.keys(), [&](const Key& key) {
    return Fields{}.add("name", name_of(key)).add("cell", key.cell);
  });
  fields.add("doors", level.doors(), [&](const Door& door) {
    return Fields{}.add("name", name_of(door)).add("count", door.count).add("cells", door.cells);
  });
  add_floors_blocks_and_flags(fields, level);
  fields.add("consumable", level.options().consumable).add("goal", to_string(level.goal()));
  if (map.frame) {
    fields.add("resolution", map.frame->resolution)
        .add("origin", map.frame->origin)
        .add("yaw", map.frame->yaw);
  }
  add_reading(fields, map);
  return fields.text();
}

void write_json(std::ostream& out, const FieldAnswer& answer) {
  const auto write_table = [&](std::string_view name, const Table& table) {
    write_json(out << ",\"" << name << "\":", table);
  };
  Fields fields;
  fields.add("sources", answer.sources);
  if (!answer.paths.empty()) fields.add("paths", answer.paths, path_fields);
  out << '{' << fields.inside();
  write_table("field", answer.distances);
  if (answer.directions) write_table("directions", *answer.directions);
  if (answer.nearest) write_table("nearest", *answer.nearest);
  out << '}';
}

void write_json(std::ostream& out, const RegionsAnswer& answer) {
  out << '{' << Fields{}.add("count", answer.sizes.size()).add("sizes", answer.sizes).inside();
  write_json(out << ",\"labels\":", answer.labels);
  out << '}';
}

}  // namespace leewave::io
