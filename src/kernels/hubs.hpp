// The inner loops of an index, which work on a group of 16 hubs at once, one in each lane.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace leewave::detail {

inline constexpr std::uint32_t kGroupSize = 16;

/// The label of a hub that cannot be reached. Integer labels are exact below half of it, so no sum
/// of two is taken for it, and no sum of two bases and two patterns overflows.
template <class Label>
inline constexpr Label kNoHub = std::numeric_limits<Label>::infinity();
template <>
inline constexpr std::uint32_t kNoHub<std::uint32_t> = 1U << 30;

/// A cell's labels for one group. Integers are stored less their least one, the *base*, so that
/// many cells share a pattern. Doubles are stored as they are, since a subtraction would round.
template <class Label>
struct alignas(64) Pattern {
  std::array<Label, kGroupSize> lanes;
};

/// Work for `spread_from_hubs`. Nodes are counted from the first of the part.
template <class Label>
struct HubSpread {
  /// Node i has the steps from `first[i]` up to `first[i + 1]`.
  const std::uint32_t* first;
  const std::uint32_t* ends;
  const Label* lengths;
  /// What `ends` calls the part's first node, and how many it has.
  std::uint32_t begin;
  std::uint32_t size;
  std::uint32_t first_hub;
  std::uint32_t hubs;
  /// The results, for each node.
  Pattern<Label>* patterns;
  Label* bases;
  /// Scratch: `size + 1` numbers each, and as many bits.
  std::uint32_t* order;
  std::uint32_t* ranks;
  std::uint64_t* waiting;
};

/// A field from each hub, within the part. False if a label is too large to be exact.
bool spread_from_hubs(const HubSpread<std::uint32_t>& spread);
bool spread_from_hubs(const HubSpread<double>& spread);

/// What an index holds for one cell: an item of each list for each group above it, from the top.
/// Each list may be read up to kGroupSize items past its end.
///
///     entry:  | number of the pattern | base - anchor |
///             31                 shift                0
struct HubRow {
  const std::uint32_t* groups = nullptr;
  const std::uint32_t* entries = nullptr;
  /// Of the type of the labels.
  const void* anchors = nullptr;
  std::uint32_t count = 0;
  /// 0 for a cell of a cut.
  std::uint32_t leaf = 0;
};

/// The least sum of the two cells' labels for a hub that both have; kNoHub or more if none joins
/// them.
std::uint32_t least_via_hubs(const HubRow& from, const HubRow& to,
                             const Pattern<std::uint32_t>* patterns, int shift);
double least_via_hubs(const HubRow& from, const HubRow& to, const Pattern<double>* patterns,
                      int shift);

}  // namespace leewave::detail
