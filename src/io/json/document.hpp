// Parsing JSON, and taking values from it with messages that say where a fault lies.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace leewave::io {

using Json = nlohmann::json;

/// Throws TextError for text that is not JSON, and Error past a limit.
Json parse_json(std::string_view text);

/// On one line. Bytes that are not UTF-8 are replaced.
std::string dump(const Json& value);

/// A value within a document, which must outlive it, and the way there, such as `objects[2].at`.
/// Every accessor throws Error, naming that place, if the value is not of the kind asked for.
class JsonValue {
 public:
  explicit JsonValue(const Json& json, std::string place = "")
      : json_{&json}, place_{std::move(place)} {}

  const Json& json() const { return *json_; }

  /// True if this object has the field, and it is not null.
  bool has(std::string_view field) const;
  JsonValue operator[](std::string_view field) const;
  std::vector<std::pair<std::string, JsonValue>> fields() const;
  void allow_only(std::initializer_list<std::string_view> names) const;

  std::vector<JsonValue> items() const;
  const Json::array_t& array() const;
  const std::string& string() const;
  double number() const;
  /// A whole number that fits 32 bits, signed or not.
  std::int64_t integer() const;

  // A field that may be absent or null.

  std::vector<JsonValue> items_of(std::string_view field) const;
  std::string string_or(std::string_view field, std::string_view fallback = "") const;
  double number_or(std::string_view field, double fallback = 0) const;

  [[noreturn]] void fail(std::string_view reason) const;
  [[noreturn]] void expected(std::string_view kind) const;

 private:
  const Json::object_t& object() const;
  JsonValue child(std::string_view field, const Json& value) const;

  const Json* json_;
  std::string place_;
};

}  // namespace leewave::io
