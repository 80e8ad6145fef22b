// Decoded images, which plain pictures and ROS maps share.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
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

/// A class for each pixel, row-major.
struct Image {
  Shape shape;
  std::vector<std::uint8_t> cells;
};

/// Gives a pixel its class, which must depend on nothing else.
using Classify = std::function<std::uint8_t(Pixel)>;

/// Turns rows of samples into classes as they are decoded, so that an image takes a byte a pixel.
class ImageBuilder {
 public:
  /// `channels` is 1 for an index into `palette`, 3 for red, green and blue, and 4 with alpha.
  ImageBuilder(Shape shape, std::size_t channels, std::span<const Pixel> palette,
               const Classify& classify);

  void add_row(const std::uint8_t* samples);
  Image finish() { return std::move(image_); }

 private:
  struct Known {
    std::uint32_t colour;
    std::uint8_t cell;
  };

  template <std::size_t channels>
  void classify_colours(const std::uint8_t* samples, std::span<std::uint8_t> row);

  Image image_;
  std::size_t channels_;
  const Classify* classify_;
  std::array<std::uint8_t, 256> palette_classes_{};
  /// Set if a threshold splits the palette in two. Comparing vectorises, and a table does not.
  std::optional<std::uint8_t> last_before_step_;
  /// Maps have few colours, so the latest answers are kept, by a hash of the colour.
  std::vector<Known> known_;
};

/// True for PNG, BMP, and PGM and the rest of its family.
bool is_image(std::string_view bytes);
bool is_bmp(std::string_view bytes);
bool is_netpbm(std::string_view bytes);

/// Each throws Error for a damaged file, and before it allocates for one that claims too much.
Image decode_image(std::string_view bytes, const Classify& classify);
Image decode_bmp(std::string_view bytes, const Classify& classify);
Image decode_png(std::string_view bytes, const Classify& classify);
Image decode_netpbm(std::string_view bytes, const Classify& classify);

/// Throws Error past kMaxImageCells.
Shape image_shape(std::int64_t rows, std::int64_t cols);
[[noreturn]] void refuse_short_image(Shape shape);

/// The greys of an image whose samples run from 0, black, to `white`.
std::vector<Pixel> grey_palette(int white);

}  // namespace leewave::io
