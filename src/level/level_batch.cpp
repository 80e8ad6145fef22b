#include "level/level_batch.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>

namespace leewave::detail {
namespace {

/// Only worker 0 may ask whether the batch is cancelled, so it keeps asking, during its own
/// searches and after them, for as long as any search runs.
class LevelBatch {
 public:
  LevelBatch(std::size_t count, const Limits& limits, const BatchOptions& batch,
             const LevelJob& job)
      : count_{count}, limits_{limits}, batch_{batch}, job_{job} {}

  void run() {
    const int workers = worker_count(count_, batch_);
    // Each worker's last job is to wait, so that none can take worker 0's.
    const auto job = [&](int worker, std::size_t index) {
      try {
        index < count_ ? run_one(worker, index) : wait(worker);
      } catch (...) {
        announce([&] { stopped_ = true; });
        throw;
      }
    };
    parallel_for(count_ + workers, {.threads = workers}, job);
  }

 private:
  static constexpr std::chrono::milliseconds kBetweenQuestions{20};

  template <class Change>
  void announce(Change change) {
    const std::scoped_lock lock{mutex_};
    change();
    if (is_over()) over_.notify_all();
  }

  bool is_over() const { return stopped_ || finished_ == count_; }

  void throw_if_cancelled(int worker) {
    if (worker != 0 || !batch_.cancelled || std::chrono::steady_clock::now() < next_question_)
      return;
    if (batch_.cancelled()) throw Cancelled{};
    next_question_ = std::chrono::steady_clock::now() + kBetweenQuestions;
  }

  void run_one(int worker, std::size_t index) {
    throw_if_cancelled(worker);
    Limits limits = limits_;
    limits.cancelled = [this, worker] {
      throw_if_cancelled(worker);
      return stopped_ || (limits_.cancelled && limits_.cancelled());
    };
    job_(index, limits);
    announce([&] { ++finished_; });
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

  std::size_t count_;
  const Limits& limits_;
  const BatchOptions& batch_;
  const LevelJob& job_;
  std::mutex mutex_;
  std::condition_variable over_;
  std::size_t finished_ = 0;
  std::atomic<bool> stopped_{false};
  std::chrono::steady_clock::time_point next_question_;
};

}  // namespace

void for_each_level(std::span<const Level* const> levels, MovementOptions movement,
                    std::optional<Goal> goal, const Limits& limits, const BatchOptions& batch,
                    const LevelJob& job) {
  movement.validate();
  limits.validate();
  for (std::size_t index = 0; index < levels.size(); ++index) {
    try {
      levels[index]->movement(movement);
      levels[index]->require_playable(goal);
    } catch (const Error& error) {
      throw Error{"level " + std::to_string(index) + ": " + error.what()};
    }
  }
  LevelBatch{levels.size(), limits, batch, job}.run();
}

std::vector<const Level*> addresses_of(std::span<const Level> levels) {
  std::vector<const Level*> pointers;
  pointers.reserve(levels.size());
  for (const Level& level : levels) pointers.push_back(&level);
  return pointers;
}

}  // namespace leewave::detail
