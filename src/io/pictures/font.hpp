// Letters as strokes, so that a PNG needs no font from the system and is the same everywhere.
#pragma once

#include <string_view>
#include <vector>

#include "io/pictures/scene.hpp"

namespace leewave::io {

/// In this font, which is about as wide as Helvetica.
double text_width(std::string_view text, double size);

/// A character that the font lacks is drawn as a box.
std::vector<Line> strokes_of(const Text& text);

}  // namespace leewave::io
