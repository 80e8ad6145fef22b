#pragma once

#include <string_view>

#include "leewave/level.hpp"

namespace leewave {

/// A level in which `k` is used up, `H` needs two of those, arrows are one-way and `0` is a portal.
inline Level sketch(std::string_view text, Legend legend = {}) {
  legend.set(">", Meaning::one_way(Direction::right)).set("<", Meaning::one_way(Direction::left));
  legend.set("v", Meaning::one_way(Direction::down)).set("^", Meaning::one_way(Direction::up));
  legend.set("H", Meaning::lock("k", 2)).set("0", Meaning::portal("stairs"));
  return Level::parse(text, legend, {.consumable = {"k"}});
}

}  // namespace leewave
