// Which search answers a question.
#pragma once

#include <optional>
#include <span>

#include "grid/terrain.hpp"
#include "leewave/field.hpp"
#include "search/methods/method.hpp"

namespace leewave::detail {

struct Question {
  /// `labels` asks for a TileSearch, whose labels the caller reads.
  enum Kind : std::uint8_t { path, whole_field, range, labels };

  Kind kind = labels;
  std::span<const Cell> starts{};
  std::span<const Cell> goals{};
  FieldOptions field{};
};

/// For tests, and for measuring what each search is worth.
struct Preference {
  /// Takes every question that it can, and leaves the rest to the real sweep.
  std::optional<Method> only;
  std::optional<Method> without;
};

/// The first method after `tried` that can answer the question, and is likely to be the fastest. It
/// depends on nothing else, so the same input always gives the same path.
Method choose_method(const Terrain& terrain, const Question& question, Preference preference,
                     std::optional<Method> tried = std::nullopt);

}  // namespace leewave::detail
