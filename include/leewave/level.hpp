// A grid, and the meaning of everything on it. The rules of play are in docs/levels.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "leewave/error.hpp"
#include "leewave/grid.hpp"
#include "leewave/legend.hpp"

namespace leewave {

enum class Goal : std::uint8_t { keys, exit, keys_and_exit };
constexpr auto names_of(Goal /*any*/) { return name_list("keys", "exit", "keys+exit"); }

/// Throws Error, listing the choices, for any other name.
Goal parse_goal(std::string_view name);

/// A meaning placed on a rectangle. It replaces what the grid, or an earlier object, has there.
/// A key or a start takes exactly one cell; a lock is one door, whatever its size.
///
/// Thin walls lie between cells, so those that were there stay, and the object's go on each of its
/// cells. Floor with thin walls adds them and replaces nothing.
struct Object {
  Cell at;
  Shape size{1, 1};
  Meaning is;
  /// What the author's editor calls it, such as "Cave/Entities/Door#12". Reports quote it.
  std::string label;

  friend bool operator==(const Object&, const Object&) = default;
};

/// A named part of the grid, such as one storey of a dungeon. It has no effect on play.
struct Floor {
  std::string name;
  Cell at;
  Shape size;
  /// The row and column that the floor's editor shows for the cell `at`.
  Cell origin;

  friend bool operator==(const Floor&, const Floor&) = default;
};

/// The fields of the JSON form other than `grid` and `legend`.
struct LevelOptions {
  std::vector<Object> objects;
  /// The names of the keys that a door uses up.
  std::vector<std::string> consumable;
  /// Without one: `exit` if the level has an exit, and `keys` otherwise.
  std::optional<Goal> goal;
  /// For a map with more costs than a legend can hold; as a rule, empty. Row-major: what each cell
  /// with a symbol of Kind::cost costs, in place of that symbol's cost, and 1 for every other cell.
  std::vector<double> costs;
  /// The level's own. The options of a search override it.
  MovementOptions movement;
  std::vector<Floor> floors;

  friend bool operator==(const LevelOptions&, const LevelOptions&) = default;
};

/// Bad input at a place in a text. `what()` reads "line 3, column 7: unknown symbol ...".
class TextError : public Error {
 public:
  /// Both count from 1, and columns count characters.
  TextError(std::int64_t line, std::int64_t column, const std::string& reason);

  std::int64_t line() const { return line_; }
  std::int64_t column() const { return column_; }
  /// The message without its place.
  std::string_view reason() const;
  /// The message as compilers write it: "maze.txt:3:7: unknown symbol ...".
  std::string in_file(std::string_view file) const;

 private:
  std::int64_t line_;
  std::int64_t column_;
};

/// A name that a key, a lock or terrain that needs a key carries.
struct KeyName {
  std::string text;
  bool consumable = false;
  /// How many keys of the name lie in the level; 0 if no key carries it.
  std::int32_t copies = 0;
};

struct Key {
  Cell cell;
  /// An index into Level::key_names.
  std::int32_t name = 0;
};

/// One lock cell of the grid, or one lock object.
struct Door {
  /// In reading order; never empty.
  std::vector<Cell> cells;
  /// An index into Level::key_names.
  std::int32_t name = 0;
  std::int32_t count = 1;
};

struct Portal {
  std::string name;
  /// In reading order. A portal of one cell leads nowhere.
  std::vector<Cell> cells;
};

/// What switches or plates set, and gates follow. Its cells are in reading order.
struct Flag {
  std::string name;
  std::vector<Cell> switches;
  std::vector<Cell> plates;
  std::vector<Cell> gates;
  /// True if it has plates, and each begins with a block on it.
  bool starts_on = false;
};

/// For each cell, an index into a table of meanings.
using MeaningIndices = std::variant<std::vector<std::uint8_t>, std::vector<std::uint32_t>>;

/// Whether a level's terrain has as walls or as floor all that is closed when play begins: locks,
/// terrain that needs a key, shut gates and blocks.
enum class Locks : std::uint8_t { closed, open };

/// A level never changes, but for its goal and movement, so threads may share it. It takes two
/// bytes a cell, three more with over 256 meanings, four more with objects and one more with thin
/// walls. It has at most 2^22 each of starts, keys, lock cells and portal cells, and its objects'
/// areas add up to at most kMaxCells. One with no start, key or exit is a legal map, though it
/// cannot be solved or checked.
class Level {
 public:
  /// From plain rows, as they are typed or saved: any line ends, a byte-order mark, blank lines
  /// around the grid, trailing spaces and uniform indentation make no difference. Spaces are kept
  /// if the legend gives them a meaning. Throws TextError where it can name a place.
  static Level parse(std::string_view text);
  static Level parse(std::string_view text, Legend legend, LevelOptions options = {});

