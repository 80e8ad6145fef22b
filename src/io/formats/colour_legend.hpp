// The colours of a legend file, and the level that an image makes with them.
#pragma once

#include <optional>
#include <vector>

#include "io/formats/image.hpp"
#include "leewave/io/load.hpp"

namespace leewave::io {

/// Numbers the meanings of an image's pixels: first the reader's own, then the legend's colours.
class ColourLegend {
 public:
  ColourLegend(const LegendFile& file, std::vector<Meaning> own_meanings);

  /// The index of the pixel's colour, or of the colour whose soft edge against black or white it
  /// is the inner half of.
  std::optional<std::uint8_t> find(Pixel pixel) const;
  /// For the outer half of such an edge, the black or white behind it; otherwise `pixel` itself.
  Pixel without_fringe(Pixel pixel) const;

  /// `cells` holds an index for each pixel. A dot of paint is one start, key or door.
  Map to_map(Shape shape, std::vector<std::uint8_t> cells, Format format) const;

 private:
  struct Edge {
    std::size_t colour;
    Pixel background;
    bool inner;
  };

  std::optional<Edge> find_edge(Pixel pixel) const;

  const LegendFile* file_;
  std::size_t own_count_;
  std::vector<Meaning> meanings_;
  std::vector<Pixel> colours_;
  std::vector<Reading> readings_;
};

}  // namespace leewave::io
