// The plain way to check or solve a level with mechanisms, tuned: a search over (cell, state).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "dungeon_search.hpp"

namespace leewave::bench {

/// For one agent, four moves, no costs and the goal `exit`; for up to 64 keys, doors, flags and
/// fragile cells, and four blocks; and for no conveyor, pit or portal.
///
/// The states that differ only in the agent's cell are a layer, which has a byte for each cell. A
/// step onto plain floor reads that byte and nothing else.
class AdventureSearch {
 public:
  explicit AdventureSearch(const Level& level);

  /// Floods each part of each layer once, and then goes back from the wins over those parts.
  /// Nothing if there are more than `most_layers`.
  std::optional<DungeonSearch::Verdict> check(std::size_t most_layers);
  /// A breadth-first search, which ends at the first exit.
  std::optional<int> solve();

 private:
  // The marks of cells that a search has not been to. It numbers the others from 1.
  static constexpr std::uint8_t kPlain = 0;
  static constexpr std::uint8_t kRuled = 254;
  static constexpr std::uint8_t kWall = 255;
  static constexpr std::int32_t kByLink = 4;

  struct State {
    std::uint64_t bits = 0;
    /// Sorted; 0 for none.
    std::array<std::uint16_t, 4> blocks{};

    friend bool operator==(const State&, const State&) = default;
  };

  struct Hash {
    std::size_t operator()(const State& state) const;
  };

  struct Layer {
    State state;
    std::vector<std::uint8_t> marks;
    /// The number of each part that `check` has marked.
    std::vector<std::int32_t> parts;
  };

  /// What a cell asks for and does, as masks of a state's bits.
  struct Rule {
    Meaning is;
    std::uint64_t own = 0;
    std::uint64_t keys = 0;
    std::uint64_t doors = 0;
    std::uint64_t flag = 0;
    std::vector<std::uint16_t> plates;
  };

  struct Place {
    Layer* layer = nullptr;
    std::int32_t cell = 0;
    /// The step that ice dictates, or -1.
    std::int32_t way = -1;
  };

  std::int32_t index(Cell cell) const { return ((cell.row + 1) * stride_) + cell.col; }
  void add_rule(const Level& level, Cell cell);
  Layer* layer_of(const State& state);
  static bool may_enter(const State& state, const Rule& rule);
  std::optional<State> push(State state, std::int32_t cell, std::int32_t way) const;
  std::optional<Place> step(Place from, std::int32_t way);
  /// The first and the last that are to be tried.
  std::pair<std::int32_t, std::int32_t> ways_from(Place place) const {
    if (place.way >= 0) return {place.way, place.way};
    return {0, rule_of_[place.cell] == 0 ? kByLink - 1 : kByLink};
  }
  /// Nothing also for plain floor that has been marked.
  std::optional<Place> step_quickly(Place from, std::int32_t way) {
    if (rule_of_[from.cell] != 0) return step(from, way);
    const std::int32_t cell = from.cell + jumps_[way];
    const std::uint8_t mark = from.layer->marks[cell];
    if (mark == kPlain) return Place{from.layer, cell};
    return mark == kRuled || rule_of_[cell] != 0 ? step(from, way) : std::nullopt;
  }
  std::int32_t part_at(Place place);

  std::int32_t stride_;
  std::array<std::int32_t, 4> jumps_;
  std::int32_t start_;
  State first_;
  std::vector<std::uint8_t> plan_;
  std::vector<std::int32_t> rule_of_;
  std::vector<Rule> rules_;
  /// Cells that are as good as floor once one of some bits is set: keys, doors and lakes.
  std::vector<std::pair<std::int32_t, std::uint64_t>> spent_cells_;
  std::unordered_map<State, Layer, Hash> layers_;
  std::vector<std::int32_t> queue_;
  std::vector<std::pair<std::int32_t, Place>> ways_out_;  // of a part, that are still to follow
  std::int32_t parts_ = 0;
  std::vector<std::int32_t> wins_;
};

}  // namespace leewave::bench
