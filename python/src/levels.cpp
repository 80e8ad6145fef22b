// The class Level: making one, and looking at it.
#include "levels.hpp"

#include <limits>
#include <new>

#include "arguments.hpp"
#include "array.hpp"
#include "bindings.hpp"
#include "cells.hpp"
#include "leewave/io/json_level.hpp"

namespace leewave::python {
namespace {

/// `value` may hold sets, and NumPy's arrays and numbers.
std::string to_json_text(nb::handle value) {
  const nb::object plain = nb::cpp_function([](nb::handle item) -> nb::object {
    if (nb::hasattr(item, "tolist")) return item.attr("tolist")();
    if (PyAnySet_Check(item.ptr())) return nb::list{item};
    refuse_type("each part of a level", "something that JSON can hold", item);
  });
  try {
    return text_of(nb::module_::import_("json").attr("dumps")(value, "default"_a = plain,
                                                              "allow_nan"_a = false));
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_ValueError)) throw;
    throw Error{"a level holds only what JSON can, so write \"wall\" for an infinite cost: " +
                text_of(error.value())};
  }
}

io::LegendFile legend_of(nb::handle symbols) {
  const nb::dict form;
  form["legend"] = symbols;
  return io::legend_from_json(to_json_text(form));
}

/// Each row is a string, perhaps with the line end that `readlines` leaves, or a list of symbols.
std::vector<std::string> to_rows(nb::handle grid) {
  std::vector<std::string> rows;
  const nb::tuple items = to_items(grid, "grid", "a list of rows");
  rows.reserve(items.size());
  for (const nb::handle item : items) {
    if (nb::isinstance<nb::str>(item)) {
      const std::string_view row = to_text(item, "grid");
      rows.emplace_back(row.substr(0, row.find_last_not_of("\r\n") + 1));
      continue;
    }
    std::string& row = rows.emplace_back();
    for (const nb::handle symbol : to_items(item, "each row of grid", "a string")) {
      row += to_text(symbol, "each symbol of grid (leewave.Grid takes numbers)");
    }
  }
  return rows;
}

Level parse_text(std::string_view text, const nb::dict& fields) {
  const auto parse = [&] {
    if (!fields.contains("legend")) return Level::parse(text);
    Legend legend;
    for (const auto& [symbol, meaning] : legend_of(fields["legend"]).entries)
      legend.set(symbol, meaning);
    return Level::parse(text, std::move(legend));
  };
  // A file's name is one line, which is either a row of keys and floor or has unknown symbols.
  const std::string hint = "; to read a file, use leewave.load";
  try {
    Level level = parse();
    if (level.shape().rows > 1 || !level.starts().empty()) return level;
  } catch (const TextError& error) {
    if (text.find_first_of("@\n") != std::string_view::npos) throw;
    throw Error{error.what() + hint};
  }
  throw Error{"grid is one line of text with no start" + hint};
}

/// JSON would write a Floor, which is a tuple, as a list.
nb::list with_floors_as_dicts(nb::handle floors) {
  nb::list dicts;
  for (const nb::handle floor : to_items(floors, "floors", "a list of floors")) {
    dicts.append(nb::hasattr(floor, "_asdict") ? floor.attr("_asdict")() : nb::borrow(floor));
  }
  return dicts;
}

/// From the fields of the JSON form. A grid alone, the common case, needs no JSON.
io::Map read_level(nb::handle grid, const nb::dict& fields) {
  const bool is_text = nb::isinstance<nb::str>(grid);
  if (fields.empty()) {
    return {is_text ? parse_text(to_text(grid, "grid"), fields) : Level::from_rows(to_rows(grid))};
  }
  const auto form = nb::cast<nb::dict>(fields.attr("copy")());
  form["grid"] = is_text ? parse_text(to_text(grid, "grid"), fields).rows() : to_rows(grid);
  if (form.contains("floors")) form["floors"] = with_floors_as_dicts(form["floors"]);
  return {io::level_from_json(to_json_text(form)), io::Format::json};
}

void make_level(SharedLevel* self, nb::handle grid, const nb::kwargs& fields) {
  new (self) SharedLevel{read_level(grid, fields)};
}

SharedGrid level_grid(const SharedLevel& self, const PyInt& moves, const PyDiagonal& diagonal,
                      const PyCorners& corners, const PyBool& open_locks, const PyInt& size,
                      const PyFloat& radius) {
  const MovementOptions movement = to_movement_options(moves, diagonal, corners);
  const Agent agent = to_agent(size, radius, self.map->frame);
  const Locks locks = to_flag(open_locks, "open_locks") ? Locks::open : Locks::closed;
  return SharedGrid{without_gil([&] {
    Grid grid = self.level().grid(movement, locks);
    return agent.size == 1 && agent.radius == 0 ? std::move(grid) : grid.for_agent(agent);
  })};
}

