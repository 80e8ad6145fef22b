// Decoded images, which plain pictures and ROS maps share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "leewave/cell.hpp"

namespace leewave::io {

struct Pixel {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  /// From 0xRRGGBBAA.
  static constexpr Pixel unpacked(std::uint32_t value) {
    const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(value >> shift); };
    return {byte(24), byte(16), byte(8), byte(0)};
  }

  friend bool operator==(const Pixel&, const Pixel&) = default;
};

struct Image {
  Shape shape;
  /// 1 for an index into the palette, 3 for red, green and blue, and 4 with alpha.
  std::size_t channels = 1;
  std::vector<Pixel> palette;
  std::vector<std::uint8_t> samples;
};

/// True for PNG, and for PGM and the rest of its family.
bool is_image(std::string_view bytes);
bool is_netpbm(std::string_view bytes);

/// Each throws Error for a damaged file, and before it allocates for one that claims too much.
Image decode_image(std::string_view bytes);
Image decode_png(std::string_view bytes);
Image decode_netpbm(std::string_view bytes);

/// Throws Error past kMaxImageCells.
Shape image_shape(std::int64_t rows, std::int64_t cols);

/// The greys of an image whose samples run from 0, black, to `white`.
std::vector<Pixel> grey_palette(int white);

/// `classify(pixel)` for each pixel, which must depend on nothing else.
template <class Classify>
std::vector<std::uint8_t> classify_pixels(Image image, Classify classify) {
  std::vector<std::uint8_t> cells = std::move(image.samples);
  if (image.channels == 1) {
    std::array<std::uint8_t, 256> classes{};
    std::ranges::transform(image.palette, classes.begin(), classify);
    for (std::uint8_t& cell : cells) cell = classes[cell];
    return cells;
  }
  // Maps have few colours, so the answers are remembered in a small table.
  struct Known {
    std::uint32_t colour;
    std::uint8_t cell;
  };
  std::vector<Known> known(4096, {0, classify(Pixel::unpacked(0))});
  const std::size_t count = image.shape.size();
  const std::size_t channels = image.channels;
  std::uint8_t* out = cells.data();
  for (const std::uint8_t* in = out; in != cells.data() + (count * channels); in += channels) {
    const std::uint32_t colour = (std::uint32_t{in[0]} << 24U) | (std::uint32_t{in[1]} << 16U) |
                                 (std::uint32_t{in[2]} << 8U) | (channels == 4 ? in[3] : 255U);
    Known& slot = known[(colour * 0x9E3779B1U) >> 20U];
    if (slot.colour != colour) slot = {colour, classify(Pixel::unpacked(colour))};
    *out++ = slot.cell;
  }
  return {cells.data(), out};
}

}  // namespace leewave::io