  /// From rows that are taken exactly as they are. Errors name the cell.
  static Level from_rows(std::span<const std::string> rows);
  static Level from_rows(std::span<const std::string> rows, Legend legend,
                         LevelOptions options = {});

  /// For maps that are not text: cell i means `table[indices[i]]`. Each meaning is given a symbol,
  /// the default one if there is one. Up to a million of them may be other than costs.
  static Level from_indices(Shape shape, MeaningIndices indices, std::span<const Meaning> table,
                            LevelOptions options = {});

  Shape shape() const { return shape_; }
  Goal goal() const;
  void set_goal(Goal goal) { options_.goal = goal; }
  /// The level's own movement, with what `instead` gives in its place. Throws Error if that is a
  /// `diagonal` or `corners` for four moves.
  Movement movement(MovementOptions instead = {}) const {
    return instead.over(options_.movement).or_defaults();
  }
  /// Makes `movement(instead)` the level's own.
  void set_movement(MovementOptions instead);
  /// Throws Error unless there is a start, and something to reach for its goal, or for `instead`;
  /// and if an object has `erased` a wall or a door.
  void require_playable(std::optional<Goal> instead = {}) const;

  // What stands in the level, objects included. Each list is in reading order, by first cell.

  /// One for each agent.
  std::span<const Cell> starts() const { return starts_; }
  std::span<const Cell> exits() const { return exits_; }
  std::span<const Key> keys() const { return keys_; }
  std::span<const Door> doors() const { return doors_; }
  std::span<const Portal> portals() const { return portals_; }
  std::span<const OneWay> one_way_cells() const { return one_way_cells_; }
  /// Where they begin.
  std::span<const Cell> blocks() const { return blocks_; }
  /// The cells that are more than a start, an exit, a key, a lock or a portal, with any cost and
  /// thin walls: those with an arrow, for example, or with a portal and a lock.
  std::span<const Cell> special_cells() const { return special_cells_; }
  /// Sorted by their text.
  std::span<const KeyName> key_names() const { return key_names_; }
  /// Sorted by their names.
  std::span<const Flag> flags() const { return flags_; }
  /// An index into one of those two lists, for a name that is in it.
  std::int32_t key_name_index(std::string_view name) const;
  std::int32_t flag_index(std::string_view name) const;
  /// True if some cell has a cost; and if every cost is a whole number below 2^31.
  bool has_costs() const { return highest_cost_ > 0; }
  bool has_integer_costs() const { return has_integer_costs_; }
  bool has_thin_walls() const { return !thin_walls_.empty(); }

  // One cell, which must lie inside the grid. Objects are included.

