#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace leewave::detail {

/// The bytes that vectors hold, in use or not.
template <class... Item>
std::size_t bytes_of(const std::vector<Item>&... vectors) {
  return ((vectors.capacity() * sizeof(Item)) + ...);
}

/// About the bytes that a hash table takes to hold `key`.
inline std::size_t entry_memory(const std::u32string& key) {
  constexpr std::size_t kNodeAndBuckets = 112;
  return kNodeAndBuckets + (key.size() * sizeof(char32_t));
}

}  // namespace leewave::detail
