#pragma once

#include <cstddef>
#include <vector>

namespace leewave::detail {

template <class Item>
std::size_t bytes_of(const std::vector<Item>& items) {
  return items.capacity() * sizeof(Item);
}

}  // namespace leewave::detail
