// What the symbols of a level stand for.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "leewave/movement.hpp"

namespace leewave {

/// What a cell is, first of all: a start, an exit, a key, a lock or a block if it has one, or else
/// the first of its other `Meaning::parts`.
///
/// `ignore` has no effect on play, and no cell of a level is of that kind: a symbol with it is
/// floor, and an object with it leaves its cells as they are.
enum class Kind : std::uint8_t {
  floor,
  wall,
  cost,
  one_way,
  start,
  exit,
  key,
  lock,
  portal,
  ignore,
  needs,
  link,
  /// Called "switch" everywhere but in C++.
  lever,
  gate,
  ice,
  conveyor,
  fragile,
  block,
  plate,
};
/// These are also the words of the JSON form.
constexpr auto names_of(Kind /*any*/) {
  return name_list("floor", "wall", "cost", "one_way", "start", "exit", "key", "lock", "portal",
                   "ignore", "needs", "link", "switch", "gate", "ice", "conveyor", "fragile",
                   "block", "plate");
}

/// What a switch does to its flag.
enum class Sets : std::uint8_t { toggle, on, off };

constexpr auto names_of(Sets /*any*/) { return name_list("toggle", "on", "off"); }

/// How its flag must stand for a gate to be open.
enum class OpenWhen : std::uint8_t { on, off };

constexpr auto names_of(OpenWhen /*any*/) { return name_list("on", "off"); }

/// A set of a cell's four sides, as in `side(Direction::up) | side(Direction::left)`.
using Sides = std::uint8_t;

/// The side that a straight step in `direction` leaves by.
constexpr Sides side(Direction direction) {
  return static_cast<Sides>(1U << static_cast<unsigned>(direction));
}

/// The directions of the sides, in the order of Direction.
std::vector<Direction> directions_of(Sides sides);

/// What a cell is. The functions that make one throw Error for an empty name, a count below 1, a
/// diagonal arrow or conveyor, or a cost that is not above 0.
struct Meaning {
  Kind kind = Kind::floor;
  /// Of a key or a lock.
  std::string name;
  /// How many keys a lock needs.
  std::int32_t count = 1;
  /// Of a one-way cell.
  Direction arrow = Direction::none;
  /// What a step of length 1 into the cell costs.
  double cost = 1;
  /// The sides with a thin wall.
  Sides walls = 0;
  /// Of the portal that the cell belongs to.
  std::string portal_name;
  /// The name of a key without which the cell cannot be entered.
  std::string needs;
  /// Where a link leads, and whether who enters the cell must take it.
  std::optional<Cell> link;
  bool is_forced = false;
  /// The flag that a switch sets, and how.
  std::string switch_name;
  Sets sets = Sets::toggle;
  /// The flag that a gate follows, and how.
  std::string gate_name;
  OpenWhen open_when = OpenWhen::on;
  /// The flag of a plate.
  std::string plate_name;
  bool is_ice = false;
  Direction conveyor = Direction::none;
  bool is_fragile = false;

  static Meaning floor() { return {Kind::floor}; }
  static Meaning wall() { return {Kind::wall}; }
  static Meaning start() { return {Kind::start}; }
  static Meaning exit() { return {Kind::exit}; }
  static Meaning ignore() { return {Kind::ignore}; }
  static Meaning key(std::string name);
  static Meaning lock(std::string name, std::int64_t count = 1);
  static Meaning one_way(Direction arrow);
  static Meaning portal(std::string name);
  /// Floor that costs `cost` to enter. Infinity gives a wall.
  static Meaning costing(double cost);
  static Meaning needing(std::string name);
  static Meaning link_to(Cell target, bool is_forced = false);
  static Meaning lever(std::string flag, Sets sets = Sets::toggle);
  static Meaning gate(std::string flag, OpenWhen open_when = OpenWhen::on);
  static Meaning plate(std::string flag);
  static Meaning block() { return {Kind::block}; }
  static Meaning ice() { return {.kind = Kind::ice, .is_ice = true}; }
  static Meaning conveying(Direction way);
  static Meaning fragile() { return {.kind = Kind::fragile, .is_fragile = true}; }

  /// Both meanings on one cell, such as a key on dear ground. Throws Error for two of one sort, for
  /// two of start, exit, key, lock and block, for two of portal, link, ice and conveyor, for a wall
  /// with anything but thin walls, and for `ignore`.
  Meaning with(const Meaning& other) const;
  /// The same, with thin walls on these sides too.
  Meaning with_walls(Sides sides) const;
  /// The single meanings that make this one up, that of its `kind` first, without the thin walls.
  std::vector<Meaning> parts() const;
  /// The name of the key, portal or flag that its `kind` is about; empty if there is none.
  const std::string& own_name() const;

  /// Throws Error unless the functions above could have made this.
  void validate() const;

  friend auto operator<=>(const Meaning&, const Meaning&) = default;
};

/// In words, for messages: "wall", "key a", "lock small (needs 2)", "one-way up", "cost 2.5",
/// "key a with cost 2", "floor with thin walls up and left".
std::string to_string(const Meaning& meaning);

/// Gives symbols their meanings. A symbol is one Unicode character, written in UTF-8.
class Legend {
 public:
  struct Entry {
    std::string symbol;
    Meaning meaning;

    friend bool operator==(const Entry&, const Entry&) = default;
  };

  /// The default: `.` floor, `#` wall, `@` start, `$` exit, `a`-`z` keys, `A`-`Z` their locks.
  Legend();

  /// Adds a symbol, or overrides it. Throws Error unless `symbol` is one character, and no line
  /// end. Kind::ignore is stored as floor.
  Legend& set(std::string_view symbol, Meaning meaning);

  /// The index of `symbol` among the entries, or -1.
  std::int32_t find(std::string_view symbol) const;
  /// The default symbols first, then the others in the order that they were added.
  std::span<const Entry> entries() const { return entries_; }
  /// The entries that differ from the default: the `legend` of the JSON form.
  std::vector<Entry> changes() const;

 private:
  std::vector<Entry> entries_;
  std::map<std::string, std::int32_t, std::less<>> added_;
};

}  // namespace leewave
