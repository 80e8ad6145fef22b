#include "io/formats/image.hpp"

#include <fmt/core.h>

#include "leewave/io/load.hpp"

namespace leewave::io {

bool is_image(std::string_view bytes) { return bytes.starts_with("\x89PNG") || is_netpbm(bytes); }

Image decode_image(std::string_view bytes) {
  if (!is_image(bytes)) throw Error{"this is not a PNG or PGM image; save it as one"};
  return is_netpbm(bytes) ? decode_netpbm(bytes) : decode_png(bytes);
}

Shape image_shape(std::int64_t rows, std::int64_t cols) {
  if (rows > kMaxSide || cols > kMaxSide || rows * cols > kMaxImageCells) {
    throw Error{
        fmt::format("an image of {} by {} pixels is too large; the limits are {} pixels a "
                    "side and {} in all",
                    cols, rows, kMaxSide, kMaxImageCells)};
  }
  return Shape::checked(rows, cols);
}

std::vector<Pixel> grey_palette(int white) {
  std::vector<Pixel> palette;
  for (int sample = 0; sample <= white; ++sample) {
    const auto grey = static_cast<std::uint8_t>(sample * 255 / white);
    palette.push_back({grey, grey, grey});
  }
  return palette;
}

}  // namespace leewave::io
