// What a picture shows.
#pragma once

#include <pugixml.hpp>

#include "io/formats/image.hpp"
#include "io/pictures/palette.hpp"
#include "reading.hpp"

namespace leewave::io {

inline pugi::xml_document parsed_svg(const std::string& svg) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(svg.c_str())) << svg.substr(0, 2000);
  return document;
}

/// Either the numbers on the rulers, or all other text.
inline Rows texts_in(const std::string& svg, bool of_rulers = false) {
  Rows texts;
  const pugi::xml_document document = parsed_svg(svg);
  for (const pugi::xml_node text : document.child("svg").children("text")) {
    const bool is_faint = std::string_view{text.attribute("fill").value()} == "#6a7388";
    if (is_faint == of_rulers) texts.emplace_back(text.child_value());
  }
  return texts;
}

inline std::size_t pixels_of(const Picture& picture, Colour colour) {
  const auto [red, green, blue] = channels_of(colour);
  const Pixel wanted{red, green, blue};
  const Image image =
      decode_png(picture.png(), [&](Pixel pixel) { return pixel == wanted ? 1 : 0; });
  return std::ranges::count(image.cells, 1);
}

}  // namespace leewave::io
