#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <fstream>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include "leewave/error.hpp"

namespace leewave {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};

/// The cores that a container's CPU quota pays for, rounded up; 0 without a quota.
[[maybe_unused]] int quota_cores() {
  std::int64_t quota = 0;  // stays 0 where the file says "max"
  std::int64_t period = 0;
  std::ifstream{"/sys/fs/cgroup/cpu.max"} >> quota >> period;
  return period > 0 ? static_cast<int>((quota + period - 1) / period) : 0;
}

/// Hands out job indices in rising order, and keeps the failure of the lowest one.
class JobBoard {
 public:
  explicit JobBoard(std::size_t count) : count_{count} {}

  template <class Job>
  void work(Job job) {
    for (std::size_t index = next_++; index < count_; index = next_++) {
      try {
        job(index);
        ++done_jobs_;
      } catch (...) {
        fail(index);
      }
    }
  }

  void helper_is_done() {
    const std::scoped_lock lock{mutex_};
    ++helpers_done_;
    done_.notify_one();
  }

  /// Calls `poll` now and then, until `helpers` are done or something has failed.
  template <class Poll>
  void wait_for(std::size_t helpers, const Poll& poll) try {
    const auto are_done = [&] {
      std::unique_lock lock{mutex_};
      return done_.wait_for(lock, kPollInterval, [&] { return helpers_done_ == helpers; });
    };
    while (!has_failed() && !are_done()) poll();
  } catch (...) {
    fail(count_);
  }

  double share_done() const {
    return static_cast<double>(done_jobs_) / static_cast<double>(count_);
  }
  bool has_failed() const { return has_failed_; }
  void throw_if_failed() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void fail(std::size_t index) {
    next_ = count_;
    has_failed_ = true;
    const std::scoped_lock lock{mutex_};
    if (failure_ && failed_index_ < index) return;
    failure_ = std::current_exception();
    failed_index_ = index;
  }

  std::size_t count_;
  std::atomic<std::size_t> next_{0};
  std::atomic<std::size_t> done_jobs_{0};
  std::atomic<bool> has_failed_{false};
  std::mutex mutex_;
  std::condition_variable done_;
  std::size_t helpers_done_ = 0;
  std::exception_ptr failure_;
  std::size_t failed_index_ = 0;
};

}  // namespace

int available_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    static const int quota = quota_cores();
    return quota > 0 ? std::min(quota, CPU_COUNT(&allowed)) : CPU_COUNT(&allowed);
  }
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int worker_count(std::size_t count, const BatchOptions& options) {
  constexpr std::size_t kMaxWorkers = 1024;
  if (options.threads < 0) {
    throw Error{"threads is " + std::to_string(options.threads) + "; give 1 or more"};
  }
  if (count <= 1) return 1;
  const auto wanted =
      static_cast<std::size_t>(options.threads > 0 ? options.threads : available_cores());
  return static_cast<int>(std::min({count, wanted, kMaxWorkers}));
}

void detail::parallel_for_long(std::size_t count, const BatchOptions& options, const LongJob& job) {
  const int workers = worker_count(count, options);
  JobBoard board{count};
  std::vector<std::thread> helpers;
  helpers.reserve(workers - 1);
  const std::function<bool()> has_failed = [&] { return board.has_failed(); };
  for (int worker = 1; worker < workers; ++worker) {
    try {
      helpers.emplace_back([&, worker] {
        board.work([&](std::size_t index) { job(worker, index, has_failed); });
        board.helper_is_done();
      });
    } catch (const std::system_error&) {
      break;  // The system has no more threads to give, so those that exist do all the jobs.
    }
  }

  auto next_poll = std::chrono::steady_clock::time_point::min();
  const std::function<bool()> poll = [&] {
    if ((options.cancelled || options.progress) && std::chrono::steady_clock::now() >= next_poll) {
      if (options.progress) options.progress(board.share_done());
      if (options.cancelled && options.cancelled()) throw Cancelled{};
      next_poll = std::chrono::steady_clock::now() + kPollInterval;
    }
    return board.has_failed();
  };
  board.work([&](std::size_t index) {
    poll();
    job(0, index, poll);
  });
  if (!helpers.empty()) board.wait_for(helpers.size(), poll);
  for (std::thread& helper : helpers) helper.join();
  board.throw_if_failed();
  if (options.progress) options.progress(1);
}

void parallel_for(std::size_t count, const BatchOptions& options,
                  const std::function<void(int worker, std::size_t index)>& job) {
  detail::parallel_for_long(
      count, options,
      [&](int worker, std::size_t index, const auto& /*is_dropped*/) { job(worker, index); });
}

}  // namespace leewave
