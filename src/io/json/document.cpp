#include "io/json/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/base/text.hpp"
#include "leewave/error.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// Calls `visit(character, offset)` for each character of JSON text that is outside its strings.
template <class Visit>
void for_each_unquoted(std::string_view text, Visit visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '"') {
      visit(text[at], at);
      continue;
    }
    // A quote ends the string unless an odd number of backslashes comes before it.
    do {
      at = text.find('"', at + 1);
      if (at == std::string_view::npos) return;
    } while ((at - text.find_last_not_of('\\', at - 1)) % 2 == 0);
  }
}

void require_shallow(std::string_view text) {
  int depth = 0;
  for_each_unquoted(text, [&](char c, std::size_t at) {
    if (c == ']' || c == '}') depth = std::max(depth - 1, 0);
    if ((c == '[' || c == '{') && ++depth > kMaxNesting) {
      fail_at(text, at, fmt::format("brackets nest deeper than the limit of {}", kMaxNesting));
    }
  });
}

/// The library's message without its code, its place, and its copy of the input.
std::string plain_reason(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  message.remove_prefix(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3);
  return printable(message.substr(0, std::min<std::size_t>(message.find("; last read"), 200)));
}

std::size_t count_fields(const Json& value) {
  if (!value.is_structured()) return 0;
  std::size_t count = value.is_object() ? value.size() : 0;
  for (const Json& inner : value) count += count_fields(inner);
  return count;
}

}  // namespace

Json parse_json(std::string_view text) {
  require_shallow(text);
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

void require_unique_fields(std::string_view text, const Json& document) {
  std::size_t written = 0;
  for_each_unquoted(text, [&](char c, std::size_t) { written += c == ':' ? 1 : 0; });
  if (written == count_fields(document)) return;

  std::vector<std::set<std::string>> open_objects;
  std::size_t previous = 0;
  for_each_unquoted(text, [&](char c, std::size_t at) {
    if (kBlanks.find(c) != std::string_view::npos) return;
    if (c == '{') open_objects.emplace_back();
    if (c == '}') open_objects.pop_back();
    if (c == ':') {
      const auto name = parse_json(text.substr(previous + 1, at - previous - 1)).get<std::string>();
      if (!open_objects.back().insert(name).second) {
        fail_at(text, at, fmt::format("{} is given twice; keep one", in_quotes(name)));
      }
    }
    previous = at;
  });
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
  throw Error{fmt::format("{}{}{}", place_, place_.empty() ? "" : ": ", reason)};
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
