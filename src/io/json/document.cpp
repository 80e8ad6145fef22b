#include "io/json/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/base/text.hpp"
#include "io/json/scan.hpp"
#include "leewave/error.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// The library's message without its code, its place, and its copy of the input.
std::string plain_reason(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  message.remove_prefix(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3);
  return printable(message.substr(0, std::min<std::size_t>(message.find("; last read"), 200)));
}

}  // namespace

Json parse_json(std::string_view text) {
  require_json_within_limits(text);
  // The library takes a zero byte for the end of the text, and would pass over all that follows.
  const std::size_t zero = text.find('\0');
  if (text.find_first_not_of(std::string_view{"\0 \t\r\n", 5}, zero) != std::string_view::npos) {
    fail_at(text, zero, "this is not valid JSON: it holds a zero byte");
  }
  try {
    return Json::parse(text.data(), text.data() + text.size());
  } catch (const Json::parse_error& error) {
    const std::size_t at = std::min(std::max<std::size_t>(error.byte, 1) - 1, text.size());
    const bool is_comment = text.substr(at).starts_with('/');
    fail_at(text, at,
            "this is not valid JSON: " +
                (is_comment ? "it allows no comments" : plain_reason(error.what())));
  } catch (const Json::exception& error) {
    throw Error{"this is not valid JSON: " + plain_reason(error.what())};
  }
}

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool JsonValue::has(std::string_view field) const {
  const auto found = object().find(std::string{field});
  return found != object().end() && !found->second.is_null();
}

JsonValue JsonValue::operator[](std::string_view field) const {
  const auto found = object().find(std::string{field});
  if (found == object().end()) fail(fmt::format("the field \"{}\" is missing", field));
  return child(field, found->second);
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::fields() const {
  std::vector<std::pair<std::string, JsonValue>> all;
  for (const auto& [name, value] : object()) all.emplace_back(name, child(in_quotes(name), value));
  return all;
}

void JsonValue::allow_only(std::initializer_list<std::string_view> names) const {
  for (const auto& field : object()) {
    if (std::ranges::find(names, field.first) != names.end()) continue;
    std::vector<std::string> known;
    for (const std::string_view name : names) {
      if (!name.starts_with('$')) known.push_back(in_quotes(name));
    }
    fail(fmt::format("unknown field {}; here there may be {}", in_quotes(field.first),
                     listed(known)));
  }
}

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> all;
  for (const Json& item : array())
    all.emplace_back(item, fmt::format("{}[{}]", place_, all.size()));
  return all;
}

const Json::array_t& JsonValue::array() const {
  if (!json_->is_array()) expected("a list");
  return json_->get_ref<const Json::array_t&>();
}

const std::string& JsonValue::string() const {
  if (!json_->is_string()) expected("a string");
  return json_->get_ref<const std::string&>();
}

double JsonValue::number() const {
  if (!json_->is_number()) expected("a number");
  return json_->get<double>();
}

std::int64_t JsonValue::integer() const {
  const double value = number();
  if (value != std::floor(value)) expected("a whole number");
  if (std::abs(value) >= 0x1p32) fail(fmt::format("{} is out of range", value));
  return static_cast<std::int64_t>(value);
}

std::vector<JsonValue> JsonValue::items_of(std::string_view field) const {
  return has(field) ? (*this)[field].items() : std::vector<JsonValue>{};
}

std::string JsonValue::string_or(std::string_view field, std::string_view fallback) const {
  return has(field) ? (*this)[field].string() : std::string{fallback};
}

double JsonValue::number_or(std::string_view field, double fallback) const {
  return has(field) ? (*this)[field].number() : fallback;
}

void JsonValue::fail(std::string_view reason) const {
  throw Error{fmt::format("{}{}{}", place_, place_.empty() ? "" : ": ", printable(reason))};
}

void JsonValue::expected(std::string_view kind) const {
  std::string found = json_->is_array() ? "a list" : "an object";
  if (json_->is_primitive()) found = json_->is_string() ? in_quotes(string()) : dump(*json_);
  fail(fmt::format("expected {}, but found {}", kind, found));
}

const Json::object_t& JsonValue::object() const {
  if (!json_->is_object()) expected("an object");
  return json_->get_ref<const Json::object_t&>();
}

JsonValue JsonValue::child(std::string_view field, const Json& value) const {
  return JsonValue{value, fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", field)};
}

}  // namespace leewave::io
