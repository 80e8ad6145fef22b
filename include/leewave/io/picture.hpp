// Pictures of a map and of the answers on it. docs/pictures.md shows each kind.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "leewave/check.hpp"
#include "leewave/io/query.hpp"
#include "leewave/replay.hpp"

namespace leewave::io {

struct Sheet;

/// No terminal shows a larger map, and no picture of one has room for arrows.
inline constexpr std::size_t kMostDetailedCells = 100'000;

/// In an animated SVG a field's wave spreads, and a route is walked.
enum class Motion : std::uint8_t { still, animated };

/// The room for a picture made of characters.
struct Terminal {
  int columns = 80;
  int rows = 50;
  bool colour = false;
};

/// A snapshot: it needs nothing that it was made from. Names stay text in every form of it.
class Picture {
 public:
  explicit Picture(const Grid& grid);
  explicit Picture(const Level& level);
  /// Also shows a ROS map's unknown cells, and its distances in metres.
  explicit Picture(const Map& map);
  Picture(Picture&& other) noexcept;
  Picture& operator=(Picture&& other) noexcept;
  ~Picture();

  // Each throws Error for an answer that does not fit the map.

  Picture& add(const Path& path);
  Picture& add(const PathAnswer& answer);
  /// With its pickups numbered.
  Picture& add(const Route& route);
  Picture& add(const Tour& tour, std::span<const Cell> waypoints);
  /// The steps into a softlock with the losing one marked, and what can never be reached.
  Picture& add(const Report& report);
  Picture& add(const Replay& replay);
  /// A heat map with a scale.
  Picture& add_field(const Table& distances, std::span<const Cell> sources = {});
  /// A tint for each label from `first` up, such as a region's.
  Picture& add_labels(const Table& labels, std::int32_t first = 1);
  /// An arrow in each cell, where cells are large enough.
  Picture& add_directions(const Table& directions);
  /// The first line of `text` goes above the map.
  Picture& set_title(std::string_view text);

  std::string svg(Motion motion = Motion::still) const;
  /// The bytes of the file.
  std::string png() const;
  /// Lines of characters, without the title; empty if they would not fit.
  std::string text(const Terminal& terminal = {}) const;

  /// Throws Error unless the name ends in .svg or, for a still picture, .png.
  static void require_name(const std::filesystem::path& path, Motion motion = Motion::still);
  /// In the format that the name ends in, whole or not at all.
  void save(const std::filesystem::path& path, Motion motion = Motion::still) const;

 private:
  std::unique_ptr<Sheet> sheet_;
};

}  // namespace leewave::io
