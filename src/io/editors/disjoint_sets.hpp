// Numbers that are joined into groups.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace leewave::io {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : lower_(count) {
    std::iota(lower_.begin(), lower_.end(), 0);
  }

  /// The lowest number in its group.
  std::size_t first_of(std::size_t item) {
    while (lower_[item] != item) item = lower_[item] = lower_[lower_[item]];
    return item;
  }
  void join(std::size_t a, std::size_t b) {
    a = first_of(a);
    b = first_of(b);
    lower_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::size_t> lower_;
};

}  // namespace leewave::io
