// Levels as Python holds them, and the arguments of the searches through them.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "gil.hpp"
#include "leewave/io/load.hpp"
#include "results.hpp"

namespace leewave::python {

/// The class Level. It never changes, so searches and results share it.
struct SharedLevel {
  explicit SharedLevel(io::Map loaded) : map{std::make_shared<const io::Map>(std::move(loaded))} {}

  const Level& level() const { return map->level; }
  Backdrop backdrop() const { return {.map = map}; }

  std::shared_ptr<const io::Map> map;
};

using PyLevel = Hinted<"leewave.typing.LevelLike">;
using PyLevels = Hinted<"collections.abc.Iterable[leewave.typing.LevelLike]">;

/// From a Level, its rows, or the dict of its JSON form.
SharedLevel to_level(nb::handle value);

/// The argument of a batch. An error names the index of the level.
struct LevelList {
  explicit LevelList(nb::handle values);

  /// Gives each answer its level to be drawn on.
  template <class Value>
  std::vector<Result<Value>> with_levels(std::vector<Value> values) const {
    std::vector<Result<Value>> results;
    results.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      results.push_back({std::move(values[i]), owners[i].backdrop()});
    }
    return results;
  }

  std::vector<SharedLevel> owners;
  std::vector<const Level*> levels;
};

/// From a legend file, its contents as a dict, or just the dict of symbols.
io::LegendFile to_legend(nb::handle value);

std::optional<Goal> to_goal(nb::handle goal);
/// None leaves a limit at its default.
Limits to_limits(nb::handle time_limit, nb::handle memory_limit);

}  // namespace leewave::python

/// The arguments of to_limits, with their defaults.
#define LEEWAVE_LIMIT_ARGUMENTS "time_limit"_a = nb::none(), "memory_limit"_a = nb::none()
