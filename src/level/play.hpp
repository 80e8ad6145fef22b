// A game in progress, a cell at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "leewave/level.hpp"
#include "leewave/replay.hpp"

namespace leewave::detail {

class Play {
 public:
  /// `level` must outlive the play.
  Play(const Level& level, Movement movement, Goal goal);

  std::span<const Cell> positions() const { return positions_; }
  bool is_taken(std::int32_t key) const { return taken_[key]; }
  std::int32_t held(std::int32_t name) const { return held_[name]; }
  bool has_every_key() const { return keys_left_ == 0; }
  bool is_won() const;
  /// True if a step into the cell would pick up a key or spend some.
  bool changes_keys(Cell cell) const;

  /// The rule that `step` would break now.
  Violation judge(Step step) const;
  /// The same for a step from any open cell to one of its eight neighbours.
  Violation judge(Cell from, Direction direction) const;

  /// Takes a legal step, and returns its cost.
  double take(Step step);
  /// Takes steps for as long as they are one agent's, legal, straight and onto plain floor, which
  /// needs few of the rules. Adds their cost to `cost`, and returns their number.
  std::size_t cross_floor(std::span<const Step> steps, double& cost);

 private:
  bool is_closed_lock(Cell cell) const;

  const Level& level_;
  Movement movement_;
  Goal goal_;
  std::vector<Cell> positions_;
  std::vector<std::int32_t> held_;
  std::vector<bool> taken_;
  std::vector<bool> paid_;  // of each door
  std::size_t keys_left_;
  std::int32_t agents_on_exits_ = 0;
};

}  // namespace leewave::detail
