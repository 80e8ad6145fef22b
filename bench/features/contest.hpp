// One feature on one input: Leewave's way and its rivals'. bench/README.md has the rules of timing.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace leewave::bench {

using Answers = std::vector<double>;

/// Answers the first `count` queries. Given a list, it adds a number for each, to be compared.
using Contender = std::function<void(std::size_t count, Answers* answers)>;

/// Calls `run(index)` for each query. `read` turns a result into its number, and is not timed.
template <class Run, class Read = std::identity>
Contender each(Run run, Read read = {}) {
  return [=](std::size_t count, Answers* answers) mutable {
    for (std::size_t index = 0; index < count; ++index) {
      const auto& result = run(index);
      benchmark::DoNotOptimize(result);
      if (answers != nullptr) answers->push_back(static_cast<double>(read(result)));
    }
  };
}

struct Contest {
  std::size_t queries = 1;
  Contender ours;
  std::map<std::string, Contender> rivals;
};

/// Times the contests on one input, and prints a line of JSON for each.
class Judge {
 public:
  /// Only the contests of `features` are run.
  Judge(std::string input, std::set<std::string> features);

  void time(const std::string& feature, const Contest& contest) const;

 private:
  std::string input_;
  std::set<std::string> features_;
};

}  // namespace leewave::bench
