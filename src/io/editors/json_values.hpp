// What the two editors' JSON files write alike.
#pragma once

#include "io/editors/editor_map.hpp"
#include "io/json/document.hpp"

namespace leewave::io {

/// A field's value as a legend writes it: a string as it is, and anything else as JSON.
inline std::string property_text(const JsonValue& value) {
  return value.json().is_string() ? value.string() : dump(value.json());
}

/// Two fields that are 0 when they are absent.
inline Point point_of(const JsonValue& value, std::string_view x, std::string_view y) {
  return {value.number_or(x), value.number_or(y)};
}

inline bool flag_of(const JsonValue& value, std::string_view field) {
  return value.has(field) && value[field].json() == true;
}

/// A list of `count` tiles.
inline std::vector<std::uint32_t> tiles_of(const JsonValue& list, std::size_t count) {
  if (list.array().size() != count) {
    list.fail("there are " + std::to_string(list.array().size()) +
              " tiles, but the layer's size calls for " + std::to_string(count));
  }
  std::vector<std::uint32_t> tiles;
  tiles.reserve(count);
  for (const Json& tile : list.array()) {
    const auto* id = tile.get_ptr<const Json::number_unsigned_t*>();
    if (id == nullptr || *id > UINT32_MAX) list.fail("every tile must be a whole number from 0 up");
    tiles.push_back(static_cast<std::uint32_t>(*id));
  }
  return tiles;
}

}  // namespace leewave::io