template <class Item>
std::vector<Item> listed(std::span<const Item> items) {
  return {items.begin(), items.end()};
}

std::vector<std::pair<std::string_view, Cell>> level_keys(const SharedLevel& self) {
  std::vector<std::pair<std::string_view, Cell>> keys;
  for (const Key& key : self.level().keys()) {
    keys.emplace_back(self.level().key_names()[key.name].text, key.cell);
  }
  return keys;
}

std::vector<std::pair<std::string_view, std::vector<Cell>>> level_doors(const SharedLevel& self) {
  std::vector<std::pair<std::string_view, std::vector<Cell>>> doors;
  for (const Door& door : self.level().doors()) {
    doors.emplace_back(self.level().key_names()[door.name].text, door.cells);
  }
  return doors;
}

/// Which file a level came from makes no difference to any answer.
bool are_equal(const SharedLevel& self, const SharedLevel& other) {
  const auto frame_of = [](const SharedLevel& level) {
    return nb::cast(level.map->frame, nb::rv_policy::copy);
  };
  return self.level() == other.level() && self.map->unknown == other.map->unknown &&
         frame_of(self).equal(frame_of(other));
}

nb::str level_repr(const SharedLevel& self) {
  const Level& level = self.level();
  return nb::str{"<Level {}x{}: {}, {}, {}, {}>"}.format(
      level.shape().rows, level.shape().cols, io::counted(std::ssize(level.starts()), "start"),
      io::counted(std::ssize(level.keys()), "key"), io::counted(std::ssize(level.doors()), "door"),
      io::counted(std::ssize(level.exits()), "exit"));
}

}  // namespace

SharedLevel to_level(nb::handle value) {
  if (nb::isinstance<SharedLevel>(value)) return nb::cast<const SharedLevel&>(value);
  if (nb::isinstance<nb::dict>(value)) {
    return SharedLevel{{io::level_from_json(to_json_text(value)), io::Format::json}};
  }
  if (nb::isinstance<nb::list>(value) || nb::isinstance<nb::tuple>(value) || Array::is_one(value)) {
    return SharedLevel{{Level::from_rows(to_rows(value))}};
  }
  refuse_type("level", "a Level (from leewave.load or leewave.Level), rows or a dict", value);
}

LevelList::LevelList(nb::handle values) {
  for (const nb::handle value : to_items(values, "levels", "a list of levels")) {
    try {
      owners.push_back(to_level(value));
    } catch (const Error& error) {
      throw Error{"levels[" + std::to_string(owners.size()) + "]: " + error.what()};
    }
    levels.push_back(&owners.back().level());
  }
}

io::LegendFile to_legend(nb::handle value) {
  if (!nb::isinstance<nb::dict>(value)) return io::load_legend(to_path(value, "legend"));
  const auto given = nb::borrow<nb::dict>(value);
  if (given.contains("legend") || given.contains("consumable") || given.contains("goal")) {
    return io::legend_from_json(to_json_text(given));
  }
  return legend_of(given);
}

std::optional<Goal> to_goal(nb::handle goal) {
  if (goal.is_none()) return std::nullopt;
  return parse_goal(to_text(goal, "goal"));
}

Limits to_limits(nb::handle time_limit, nb::handle memory_limit) {
  const auto positive = [](nb::handle value, std::string_view name) {
    const double number = to_number(value, name);
    if (number > 0) return number;
    throw Error{std::string{name} + " is " + text_of(value) + "; give more than 0, or inf"};
  };
  Limits limits;
  if (!time_limit.is_none()) limits.seconds = positive(time_limit, "time_limit");
  if (!memory_limit.is_none()) {
    constexpr auto kMost = static_cast<double>(std::numeric_limits<std::ptrdiff_t>::max());
    limits.memory =
        static_cast<std::size_t>(std::min(positive(memory_limit, "memory_limit"), kMost));
  }
  return limits;
}

