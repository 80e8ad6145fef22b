// Every colour in a picture.
#pragma once

#include <array>
#include <cstdint>

namespace leewave::io {

/// 0xRRGGBB.
using Colour = std::uint32_t;

inline constexpr Colour kPaper = 0xFFFFFF;
inline constexpr Colour kInk = 0x1B2030;
inline constexpr Colour kFaintInk = 0x6A7388;
/// A trail that leads to no key. It shows on floor and on walls alike.
inline constexpr Colour kTrail = 0x77839F;
/// The way to a fault.
inline constexpr Colour kBoldTrail = 0x4B2FB0;
inline constexpr Colour kAlarm = 0xC21F1F;
/// Blocks, and the cracks in fragile floor.
inline constexpr Colour kTimber = 0x9A6A3A;
/// What nothing explains.
inline constexpr Colour kDoubt = 0xB5651D;

/// Okabe and Ito's colours, which stay apart under each common kind of colour blindness, less the
/// yellow, which vanishes on the floor. Keys carry a letter too, so colour is never the only cue.
inline constexpr std::array<Colour, 6> kAccents{0x0072B2, 0xE69F00, 0x009E73,
                                                0xCC79A7, 0x56B4E9, 0xD55E00};

constexpr Colour accent(std::size_t index) { return kAccents.at(index % kAccents.size()); }

/// What a cell is filled with: an index into ground_palette(). Those in the plural begin a range.
namespace ground {
inline constexpr std::uint8_t kFloor = 0;
inline constexpr std::uint8_t kWall = 1;
inline constexpr std::uint8_t kUnknown = 2;
inline constexpr std::uint8_t kExit = 3;
inline constexpr std::uint8_t kSpecial = 4;
inline constexpr std::uint8_t kIce = 5;
inline constexpr std::uint8_t kFragile = 6;
inline constexpr std::uint8_t kUnreached = 7;
inline constexpr std::uint8_t kStages = 8;
inline constexpr int kStageCount = 5;
inline constexpr std::uint8_t kTerrains = kStages + kStageCount;
inline constexpr std::uint8_t kTints = kTerrains + kAccents.size();
inline constexpr std::uint8_t kCosts = kTints + kAccents.size();
inline constexpr int kCostCount = 8;
inline constexpr std::uint8_t kHeats = kCosts + kCostCount;
inline constexpr int kHeatCount = 64;

constexpr std::uint8_t tint(std::size_t index) { return kTints + (index % kAccents.size()); }
constexpr std::uint8_t terrain(std::size_t index) { return kTerrains + (index % kAccents.size()); }
constexpr std::uint8_t stage(std::size_t index) { return kStages + (index % kStageCount); }
constexpr bool is_terrain(std::uint8_t fill) { return fill >= kTerrains && fill < kTints; }
}  // namespace ground

using GroundPalette = std::array<Colour, ground::kHeats + ground::kHeatCount>;
const GroundPalette& ground_palette();

constexpr std::array<std::uint8_t, 3> channels_of(Colour colour) {
  return {static_cast<std::uint8_t>(colour >> 16U), static_cast<std::uint8_t>(colour >> 8U),
          static_cast<std::uint8_t>(colour)};
}

/// `from` at a share of 0, and `to` at 1.
Colour mix(Colour from, Colour to, double share);

/// Ink or paper, whichever reads better on `background`.
Colour text_on(Colour background);

}  // namespace leewave::io
