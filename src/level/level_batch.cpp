#include "level/level_batch.hpp"

#include <string>

#include "base/parallel.hpp"

namespace leewave::detail {

void for_each_level(std::span<const Level* const> levels, MovementOptions movement,
                    std::optional<Goal> goal, const Limits& limits, const BatchOptions& batch,
                    const LevelJob& job) {
  movement.validate();
  limits.validate();
  for (std::size_t index = 0; index < levels.size(); ++index) {
    try {
      levels[index]->movement(movement);
      levels[index]->require_playable(goal);
    } catch (const Error& error) {
      throw Error{"level " + std::to_string(index) + ": " + error.what()};
    }
  }
  parallel_for_long(levels.size(), batch, [&](int, std::size_t index, const auto& is_dropped) {
    Limits own = limits;
    own.cancelled = [&] { return is_dropped() || (limits.cancelled && limits.cancelled()); };
    job(index, own);
  });
}

std::vector<const Level*> addresses_of(std::span<const Level> levels) {
  std::vector<const Level*> pointers;
  pointers.reserve(levels.size());
  for (const Level& level : levels) pointers.push_back(&level);
  return pointers;
}

}  // namespace leewave::detail
