#include "contest.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "../timing.hpp"

namespace leewave::bench {
namespace {

constexpr double kRivalSeconds = 0.005;
constexpr double kRepeatSeconds = 0.002;

double best_seconds(const Contender& contender, std::size_t count) {
  double best = HUGE_VAL;
  for (double spent = 0; spent < kRepeatSeconds;) {
    const double seconds = seconds_for([&] { contender(count, nullptr); });
    best = std::min(best, seconds);
    spent += seconds;
  }
  return best;
}

Answers answers_of(const Contender& contender, std::size_t count) {
  Answers answers;
  contender(count, &answers);
  return answers;
}

/// The first query tells how many fit in a rival's time.
std::size_t affordable(const Contender& rival, std::size_t queries) {
  if (queries == 1) return 1;
  const double fit = kRivalSeconds / seconds_for([&] { rival(1, nullptr); });
  return static_cast<std::size_t>(std::clamp(fit, 1.0, static_cast<double>(queries)));
}

}  // namespace

Judge::Judge(std::string input, std::set<std::string> features)
    : input_{std::move(input)}, features_{std::move(features)} {}

void Judge::time(const std::string& feature, const Contest& contest) const {
  if (!features_.contains(feature)) return;
  nlohmann::json row{{"feature", feature}, {"input", input_}};
  row["answers"] = answers_of(contest.ours, contest.queries);
  row["seconds"] =
      best_seconds(contest.ours, contest.queries) / static_cast<double>(contest.queries);
  row["rivals"] = nlohmann::json::object();
  for (const auto& [name, rival] : contest.rivals) {
    const std::size_t count = affordable(rival, contest.queries);
    row["rivals"][name] = {
        {"answers", answers_of(rival, count)},
        {"ratio", best_seconds(rival, count) / best_seconds(contest.ours, count)}};
  }
  std::cout << row << '\n';
}

}  // namespace leewave::bench
