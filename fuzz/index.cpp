// Changes to the bytes of an index. The first byte picks the index, and each three after it give a
// place and what to flip there.
#include <algorithm>
#include <cstddef>
#include <cstring>

#include "index/image.hpp"
#include "leewave/leewave.hpp"
#include "support/maps.hpp"
#include "targets.hpp"

namespace leewave::fuzz {
namespace {

std::vector<Index> sample_indexes() {
  std::vector<Index> samples;
  for (int seed = 0; seed < 8; ++seed) {
    support::MapDice dice(seed);
    support::GridModel model = support::make_map("clutter", {12, 13}, dice);
    if (seed > 0) support::add_random_rules(model, dice);
    samples.emplace_back(model.build());
  }
  return samples;
}

/// False if they are refused, by the reader or by a search.
bool can_be_queried(std::span<const std::byte> bytes) try {
  const Index index = Index::from_bytes(bytes);
  const Shape shape = index.grid().shape();
  for (std::size_t i = 0; i < shape.size(); i += 5) {
    const Path path = index.path(shape.cell(i), shape.cell(shape.size() - 1 - i));
    require(std::ranges::all_of(path.cells, [&](Cell cell) { return shape.contains(cell); }),
            "a path stays on the grid");
  }
  return true;
} catch (const Error&) {
  return false;
}

}  // namespace

void fuzz_index(std::string_view input) {
  static const std::vector<Index> samples = sample_indexes();
  if (input.empty()) return;
  const auto number = [&](std::size_t i) -> std::size_t {
    return static_cast<std::uint8_t>(input[i]);
  };
  const std::span<const std::byte> whole = samples[number(0) % samples.size()].bytes();
  std::vector<std::byte> bytes{whole.begin(), whole.end()};
  for (std::size_t i = 1; i + 2 < input.size(); i += 3) {
    bytes[((256 * number(i)) + number(i + 1)) % bytes.size()] ^=
        static_cast<std::byte>(number(i + 2));
  }
  require(std::ranges::equal(bytes, whole) || !can_be_queried(bytes), "a changed index is refused");
  const std::uint64_t checksum = detail::checksum_of(bytes);
  std::memcpy(&bytes[offsetof(detail::ImageHeader, checksum)], &checksum, sizeof checksum);
  can_be_queried(bytes);
}

}  // namespace leewave::fuzz
