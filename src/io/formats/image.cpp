#include "io/formats/image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "leewave/io/load.hpp"

namespace leewave::io {

ImageBuilder::ImageBuilder(Shape shape, std::size_t channels, std::span<const Pixel> palette,
                           const Classify& classify)
    : image_{shape}, channels_{channels}, classify_{&classify} {
  image_.cells.reserve(shape.size());
  if (channels == 1) {
    for (std::size_t i = 0; i < palette_classes_.size(); ++i) {
      palette_classes_[i] = i < palette.size() ? classify(palette[i]) : palette_classes_[i - 1];
    }
    int changes = 0;
    for (std::uint8_t i = 0; i < 255; ++i) {
      if (palette_classes_[i] == palette_classes_[i + 1]) continue;
      last_before_step_ = ++changes == 1 ? std::optional{i} : std::nullopt;
    }
  } else {
    known_.assign(4096, {0, classify(Pixel::unpacked(0))});
  }
}

template <std::size_t channels>
void ImageBuilder::classify_colours(const std::uint8_t* samples, std::span<std::uint8_t> row) {
  Known* known = known_.data();
  for (std::uint8_t& cell : row) {
    const Pixel pixel{samples[0], samples[1], samples[2],
                      channels == 4 ? samples[3] : std::uint8_t{255}};
    std::uint32_t colour = 0;
    std::memcpy(&colour, &pixel, sizeof colour);
    Known& slot = known[(colour * 0x9E3779B1U) >> 20U];
    if (slot.colour != colour) slot = {colour, (*classify_)(pixel)};
    cell = slot.cell;
    samples += channels;
  }
}

void ImageBuilder::add_row(const std::uint8_t* samples) {
  image_.cells.resize(image_.cells.size() + image_.shape.cols);
  const std::span row = std::span{image_.cells}.last(image_.shape.cols);
  if (channels_ == 3) {
    classify_colours<3>(samples, row);
  } else if (channels_ == 4) {
    classify_colours<4>(samples, row);
  } else if (last_before_step_) {
    const std::uint8_t last = *last_before_step_;
    const std::uint8_t low = palette_classes_.front();
    const std::uint8_t high = palette_classes_.back();
    for (std::uint8_t& cell : row) cell = *samples++ <= last ? low : high;
  } else {
    const std::uint8_t* classes = palette_classes_.data();
    for (std::uint8_t& cell : row) cell = classes[*samples++];
  }
}

bool is_image(std::string_view bytes) {
  return bytes.starts_with("\x89PNG") || is_netpbm(bytes) || is_bmp(bytes);
}

Image decode_image(std::string_view bytes, const Classify& classify) {
  if (!is_image(bytes)) throw Error{"this is not a PNG, PGM or BMP image; save it as one"};
  if (is_bmp(bytes)) return decode_bmp(bytes, classify);
  return is_netpbm(bytes) ? decode_netpbm(bytes, classify) : decode_png(bytes, classify);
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

void refuse_short_image(Shape shape) {
  throw Error{fmt::format("the file is too short for the {} by {} image that its header claims",
                          shape.cols, shape.rows)};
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
