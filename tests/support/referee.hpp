// The rules of a level, spelt out a second time. It shares no code with the engine, and asks a
// level only what each cell means. Thin walls it takes from the legend and the objects.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "leewave/level.hpp"
#include "leewave/route.hpp"

namespace leewave::support {

struct RefereeOptions {
  Movement movement;
  /// In place of the level's own.
  std::optional<Goal> goal;
  /// Lock cells that the player keeps out of, and that let no diagonal by. Rides do not heed that.
  std::set<Cell> jammed;
  /// Lets play go on after the goal is met.
  bool endless = false;
  /// Terrain that needs a key of this name can never be entered.
  std::string withheld;
};

class Referee {
 public:
  struct State {
    /// The index of each one's cell.
    std::u32string agents;
    /// Sorted: a cell's index and a Mark, in one number.
    std::u32string marks;
    /// The agent that must move next, and where to.
    std::optional<std::pair<int, Cell>> dictated;

    friend bool operator==(const State&, const State&) = default;
  };

  struct Hash {
    std::size_t operator()(const State& state) const;
  };

  explicit Referee(const Level& level, RefereeOptions options = {});

  const State& start() const { return start_; }
  int agents() const { return static_cast<int>(start_.agents.size()); }
  Cell position(const State& state, int agent) const { return shape_.cell(state.agents[agent]); }
  bool is_won(const State& state) const;
  /// The name of the key that still lies on `cell`, if there is one.
  std::optional<std::string> key_on(const State& state, Cell cell) const;

  /// The cells that a step from `cell` could enter, were nothing in its way.
  std::vector<Cell> candidates(Cell cell) const;
  /// The state after `step`, and its cost; nothing if it is illegal.
  std::optional<std::pair<State, double>> play(const State& state, Step step) const;

 private:
  /// A key that is taken is used, and so is the first cell of a door that is paid for. A flag is
  /// on at its first switch.
  using Mark = char32_t;
  static constexpr Mark kUsed = 0;
  static constexpr Mark kBroken = 1;
  static constexpr Mark kBlock = 2;
  static constexpr Mark kOn = 3;
  static constexpr Mark kMarks = 4;

  char32_t number(Cell cell, Mark mark) const { return (shape_.index(cell) * kMarks) + mark; }
  bool has(const State& state, Cell cell, Mark mark) const {
    return state.marks.find(number(cell, mark)) != std::u32string::npos;
  }
  void flip(State& state, Cell cell, Mark mark) const;
  const Meaning& at(Cell cell) const { return meanings_[shape_.index(cell)]; }
  void list_what_is_on(Cell cell);
  bool is_used(const State& state, Cell cell) const;
  int held(const State& state, const std::string& name) const;
  bool is_on(const State& state, const std::string& flag) const;
  bool is_closed_lock(const State& state, Cell cell, bool as_it_is) const;
  bool is_barred(const State& state, Cell cell, bool as_it_is) const;
  bool jumps(Cell from, Cell to) const;
  bool may_push(const State& state, Cell from, Cell to) const;
  bool is_legal(const State& state, Step step, bool as_it_is) const;
  bool has_thin_wall(Cell a, Cell b) const { return thin_walls_.contains(std::minmax(a, b)); }
  bool may_walk(const State& state, Cell from, Cell to, bool as_it_is) const;

  Shape shape_;
  RefereeOptions options_;
  std::set<std::string> consumable_;
  std::vector<Meaning> meanings_;
  std::vector<Cell> firsts_;  // a cell itself; for an object's cells, the first
  std::vector<Cell> keys_;
  std::map<std::string, Cell> first_switches_;
  std::multimap<std::string, Cell> plates_;
  std::set<std::pair<Cell, Cell>> thin_walls_;  // the cells on either side
  State start_;
};

struct Replayed {
  /// Empty if every step is legal; otherwise which one is not.
  std::string fault;
  bool won = false;
  double cost = 0;
  /// Names, in pickup order.
  std::vector<std::string> keys;
  /// After the last legal step.
  Referee::State state;
};

Replayed replay_slowly(const Level& level, std::span<const Step> steps,
                       const RefereeOptions& options = {});

}  // namespace leewave::support
