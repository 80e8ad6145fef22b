// Searches many levels, on every core.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "leewave/level.hpp"
#include "leewave/parallel.hpp"
#include "leewave/route.hpp"

namespace leewave::detail {

/// Searches the level of that index, within limits that also end it when the batch is cancelled.
using LevelJob = std::function<void(std::size_t index, const Limits& limits)>;

/// Before any job runs, throws Error, naming the index, for a level that is not playable.
void for_each_level(std::span<const Level* const> levels, MovementOptions movement,
                    std::optional<Goal> goal, const Limits& limits, const BatchOptions& batch,
                    const LevelJob& job);

/// What `solve` or `check` answers for each level.
template <class Answer, class Options>
std::vector<Answer> answer_each(Answer (*answer)(const Level&, const Options&),
                                std::span<const Level* const> levels, const Options& options,
                                const BatchOptions& batch) {
  std::vector<Answer> answers(levels.size());
  for_each_level(levels, options.movement, options.goal, options.limits, batch,
                 [&](std::size_t index, const Limits& limits) {
                   Options own = options;
                   own.limits = limits;
                   answers[index] = answer(*levels[index], own);
                 });
  return answers;
}

std::vector<const Level*> addresses_of(std::span<const Level> levels);

}  // namespace leewave::detail
