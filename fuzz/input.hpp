// Taking a fuzzer's bytes apart.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "leewave/movement.hpp"

namespace leewave::fuzz {

/// The first `count` parts of an input, between which stand lines of "%%". Missing ones are empty.
template <std::size_t count>
std::array<std::string_view, count> parts_of(std::string_view input) {
  constexpr std::string_view kDivider = "\n%%\n";
  std::array<std::string_view, count> parts;
  for (std::string_view& part : parts) {
    part = input.substr(0, input.find(kDivider));
    input.remove_prefix(std::min(part.size() + kDivider.size(), input.size()));
  }
  return parts;
}

/// Makes a choice from each byte. After the last, every choice is the first.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : rest_{bytes} {}

  bool spent() const { return rest_.empty(); }

  /// From 0 up to, but without, `count`, which is at most 256.
  std::int32_t below(std::size_t count) {
    if (rest_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return static_cast<std::int32_t>(byte % count);
  }
  bool flag() { return below(2) == 1; }
  template <class Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }

  Cell cell_in(Shape shape) { return {below(shape.rows), below(shape.cols)}; }
  /// The size of a rectangle at `corner` that lies within `shape`.
  Shape size_at(Cell corner, Shape shape) {
    return {1 + below(shape.rows - corner.row), 1 + below(shape.cols - corner.col)};
  }
  Direction arrow() { return static_cast<Direction>(below(4)); }
  Movement movement() {
    if (!flag()) return {};
    return {Moves::eight, static_cast<Diagonal>(below(2)), static_cast<Corners>(below(3))};
  }

 private:
  std::string_view rest_;
};

}  // namespace leewave::fuzz
