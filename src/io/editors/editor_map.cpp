#include "io/editors/editor_map.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

namespace leewave::io {
namespace {

void require_bytes_fit(std::size_t total) {
  if (total <= kMaxEditorBytes) return;
  throw Error{
      fmt::format("the names, properties and outlines of the layers and objects take more than the "
                  "limit of {} MiB",
                  kMaxEditorBytes >> 20)};
}

std::size_t bytes_of(const Outline& outline) {
  return sizeof(Outline) + (outline.points.size() * sizeof(Point));
}

std::size_t bytes_of(const Properties& properties) {
  std::size_t bytes = 0;
  for (const auto& [name, property] : properties) {
    bytes += sizeof(Property) + name.size() + property.value.size();
    for (const std::string& id : property.targets) bytes += sizeof(std::string) + id.size();
  }
  return bytes;
}

}  // namespace

std::vector<std::uint32_t> kinds_of_tile(const EditorLayer& layer) {
  std::set<std::uint32_t> kinds;
  std::array<std::uint32_t, kRecentTiles> recent{};
  for (const TilePatch& patch : layer.patches) {
    for (const std::uint32_t tile : patch.tiles) {
      if (recent[tile % kRecentTiles] == tile) continue;
      recent[tile % kRecentTiles] = tile;
      if (tile != 0) kinds.insert(tile);
    }
  }
  return {kinds.begin(), kinds.end()};
}

Shape editor_shape(double rows, double cols) {
  if (rows >= 0 && cols >= 0 && rows <= kMaxSide && cols <= kMaxSide &&
      rows * cols <= kMaxEditorCells) {
    return Shape::checked(static_cast<std::int64_t>(rows), static_cast<std::int64_t>(cols));
  }
  throw Error{
      fmt::format("a map of {} by {} tiles is past the limits, which are {} a side and {} in all",
                  cols, rows, kMaxSide, kMaxEditorCells)};
}

void count_tiles(Shape patch, std::int64_t& total) {
  total += static_cast<std::int64_t>(patch.size());
  if (total > kMaxEditorTiles) {
    throw Error{
        fmt::format("the layers hold more than the limit of {} tiles in all", kMaxEditorTiles)};
  }
}

void count_bytes(const Traits& traits, std::size_t& total) {
  total += traits.class_name.size() + traits.name.size() + bytes_of(traits.properties);
  for (const std::string& tag : traits.tags) total += sizeof(std::string) + tag.size();
  for (const Outline& part : traits.solid_parts) total += bytes_of(part);
  require_bytes_fit(total);
}

void count_bytes(const EditorObject& object, std::size_t& total) {
  total += object.label.size() + bytes_of(object.outline);
  count_bytes(object.traits, total);
}

void count_bytes(const EditorLayer& layer, std::size_t& total) {
  total += layer.label.size() + layer.group.size() + bytes_of(layer.properties);
  for (const std::string& name : layer.names) total += sizeof(std::string) + name.size();
  require_bytes_fit(total);
}

}  // namespace leewave::io
