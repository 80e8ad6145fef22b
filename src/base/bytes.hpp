#pragma once

#include <cstddef>
#include <vector>

namespace leewave::detail {

/// The bytes that vectors hold, in use or not.
template <class... Item>
std::size_t bytes_of(const std::vector<Item>&... vectors) {
  return ((vectors.capacity() * sizeof(Item)) + ...);
}

}  // namespace leewave::detail
