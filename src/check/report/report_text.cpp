// A report in words.
#include <algorithm>

#include "base/text.hpp"
#include "leewave/check.hpp"
#include "leewave/replay.hpp"
#include "level/model/typos.hpp"
#include "level/model/wording.hpp"

namespace leewave {
namespace {

std::string describe_stop(Stop stop) {
  if (stop == Stop::cancelled) return "the check was cancelled";
  return "the " + std::string{to_string(stop)} + " limit ended the check";
}

std::string describe_stage(const Level& level, const Stage& stage) {
  std::vector<Cell> prizes = stage.exits;
  prizes.insert(prizes.end(), stage.keys.begin(), stage.keys.end());
  return (stage.doors.empty() ? ""
                              : "through " + detail::listed_things(level, stage.doors) + ": ") +
         detail::counted(stage.cells, "cell") +
         (prizes.empty() ? "" : ", with " + detail::listed_things(level, prizes));
}

}  // namespace

std::string summarize(const Report& report) {
  const auto first = [](const std::vector<std::string>& sentences) {
    return sentences.empty() ? "" : ": " + sentences.front();
  };
  const std::size_t unreachable = report.unreachable_keys.size() + report.unreachable_doors.size() +
                                  report.unreachable_exits.size();
  if (report.solvable == false) return "unsolvable" + first(report.reasons);
  if (report.softlock) return "softlock: " + report.softlock->reason;
  if (report.status == CheckStatus::unreachable) return "unreachable" + first(report.warnings);
  if (!report.complete) {
    return (report.solvable ? "solvable, but " : "unknown: ") + describe_stop(report.stopped_by) +
           " before a proof";
  }
  // An exit that a legend fails to name changes the goal, which should not pass unnoticed.
  const bool has_exit =
      !report.unreachable_exits.empty() ||
      !std::ranges::all_of(report.stages, [](const Stage& stage) { return stage.exits.empty(); });
  std::string verdict = std::string{report.allows_softlocks ? "solvable, softlocks allowed"
                                                            : "solvable, no softlock"} +
                        (has_exit ? "" : " (no exit, so the goal is every key)");
  if (unreachable == 0) return verdict;
  return verdict + "; " + detail::counted(static_cast<std::int64_t>(unreachable), "item") +
         " can never be reached";
}

std::string describe(const Level& level, const Report& report) {
  std::string text = summarize(report) + '\n';
  const auto add = [&](std::string_view heading, const std::string& line) {
    if (!line.empty()) text += "  " + std::string{heading} + ": " + line + '\n';
  };
  for (std::size_t index = 1; index < report.reasons.size(); ++index) {
    add("also", report.reasons[index]);
  }
  if (report.softlock) add("losing moves", to_moves(level, report.softlock->steps));
  if (report.solvable != false) {
    for (const std::string& warning : report.warnings) add("unreachable", warning);
  }
  if (const auto lone = detail::describe_lone_portal(level);
      lone && text.find(*lone) == std::string::npos) {
    add("note", *lone);
  }
  std::vector<std::string> required(report.required_keys.size());
  std::ranges::transform(report.required_keys, required.begin(), detail::printable);
  add("required keys", detail::listed(required, required.size()));
  add("can be bypassed", detail::listed_things(level, report.bypassable_doors));
  for (std::size_t index = 0; index < report.stages.size(); ++index) {
    add("stage " + std::to_string(index + 1), describe_stage(level, report.stages[index]));
  }
  if (!report.complete && report.status != CheckStatus::unknown) {
    add("incomplete", describe_stop(report.stopped_by));
  }
  return text;
}

}  // namespace leewave
