// What the numbers of a matrix mean, whichever format they come in.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "leewave/io/load.hpp"

namespace leewave::io {

/// Collects the cells of a number matrix in reading order.
class NumberCells {
 public:
  explicit NumberCells(const LoadOptions& options);

  /// Throws Error, without a place, for a number that has no meaning.
  void add(double number) { push(index_of(number)); }
  /// The same for each of a run of small numbers, less `zero`; size() tells how far it came.
  void add_bytes(std::string_view bytes, std::uint8_t zero = 0);

  void reserve(std::size_t cells) { narrow_.reserve(cells); }
  std::size_t size() const { return narrow_.size() + wide_.size(); }

  Map finish(Shape shape, Format format);

 private:
  static constexpr std::uint32_t kUnseen = ~std::uint32_t{0};

  std::uint32_t index_of(double number) {
    if (number >= 0 && number < 256) {
      const auto whole = static_cast<std::uint8_t>(number);
      if (whole == number && byte_indices_[whole] != kUnseen) return byte_indices_[whole];
    }
    return look_up(number);
  }
  void push(std::uint32_t index) {
    if (wide_.empty() && index < 256) {
      narrow_.push_back(static_cast<std::uint8_t>(index));
    } else {
      push_wide(index);
    }
  }
  std::uint32_t look_up(double number);
  void push_wide(std::uint32_t index);
  Meaning meaning_of(double number);

  const LoadOptions* options_;
  double wall_;
  std::map<double, Meaning> legend_;
  std::vector<Meaning> meanings_;
  std::map<double, std::string> readings_;
  bool has_costs_ = false;
  std::array<std::uint32_t, 256> byte_indices_{};
  std::unordered_map<double, std::uint32_t> indices_;
  // The cells move from the first to the second with the 257th meaning.
  std::vector<std::uint8_t> narrow_;
  std::vector<std::uint32_t> wide_;
};

}  // namespace leewave::io
