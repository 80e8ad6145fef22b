// The bytes of an index, which are the same in memory and in a file. docs/formats.md lists them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "kernels/hubs.hpp"
#include "leewave/cell.hpp"

namespace leewave::detail {

/// Cells of one leaf or one cut, whose bases are so alike that they share their anchors.
struct HubBlock {
  /// Where its lists begin, in their sections. Each cell has its own entries.
  std::uint32_t entries = 0;
  std::uint32_t anchors = 0;
  std::uint32_t groups = 0;
  /// As in HubRow.
  std::uint32_t count = 0;
  std::uint32_t leaf = 0;
  std::uint32_t cells = 0;
};

/// A cell's place is the number of its block, and below that its slot in the block.
inline constexpr int kSlotBits = 7;
inline constexpr std::uint32_t kBlockCells = 1U << kSlotBits;
inline constexpr std::uint32_t kWallPlace = ~0U;

enum class Section : std::uint8_t {
  grid,
  places,
  blocks,
  groups,
  entries,
  anchors,
  patterns,
  steps
};
inline constexpr std::size_t kSections = 8;

struct ImageHeader {
  std::array<std::uint8_t, 8> magic{0x89, 'L', 'W', 'I', '\r', '\n', 0x1A, '\n'};
  std::uint64_t version = 1;
  std::uint64_t size = 0;
  /// Of all that follows it.
  std::uint64_t checksum = 0;
  Shape shape;
  /// 4 for integers, and 8 for doubles.
  std::uint64_t label_bytes = 4;
  /// 2 if the labels from the hubs follow those to them, and 1 if they are the same.
  std::uint64_t sides = 1;
  /// As in HubRow.
  std::uint64_t shift = 0;
  /// In bytes.
  std::array<std::uint64_t, kSections> sizes{};
};

/// The header and then the sections, each at a multiple of 64 bytes and with 64 to spare after it.
class Image {
 public:
  /// Zeros, to be filled in and then sealed.
  explicit Image(const ImageHeader& header);
  /// Throws Error unless the checksum is right, and no query can read outside the bytes.
  Image(std::span<const std::byte> bytes, std::shared_ptr<const void> owner);

  static bool has_magic(std::span<const std::byte> bytes);
  static std::uint64_t size_for(const ImageHeader& header);

  const ImageHeader& header() const { return header_; }
  std::span<const std::byte> bytes() const { return bytes_; }

  template <class Item>
  std::span<const Item> items(Section section) const {
    const auto i = static_cast<std::size_t>(section);
    return {reinterpret_cast<const Item*>(bytes_.data() + starts_[i]),
            static_cast<std::size_t>(header_.sizes[i] / sizeof(Item))};
  }
  template <class Item>
  Item* fill(Section section) {
    return reinterpret_cast<Item*>(own_ + starts_[static_cast<std::size_t>(section)]);
  }
  /// Writes the header, with the checksum of the bytes as they are now.
  void seal();

 private:
  void allocate(std::size_t size);
  void find_sections();
  bool stays_in_bounds() const;

  ImageHeader header_;
  std::array<std::size_t, kSections> starts_{};
  std::span<const std::byte> bytes_;
  std::shared_ptr<const void> owner_;
  std::byte* own_ = nullptr;
};

/// What ImageHeader::checksum must be, for a whole image.
std::uint64_t checksum_of(std::span<const std::byte> image);

[[noreturn]] void refuse_damaged_index();

}  // namespace leewave::detail
