// Tests many things at once.
#pragma once

#include <cstdint>
#include <span>

namespace leewave::detail {

/// Offers `items` to `accept`, then each half of a group that it refuses, in order, down to single
/// items. If few are refused on their own, it takes far fewer calls than there are items.
template <class Accept>
void offer_by_halves(std::span<const std::int32_t> items, const Accept& accept) {
  if (items.empty() || accept(items) || items.size() == 1) return;
  offer_by_halves(items.first(items.size() / 2), accept);
  offer_by_halves(items.subspan(items.size() / 2), accept);
}

}  // namespace leewave::detail
