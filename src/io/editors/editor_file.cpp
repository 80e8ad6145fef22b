#include "io/editors/editor_file.hpp"

#include "io/base/text.hpp"
#include "io/editors/tiled_world.hpp"
#include "io/formats/readers.hpp"
#include "io/json/document.hpp"
#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

Map read_editor_file(Source& source) {
  if (is_xml(source.bytes)) return read_tmx(source);
  const Json document = parse_json(source.bytes);
  std::optional<Map> map = read_editor_json(source, JsonValue{document});
  if (!map) throw Error{"this is not a file of Tiled or LDtk; open a map, a world or a project"};
  return std::move(*map);
}

}  // namespace

std::optional<Map> read_editor_json(Source& source, const JsonValue& root) {
  if (root.has("jsonVersion") || root.has("__header__") || root.has("layerInstances")) {
    return read_ldtk(source, root);
  }
  if (root.has("tilewidth")) return read_tmj(source, root);
  if (is_tiled_world(root)) return read_tiled_world(source, root);
  return std::nullopt;
}

Map load_editor_file(const FileStore& files, const std::filesystem::path& path,
                     const LoadOptions& options) {
  if (!files.identity(path)) throw Error{display_name(path) + ": there is no such file"};
  std::optional<Map> map;
  files.read(path, [&](std::string_view bytes) {
    map = read_source({without_byte_order_mark(bytes), path, &options, &files}, read_editor_file);
    map->files.insert(map->files.begin(), path);
  });
  return std::move(map).value();
}

}  // namespace leewave::io
