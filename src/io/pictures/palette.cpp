#include "io/pictures/palette.hpp"

#include <algorithm>
#include <cmath>

namespace leewave::io {
namespace {

constexpr Colour kFloorColour = 0xF6F3EC;

/// From near to far. Lightness falls all the way, so the order needs no sense of hue, and the last
/// is still lighter than a wall.
constexpr std::array<Colour, 6> kHeatStops{0xFDE95A, 0xA5DB5A, 0x3FBF8F,
                                           0x2A9BB5, 0x4A73C9, 0x7A4BB8};

/// Pale, and with no blue, which is for water and ice.
constexpr std::array<Colour, ground::kStageCount> kStageColours{0xFCF5CF, 0xDDF0D5, 0xFADFE4,
                                                                0xE9E1F7, 0xFDE4C8};

GroundPalette make_ground_palette() {
  GroundPalette palette{kFloorColour, 0x2B3245, 0xAEB4C0, 0xD9DCE3,
                        0xE2E0EE,     0xD3F0FA, 0xE6D5B8, 0xD2D3D6};
  std::ranges::copy(kStageColours, palette.begin() + ground::kStages);
  for (std::size_t i = 0; i < kAccents.size(); ++i) {
    palette.at(ground::tint(i)) = mix(kFloorColour, accent(i), 0.35);
    palette.at(ground::terrain(i)) = mix(kPaper, accent(i), 0.55);
  }
  for (int i = 0; i < ground::kCostCount; ++i) {
    palette.at(ground::kCosts + i) = mix(kFloorColour, 0xCDBB92, (i + 1.0) / ground::kCostCount);
  }
  for (int i = 0; i < ground::kHeatCount; ++i) {
    const double place = i * (kHeatStops.size() - 1.0) / (ground::kHeatCount - 1);
    const auto stop = std::min(static_cast<std::size_t>(place), kHeatStops.size() - 2);
    palette.at(ground::kHeats + i) =
        mix(kHeatStops.at(stop), kHeatStops.at(stop + 1), place - static_cast<double>(stop));
  }
  return palette;
}

}  // namespace

const GroundPalette& ground_palette() {
  static const GroundPalette kPalette = make_ground_palette();
  return kPalette;
}

Colour mix(Colour from, Colour to, double share) {
  Colour mixed = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const double channel = std::lerp(channels_of(from).at(i), channels_of(to).at(i), share);
    mixed = (mixed << 8U) | static_cast<Colour>(std::lround(channel));
  }
  return mixed;
}

Colour text_on(Colour background) {
  const auto [red, green, blue] = channels_of(background);
  return (299 * red) + (587 * green) + (114 * blue) > 140'000 ? kInk : kPaper;
}

}  // namespace leewave::io
