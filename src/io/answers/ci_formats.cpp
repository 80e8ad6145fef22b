#include "leewave/io/ci_formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/answers/fault_place.hpp"
#include "io/base/text.hpp"
#include "io/base/xml_text.hpp"
#include "leewave/io/describe.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

/// In a message `special` is "%\r\n"; in a property it has the colon and the comma too.
std::string percent_escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    escaped +=
        special.find(c) == std::string_view::npos ? std::string{c} : fmt::format("%{:02X}", int{c});
  }
  return escaped;
}

std::string workflow_property(std::string_view text) {
  return percent_escaped(printable(text), "%:,");
}

std::string with_slashes(const fs::path& path) {
  const std::u8string name = path.generic_u8string();
  return {name.begin(), name.end()};
}

std::string_view headline_of(const CheckedFile& checked) {
  if (!checked.report) return "Level could not be checked";
  switch (checked.report->status) {
    case CheckStatus::unsolvable:
      return "Level cannot be won";
    case CheckStatus::softlock:
      return "Level has a softlock";
    case CheckStatus::unknown:
      return "Level is not proved";
    default:
      return "Part of the level is never reached";
  }
}

}  // namespace

std::string github_annotation(const CheckedFile& checked, const fs::path& root,
                              const fs::path& picture) {
  const bool has_passed = checked.report && *checked.report;
  if (has_passed && checked.report->warnings.empty()) return "";
  std::vector<std::string> properties;
  if (const FilePlace place = place_of_fault(checked); place.file != "-") {
    std::error_code code;
    const fs::path name = fs::proximate(place.file, root, code);
    properties.push_back("file=" + workflow_property(with_slashes(code ? place.file : name)));
    if (place.line > 0) properties.push_back(fmt::format("line={}", place.line));
    if (place.column > 0) properties.push_back(fmt::format("col={}", place.column));
  }
  properties.push_back("title=" + workflow_property(headline_of(checked)));
  std::string message = describe(checked, true);
  if (!picture.empty()) message += "\n  picture: " + display_name(picture);
  return fmt::format("::{} {}::{}\n", has_passed ? "warning" : "error", fmt::join(properties, ","),
                     percent_escaped(message, "%\r\n"));
}

void JUnitReport::add(const CheckedFile& checked, const fs::path& picture) {
  const auto attribute = [](std::string_view text) { return xml_text(printable(text)); };
  const FilePlace place = place_of_fault(checked);
  const std::string name = display_name(checked.path);
  ++tests_;
  cases_ += fmt::format(R"(    <testcase classname="leewave.check" name="{}" file="{}")",
                        attribute(checked.part.empty() ? name : name + " (" + checked.part + ')'),
                        attribute(with_slashes(place.file.lexically_normal())));
  if (checked.report && *checked.report) {
    cases_ += "/>\n";
    return;
  }
  if (place.line > 0) cases_ += fmt::format(R"( line="{}")", place.line);
  const bool is_fault = checked.report && checked.report->status != CheckStatus::unknown;
  ++(is_fault ? failures_ : errors_);
  cases_ += fmt::format(">\n      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                        is_fault ? "failure" : "error",
                        checked.report ? to_string(checked.report->status) : "error",
                        attribute(checked.report ? summarize(*checked.report) : checked.error),
                        xml_text(describe(checked, true)));
  if (!picture.empty()) {
    cases_ += fmt::format("      <system-out>[[ATTACHMENT|{}]]</system-out>\n",
                          attribute(with_slashes(picture)));
  }
  cases_ += "    </testcase>\n";
}

std::string JUnitReport::xml() const {
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests_, failures_, errors_);
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite name="leewave check" {0} skipped="0">
{1}  </testsuite>
</testsuites>
)",
                     counts, cases_);
}

}  // namespace leewave::io
