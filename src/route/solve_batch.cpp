#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>

#include "leewave/solve.hpp"

namespace leewave {
namespace {

/// Only worker 0 may ask whether the batch is cancelled, so it keeps asking, during its own
/// searches and after them, for as long as any search runs.
class SolveBatch {
 public:
  SolveBatch(std::span<const Level* const> levels, const SolveOptions& options,
             const BatchOptions& batch)
      : levels_{levels}, options_{options}, batch_{batch}, routes_(levels.size()) {}

  std::vector<Route> run() {
    const int workers = worker_count(levels_.size(), batch_);
    // Each worker's last job is to wait, so that none can take worker 0's.
    const auto job = [&](int worker, std::size_t index) {
      try {
        index < levels_.size() ? solve_one(worker, index) : wait(worker);
      } catch (...) {
        announce([&] { stopped_ = true; });
        throw;
      }
    };
    parallel_for(levels_.size() + workers, {.threads = workers}, job);
    return std::move(routes_);
  }

 private:
  static constexpr std::chrono::milliseconds kBetweenQuestions{20};

  template <class Change>
  void announce(Change change) {
    const std::scoped_lock lock{mutex_};
    change();
    if (is_over()) over_.notify_all();
  }

  bool is_over() const { return stopped_ || solved_ == levels_.size(); }

  void throw_if_cancelled(int worker) {
    if (worker != 0 || !batch_.cancelled || std::chrono::steady_clock::now() < next_question_)
      return;
    if (batch_.cancelled()) throw Cancelled{};
    next_question_ = std::chrono::steady_clock::now() + kBetweenQuestions;
  }

  void solve_one(int worker, std::size_t index) {
    throw_if_cancelled(worker);
    SolveOptions options = options_;
    options.limits.cancelled = [this, worker] {
      throw_if_cancelled(worker);
      return stopped_ || (options_.limits.cancelled && options_.limits.cancelled());
    };
    routes_[index] = solve(*levels_[index], options);
    announce([&] { ++solved_; });
  }

  void wait(int worker) {
    while (true) {
      {
        std::unique_lock lock{mutex_};
        if (over_.wait_for(lock, kBetweenQuestions, [&] { return is_over(); })) return;
      }
      throw_if_cancelled(worker);
    }
  }

  std::span<const Level* const> levels_;
  const SolveOptions& options_;
  const BatchOptions& batch_;
  std::vector<Route> routes_;
  std::mutex mutex_;
  std::condition_variable over_;
  std::size_t solved_ = 0;
  std::atomic<bool> stopped_{false};
  std::chrono::steady_clock::time_point next_question_;
};

}  // namespace

std::vector<Route> solve(std::span<const Level* const> levels, const SolveOptions& options,
                         const BatchOptions& batch) {
  options.movement.validate();
  options.limits.validate();
  for (std::size_t index = 0; index < levels.size(); ++index) {
    try {
      levels[index]->require_playable(options.goal);
    } catch (const Error& error) {
      throw Error{"level " + std::to_string(index) + ": " + error.what()};
    }
  }
  return SolveBatch{levels, options, batch}.run();
}

std::vector<Route> solve(std::span<const Level> levels, const SolveOptions& options,
                         const BatchOptions& batch) {
  std::vector<const Level*> pointers;
  pointers.reserve(levels.size());
  for (const Level& level : levels) pointers.push_back(&level);
  return solve(pointers, options, batch);
}

}  // namespace leewave
