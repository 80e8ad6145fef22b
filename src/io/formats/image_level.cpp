// A picture of a map: light is open, and a legend gives colours other meanings.
#include <fmt/format.h>

#include "io/formats/colour_legend.hpp"
#include "io/formats/readers.hpp"

namespace leewave::io {
namespace {

/// In the order of the default legend, which spares a pass over the cells.
enum Shade : std::uint8_t { light, dark };

/// As the pixel looks on white paper, from 0 to 255, with the weights of ITU-R BT.601.
int brightness(Pixel pixel) {
  const int luma = ((299 * pixel.red) + (587 * pixel.green) + (114 * pixel.blue) + 500) / 1000;
  return ((luma * pixel.alpha) + (255 * (255 - pixel.alpha))) / 255;
}

}  // namespace

Map read_image(const Source& source) {
  const LoadOptions& options = *source.options;
  const int threshold = options.threshold.value_or(128);
  if (threshold < 0 || threshold > 255) throw Error{"`threshold` must be from 0 to 255"};
  if (options.wall.value_or(0) != 0 && options.wall != 1) {
    throw Error{"for an image, `wall` is 0 if dark pixels are walls and 1 if light ones are"};
  }
  std::vector<Meaning> shades{Meaning::floor(), Meaning::wall()};
  if (options.wall == 1) std::swap(shades[dark], shades[light]);
  const ColourLegend legend{options.legend, shades};

  Image image = decode_image(source.bytes, [&](Pixel pixel) {
    if (const auto index = legend.find(pixel)) return *index;
    const bool is_light = brightness(legend.without_fringe(pixel)) >= threshold;
    return static_cast<std::uint8_t>(is_light ? light : dark);
  });

  Map map = legend.to_map(image.shape, std::move(image.cells), Format::image);
  map.readings.push_back({fmt::format("brightness below {}", threshold), to_string(shades[dark])});
  map.readings.push_back(
      {fmt::format("brightness {} or more", threshold), to_string(shades[light])});
  return map;
}

}  // namespace leewave::io
