#include "io/editors/editor_map.hpp"

#include <fmt/format.h>

namespace leewave::io {
namespace {

void require_bytes_fit(std::size_t total) {
  if (total <= kMaxEditorBytes) return;
  throw Error{
      fmt::format("the names, properties and outlines of the layers and objects take more than the "
                  "limit of {} MiB",
                  kMaxEditorBytes >> 20)};
}

}  // namespace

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

void count_bytes(const EditorObject& object, std::size_t& total) {
  const Traits& traits = object.traits;
  total += object.label.size() + traits.class_name.size() + traits.name.size() +
           (object.outline.size() * sizeof(Point));
  for (const auto& [name, property] : traits.properties)
    total += sizeof(Property) + name.size() + property.value.size();
  require_bytes_fit(total);
}

void count_bytes(const EditorLayer& layer, std::size_t& total) {
  total += layer.label.size();
  for (const std::string& name : layer.names) total += sizeof(std::string) + name.size();
  require_bytes_fit(total);
}

}  // namespace leewave::io
