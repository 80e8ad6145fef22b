// Times Leewave and its rivals in turn, and keeps the ratios for a summary.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <initializer_list>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "timing.hpp"

namespace leewave::bench {

class Scoreboard {
 public:
  using Work = std::function<void()>;

  /// Reports the best times for each of `units`, and how many times faster than the fastest rival
  /// Leewave is. `agree` is asked afterwards whether they all gave the same answers.
  void race(benchmark::State& state, const std::string& workload, std::size_t units,
            const Work& ours, std::initializer_list<Work> rivals,
            const std::function<bool()>& agree) {
    double our_best = std::numeric_limits<double>::infinity();
    double their_best = our_best;
    while (state.KeepRunning()) {
      const double seconds = seconds_for(ours);
      state.SetIterationTime(seconds);
      our_best = std::min(our_best, seconds);
      for (const Work& rival : rivals) their_best = std::min(their_best, seconds_for(rival));
    }
    if (!agree()) {
      failed_ = true;
      state.SkipWithError("the answers differ");
      return;
    }
    state.counters["ours_ns"] = our_best * 1e9 / static_cast<double>(units);
    state.counters["rival_ns"] = their_best * 1e9 / static_cast<double>(units);
    state.counters["ratio"] = ratios_[workload].emplace_back(their_best / our_best);
  }

  /// Prints each workload's geometric mean and extremes. Returns the program's exit code.
  int finish() const {
    for (const auto& [workload, ratios] : ratios_) {
      double logs = 0;
      for (const double ratio : ratios) logs += std::log(ratio);
      std::cerr << std::fixed << std::setprecision(2) << workload << ": "
                << std::exp(logs / static_cast<double>(ratios.size())) << "x, from "
                << std::ranges::min(ratios) << "x to " << std::ranges::max(ratios) << "x\n";
    }
    return failed_ ? 1 : 0;
  }

 private:
  std::map<std::string, std::vector<double>> ratios_;
  bool failed_ = false;
};

template <class Run>
void add_race(const std::string& name, const Run& run) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what it registers.
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(5)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

/// In search_bench.cpp: each kind of query on each map. In scale_bench.cpp: the very small, the
/// very large and the very many.
void add_scale_races(Scoreboard& board);

}  // namespace leewave::bench
