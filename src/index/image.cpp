#include "index/image.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "leewave/error.hpp"

namespace leewave::detail {
namespace {

constexpr std::size_t kLineBytes = 64;
constexpr std::size_t kHeaderBytes = 128;
static_assert(sizeof(ImageHeader) == kHeaderBytes && sizeof(HubBlock) == 24);
static_assert(std::endian::native == std::endian::little);

struct alignas(kLineBytes) ImageLine {
  std::array<std::byte, kLineBytes> bytes;
};

std::uint64_t padded_size(std::uint64_t size) {
  return (size + (2 * kLineBytes) - 1) / kLineBytes * kLineBytes;
}

ImageHeader read_header(std::span<const std::byte> bytes) {
  if (!Image::has_magic(bytes)) {
    throw Error{"this is not a Leewave index; make one with `leewave index MAP -o FILE`"};
  }
  ImageHeader header{.size = kHeaderBytes};
  if (bytes.size() >= kHeaderBytes) std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version != ImageHeader{}.version) {
    throw Error{"this index is of version " + std::to_string(header.version) +
                ", and this Leewave reads version 1; build it again"};
  }
  if (bytes.size() < header.size) {
    throw Error{"this index is cut short after " + std::to_string(bytes.size()) +
                " bytes; copy it or build it again"};
  }
  const bool adds_up =
      header.size == bytes.size() &&
      std::ranges::all_of(header.sizes, [&](std::uint64_t size) { return size < header.size; }) &&
      Image::size_for(header) == header.size;
  if (!adds_up || checksum_of(bytes) != header.checksum) refuse_damaged_index();
  return header;
}

}  // namespace

void refuse_damaged_index() { throw Error{"this index is damaged; copy it or build it again"}; }

// Each round is one to one, so a change within one word always shows. Four sums run side by side.
std::uint64_t checksum_of(std::span<const std::byte> image) {
  const auto mix = [](std::uint64_t sum, std::uint64_t word) {
    sum = (sum ^ word) * 0x9E3779B97F4A7C15;
    return sum ^ (sum >> 29);
  };
  std::array<std::uint64_t, 4> sums{1, 2, 3, 4};
  for (std::size_t at = sizeof sums; at + sizeof sums <= image.size(); at += sizeof sums) {
    for (std::size_t i = 0; i < sums.size(); ++i) {
      std::uint64_t word = 0;
      std::memcpy(&word, image.data() + at + (i * sizeof word), sizeof word);
      sums[i] = mix(sums[i], word);
    }
  }
  return mix(mix(mix(sums[0], sums[1]), sums[2]), sums[3]);
}

Image::Image(const ImageHeader& header) : header_{header} {
  header_.size = size_for(header);
  allocate(static_cast<std::size_t>(header_.size));
  find_sections();
}

Image::Image(std::span<const std::byte> bytes, std::shared_ptr<const void> owner)
    : header_{read_header(bytes)}, bytes_{bytes}, owner_{std::move(owner)} {
  if (!owner_ || reinterpret_cast<std::uintptr_t>(bytes.data()) % kLineBytes != 0) {
    const auto source = owner_;  // which must outlive the copying
    allocate(bytes.size());
    std::memcpy(own_, bytes.data(), bytes.size());
  }
  find_sections();
  if (!stays_in_bounds()) refuse_damaged_index();
}

bool Image::has_magic(std::span<const std::byte> bytes) {
  const auto magic = ImageHeader{}.magic;
  return bytes.size() >= magic.size() && std::memcmp(bytes.data(), magic.data(), magic.size()) == 0;
}

std::uint64_t Image::size_for(const ImageHeader& header) {
  std::uint64_t size = kHeaderBytes;
  for (const std::uint64_t section : header.sizes) size += padded_size(section);
  return size;
}

void Image::seal() {
  std::memcpy(own_, &header_, sizeof header_);
  header_.checksum = checksum_of(bytes_);
  std::memcpy(own_, &header_, sizeof header_);
}

void Image::allocate(std::size_t size) {
  const auto lines = std::make_shared<std::vector<ImageLine>>(size / kLineBytes);
  own_ = reinterpret_cast<std::byte*>(lines->data());
  bytes_ = {own_, size};
  owner_ = lines;
}

void Image::find_sections() {
  std::size_t at = kHeaderBytes;
  for (std::size_t i = 0; i < kSections; ++i) {
    starts_[i] = at;
    at += static_cast<std::size_t>(padded_size(header_.sizes[i]));
  }
}

bool Image::stays_in_bounds() const {
  const std::uint64_t label_bytes = header_.label_bytes;
  const std::uint64_t sides = header_.sides;
  const auto places = items<std::uint32_t>(Section::places);
  const auto blocks = items<HubBlock>(Section::blocks);
  const auto entries = items<std::uint32_t>(Section::entries);
  if ((label_bytes != 4 && label_bytes != 8) || (sides != 1 && sides != 2) || header_.shift > 31 ||
      header_.shape.rows < 1 || header_.shape.cols < 1 ||
      std::int64_t{header_.shape.rows} * header_.shape.cols != std::ssize(places)) {
    return false;
  }
  const std::size_t steps = items<std::uint8_t>(Section::steps).size();
  if (steps != 0 && steps != places.size()) return false;
  const auto is_whole = [&](const HubBlock& block) {
    const std::uint64_t row = block.count * sides;
    return block.cells <= kBlockCells && block.entries + (row * block.cells) <= entries.size() &&
           (block.anchors + row) * label_bytes <= items<std::byte>(Section::anchors).size() &&
           std::uint64_t{block.groups} + block.count <=
               items<std::uint32_t>(Section::groups).size();
  };
  const auto is_in_a_block = [&](std::uint32_t place) {
    const std::uint32_t block = place >> kSlotBits;
    return place == kWallPlace ||
           (block < blocks.size() && place % kBlockCells < blocks[block].cells);
  };
  std::uint32_t greatest = 0;
  for (const std::uint32_t entry : entries) greatest = std::max(greatest, entry);
  const std::uint64_t patterns =
      items<std::byte>(Section::patterns).size() / (kGroupSize * label_bytes);
  return (entries.empty() || greatest >> header_.shift < patterns) &&
         std::ranges::all_of(blocks, is_whole) && std::ranges::all_of(places, is_in_a_block);
}

}  // namespace leewave::detail