  /// Of every cell, row-major.
  std::span<const Kind> kinds() const { return kinds_; }
  Kind kind(Cell cell) const { return kinds_[shape_.index(cell)]; }
  /// Its `walls` are `thin_walls(cell)`.
  Meaning meaning(Cell cell) const;
  /// The same without a copy, and so with only the `walls` and `cost` of its symbol or object.
  const Meaning& given_meaning(Cell cell) const { return listed_meaning(shape_.index(cell)); }
  /// True for a lock, terrain that needs a key, a block, and a gate that is shut when play begins.
  bool starts_closed(Cell cell) const;
  /// The first of the options' floors that holds the cell, or null.
  const Floor* floor_at(Cell cell) const;
  /// The sides with a thin wall, whether this cell or its neighbour was given it.
  Sides thin_walls(Cell cell) const {
    return has_thin_walls() ? thin_walls_[shape_.index(cell)] : 0;
  }
  /// One that a step to a neighbour crosses, or whose corner it passes.
  std::optional<ThinWall> thin_wall_met(Cell from, Direction step) const;
  /// Kind::wall under a key or a start object; Kind::lock or Kind::gate under any object but
  /// floor, a wall, a lock or a gate. Such a level is taken for a mistake. As a rule, Kind::floor.
  Kind erased(Cell cell) const {
    return erased_.empty() ? Kind::floor : erased_[shape_.index(cell)];
  }
  /// For a cell with something erased: both things, and what to do about it.
  std::string describe_erased(Cell cell) const;
  /// What a step of length 1 into the cell costs.
  double cost(Cell cell) const {
    return has_costs() && kind(cell) >= Kind::cost ? listed_cost(shape_.index(cell)) : 1;
  }
  /// Direction::none unless the cell is one-way.
  Direction arrow(Cell cell) const {
    return kind(cell) >= Kind::one_way ? listed_meaning(shape_.index(cell)).arrow : Direction::none;
  }
  /// For a key, a lock or a portal, its index into keys(), doors() or portals(); otherwise -1.
  /// Takes logarithmic time.
  std::int32_t item_at(Cell cell) const;
  /// The same for the portal of a cell of any kind.
  std::int32_t portal_at(Cell cell) const;
  bool share_portal(Cell a, Cell b) const;
  /// The object that the cell takes its meaning from, or null.
  const Object* object_at(Cell cell) const;
  /// The grid's own symbol there, whether or not an object covers it.
  std::string_view symbol(Cell cell) const;
  /// What reports call the thing there, with its object's label: "lock B at 2,3".
  std::string describe(Cell cell) const;
  /// The same for one of the cell's meanings: "switch lamp at 2,3", though a key lies on it.
  std::string describe(Cell cell, Kind part) const;
  /// "2,3" or, on a floor, "2,15 in cellar (x 3, y 2)", with the place as its editor shows it.
  std::string describe_place(Cell cell) const;

  /// The terrain, with its costs, thin walls, one-way cells, portals and links. What is `erased`
  /// still stands in it. Throws Error for what a Grid cannot hold: a cell that dictates a step, and
  /// Corners::squeeze if it would let a step slip past a closed lock, which it takes for a wall.
  Grid grid(MovementOptions instead = {}, Locks locks = Locks::closed) const;

  // `from_rows(rows(), legend(), options())` makes the same level again.

  std::vector<std::string> rows() const;
  const Legend& legend() const { return *legend_; }
  const LevelOptions& options() const { return options_; }
  /// True if those three are the same, in whatever order the legends list their symbols.
  bool operator==(const Level& other) const;

 private:
  class Builder;
  /// A key, lock or portal cell, by its row-major index.
  struct ItemCell {
    std::int32_t cell;
    std::int32_t item;
  };

  Level(Shape shape, MeaningIndices indices, std::shared_ptr<const Legend> legend,
        LevelOptions options);
  std::size_t entry_at(std::size_t cell) const;
  const Meaning& listed_meaning(std::size_t cell) const;
  double listed_cost(std::size_t cell) const;
  template <class Cost>
  void give_costs_to(Grid& grid) const;

  Shape shape_;
  std::shared_ptr<const Legend> legend_;
  LevelOptions options_;
  MeaningIndices entries_;               // into the legend
  std::vector<std::int32_t> object_of_;  // of each cell, or -1; empty without objects
  std::vector<Kind> kinds_;
  std::vector<Sides> thin_walls_;  // of each cell; empty without any
  std::vector<Kind> erased_;       // likewise
  std::vector<ItemCell> item_cells_;
  std::vector<ItemCell> portal_cells_;
  std::vector<Cell> special_cells_;
  std::vector<Cell> starts_;
  std::vector<Cell> exits_;
  std::vector<Key> keys_;
  std::vector<Door> doors_;
  std::vector<Portal> portals_;
  std::vector<OneWay> one_way_cells_;
  std::vector<Cell> blocks_;
  std::vector<KeyName> key_names_;
  std::vector<Flag> flags_;
  double highest_cost_ = 0;
  bool has_integer_costs_ = true;
};

}  // namespace leewave
