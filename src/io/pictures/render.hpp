// The three forms of a picture.
#pragma once

#include <span>
#include <string>

#include "io/pictures/scene.hpp"
#include "leewave/io/picture.hpp"

namespace leewave::io {

std::string to_svg(const Scene& scene, Motion motion);
std::string to_png(const Scene& scene);
std::string to_text(const Sheet& sheet, const Terminal& terminal);

/// A PNG of `pixels`: three bytes for each, or with a palette one. With `clear_first`, the
/// palette's first colour is transparent.
std::string encode_png(Shape shape, std::span<const std::uint8_t> pixels,
                       std::span<const Colour> palette = {}, bool clear_first = false);

}  // namespace leewave::io
