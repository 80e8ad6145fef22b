// Sets of small numbers, of any size, as runs of words.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace leewave::detail {

using Word = std::uint64_t;

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

constexpr bool has_bit(std::span<const Word> set, std::size_t bit) {
  return ((set[bit / 64] >> (bit % 64)) & 1U) != 0;
}

constexpr void add_bit(std::span<Word> set, std::size_t bit) {
  set[bit / 64] |= Word{1} << (bit % 64);
}

/// True if `set` has every number below `count`.
constexpr bool has_all_below(std::span<const Word> set, std::size_t count) {
  for (std::size_t word = 0; word < count / 64; ++word) {
    if (~set[word] != 0) return false;
  }
  return count % 64 == 0 || std::cmp_greater_equal(std::countr_one(set[count / 64]), count % 64);
}

/// Calls `visit` with each number below `count` that is not in `set`, in rising order.
template <class Visit>
void for_each_missing(std::span<const Word> set, std::size_t count, Visit visit) {
  for (std::size_t base = 0; base < count; base += 64) {
    Word missing = ~set[base / 64];
    if (count - base < 64) missing &= (Word{1} << (count - base)) - 1;
    for (; missing != 0; missing &= missing - 1) {
      visit(static_cast<std::int32_t>(base) + std::countr_zero(missing));
    }
  }
}

/// Many sets of one size, side by side in memory.
class BitRows {
 public:
  BitRows() = default;
  BitRows(std::size_t rows, std::size_t bits) : words_{words_for(bits)}, data_(rows * words_) {}

  std::size_t words() const { return words_; }
  std::span<Word> operator[](std::size_t row) { return {data_.data() + (row * words_), words_}; }
  std::span<const Word> operator[](std::size_t row) const {
    return {data_.data() + (row * words_), words_};
  }

 private:
  std::size_t words_ = 0;
  std::vector<Word> data_;
};

}  // namespace leewave::detail