LevelClass bind_levels(nb::module_& module) {
  LevelClass level{module, "Level",
                   R"(A grid, and the meaning of everything on it. It never changes.

The arguments are the fields of the JSON form, so `Level(**form)` reads one.

Args:
    grid: The rows, as strings, lists of symbols or one text. By default . is
        floor, # wall, @ start, $ exit, a-z keys and A-Z their locks.
    legend: More symbols, or other meanings for those. `leewave.typing.Meaning`
        lists the meanings.
    objects: Meanings placed on rectangles.
    floors: Named parts of the grid, for reports and pictures: each a `Floor`, or
        a dict with "name", "at" and "size".
    costs: Each cell's own cost where its symbol is a cost, and 1 elsewhere.
    consumable: The names of the keys that a door uses up.
    goal: "keys", "exit" or "keys+exit".
    moves, diagonal, corners: The level's own movement, as for `Grid`. The same
        arguments of a search override it, each by itself.

>>> lw.Level(["@.a..", "###.#", "b.A.B"])
<Level 3x5: 1 start, 2 keys, 2 doors, 0 exits>
>>> lw.solve(lw.Level(["@~$"], legend={"~": {"cost": 5}})).cost
6)"};
  level.def("__init__", make_level, "grid"_a.none(), "fields"_a,
            nb::sig("def __init__(self, grid: str | "
                    "collections.abc.Iterable[collections.abc.Iterable[str]], *, "
                    "legend: collections.abc.Mapping[str, typing.Any] = ..., "
                    "objects: collections.abc.Sequence[collections.abc.Mapping[str, typing.Any]] "
                    "= ..., floors: collections.abc.Sequence[leewave._records.Floor | "
                    "collections.abc.Mapping[str, typing.Any]] = ..., costs: "
                    "numpy.typing.ArrayLike = ..., consumable: "
                    "collections.abc.Collection[str] = ..., "
                    "goal: leewave.typing.Goal = ..., moves: int = ..., "
                    "diagonal: leewave.typing.Diagonal = ..., corners: leewave.typing.Corners = "
                    "...) -> None"));
  level.def_prop_ro(
      "shape", [](const SharedLevel& self) { return self.level().shape(); }, "(rows, cols)");
  level.def_prop_ro(
      "goal", [](const SharedLevel& self) { return self.level().goal(); }, "What wins the level.");
  level.def_prop_ro(
      "moves", [](const SharedLevel& self) { return self.level().movement().directions(); },
      "Of its own movement: 4 or 8.");
  level.def_prop_ro(
      "diagonal", [](const SharedLevel& self) { return self.level().movement().diagonal; },
      "Of its own movement: 'sqrt2' or 'one'.");
  level.def_prop_ro(
      "corners", [](const SharedLevel& self) { return self.level().movement().corners; },
      "Of its own movement: 'never', 'cut' or 'squeeze'.");
  level.def_prop_ro(
      "starts", [](const SharedLevel& self) { return listed(self.level().starts()); },
      "A cell for each agent, in reading order.");
  level.def_prop_ro(
      "exits", [](const SharedLevel& self) { return listed(self.level().exits()); },
      "Their cells, in reading order.");
  level.def_prop_ro("keys", level_keys, "(name, cell) for each key.");
  level.def_prop_ro("doors", level_doors, "(name of its key, cells) for each door.");
  level.def_prop_ro(
      "blocks", [](const SharedLevel& self) { return listed(self.level().blocks()); },
      "The cells where they begin, in reading order.");
  level.def_prop_ro(
      "flags", [](const SharedLevel& self) -> Hinted<"list[leewave._records.Flag]"> {
        return as_records("Flag", self.level().flags());
      },
      "A Flag for each name that a switch, a plate or a gate carries, sorted by name.");
  level.def_prop_ro(
      "floors", [](const SharedLevel& self) -> Hinted<"list[leewave._records.Floor]"> {
        return as_records("Floor", self.level().options().floors);
      },
      "A Floor for each named part of the grid.");
  level.def(
      "describe_place",
      [](const SharedLevel& self, const PyCell& cell) {
        return self.level().describe_place(to_cell(cell, "cell", self.level().shape()));
      },
      "cell"_a, R"(The cell as reports give it: on a floor, with its place in the editor.

>>> level = lw.Level(["@#.$"], floors=[lw.Floor("cellar", at=(0, 2), size=(1, 2))])
>>> level.describe_place((0, 3))
'0,3 in cellar (x 1, y 0)')");
  level.def_prop_ro(
      "rows", [](const SharedLevel& self) { return self.level().rows(); },
      "The grid's symbols, without the objects.");
  level.def("grid", level_grid, LEEWAVE_LEVEL_MOVEMENT_ARGUMENTS, nb::kw_only(),
            "open_locks"_a = false, "size"_a = 1, "radius"_a = 0.0,
            R"(A new Grid with the level's terrain.

Locks, shut gates, blocks and terrain that needs a key are walls, unless
`open_locks`. A grid cannot hold ice, conveyors or forced links: ValueError.
`size` and `radius` are as for `Grid.for_agent`, but on a ROS map `radius` is in
metres.

>>> lw.Level(["@.A$"]).grid().path((0, 0), (0, 3))
<Path unreachable>)");
  level.def(
      "to_json", [](const SharedLevel& self) { return io::to_json(self.level()); },
      "The text of the JSON form, which holds every rule.");
  level.def("__eq__", are_equal, nb::is_operator(),
            nb::sig("def __eq__(self, other: object, /) -> bool"));
  level.def("__hash__", [](const SharedLevel& self) {
    return nb::hash(nb::tuple{nb::cast(self.level().rows())});
  });
  level.def("__repr__", level_repr);
  return level;
}

}  // namespace leewave::python
