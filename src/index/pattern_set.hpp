#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "kernels/hubs.hpp"

namespace leewave::detail {

/// Numbers the distinct patterns.
template <class Label>
class PatternSet {
 public:
  const std::vector<Pattern<Label>>& patterns() const { return patterns_; }

  void clear() {
    patterns_.clear();
    slots_.assign(kFirstSlots, 0);
  }

  std::uint32_t number(const Pattern<Label>& pattern) {
    const std::uint32_t hash = hash_of(pattern);
    std::size_t at = hash & (slots_.size() - 1);
    for (; slots_[at] != 0; at = (at + 1) & (slots_.size() - 1)) {
      const std::uint32_t known = static_cast<std::uint32_t>(slots_[at]) - 1;
      if (slots_[at] >> 32 == hash && are_same(patterns_[known], pattern)) return known;
    }
    patterns_.push_back(pattern);
    slots_[at] = std::uint64_t{hash} << 32 | patterns_.size();
    if (2 * patterns_.size() > slots_.size()) grow();
    return static_cast<std::uint32_t>(patterns_.size() - 1);
  }

  static bool are_same(const Pattern<Label>& a, const Pattern<Label>& b) {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < kWords; ++i) differences |= word(a, i) ^ word(b, i);
    return differences == 0;
  }

 private:
  static constexpr std::size_t kFirstSlots = 256;
  static constexpr std::size_t kWords = sizeof(Pattern<Label>) / 8;

  static std::uint64_t word(const Pattern<Label>& pattern, std::size_t i) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &pattern.lanes[i * 8 / sizeof(Label)], sizeof bits);
    return bits;
  }

  static std::uint32_t hash_of(const Pattern<Label>& pattern) {
    constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < kWords; ++i) {
      const std::uint64_t bits = word(pattern, i);
      sum += (bits ^ (bits >> 31)) * (kOdd + (i * 0x3C6EF372FE94F82A));
    }
    return static_cast<std::uint32_t>(((sum ^ (sum >> 32)) * kOdd) >> 32);
  }

  void grow() {
    std::vector<std::uint64_t> larger(4 * slots_.size());
    for (const std::uint64_t slot : slots_) {
      if (slot == 0) continue;
      std::size_t at = (slot >> 32) & (larger.size() - 1);
      while (larger[at] != 0) at = (at + 1) & (larger.size() - 1);
      larger[at] = slot;
    }
    slots_.swap(larger);
  }

  std::vector<Pattern<Label>> patterns_;
  /// A pattern's hash, and below that 1 more than its number; 0 if free.
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(kFirstSlots);
};

}  // namespace leewave::detail
