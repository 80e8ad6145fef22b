// Keeps a search through a level within its Limits.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>

#include "base/bytes.hpp"
#include "leewave/route.hpp"

namespace leewave::detail {

/// Effort, in units of a few nanoseconds.
using Work = std::uint64_t;

/// Ends the searches under way, all at once. It never leaves the library: Budget::stop says why.
class BudgetSpent : public std::exception {};

/// Once a limit is hit, the budget stays spent. The clock starts when it is made.
class Budget {
 public:
  /// `limits` must outlive the budget. Throws Error if they are not valid.
  explicit Budget(const Limits& limits, const ProgressCallback* callback = nullptr);

  /// Records `work`, and says whether the search must stop. It is cheap enough for any loop, as it
  /// reads the clock only about ten times a millisecond.
  bool spent(Work work) {
    work_ += work;
    if (work_ >= next_poll_) poll();
    return stop_ != Stop::none;
  }

  /// The same, but that it throws BudgetSpent.
  void spend(Work work) {
    if (spent(work)) throw BudgetSpent{};
  }

  /// Memory that is held for as long as the lease lasts.
  class Lease {
   public:
    explicit Lease(Budget& budget) : budget_{budget} {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { budget_.leased_ -= bytes_; }

    /// Throws BudgetSpent.
    void grow(std::size_t bytes) {
      if (!budget_.fits(bytes)) throw BudgetSpent{};
      budget_.leased_ += bytes;
      bytes_ += bytes;
    }

   private:
    Budget& budget_;
    std::size_t bytes_ = 0;
  };

  /// Says whether `bytes` fit beside those that are held, and spends the budget if they do not.
  bool fits(std::uint64_t bytes);
  /// Counts `bytes` as held from now on.
  void hold(std::size_t bytes) { held_ += bytes; }
  /// For another try once all that was held has been freed: it takes back a stop for memory.
  void release_all();
  /// From now on, allows only `seconds` more, unless the limit is sooner.
  void hurry(double seconds);
  /// Ends the search for want of memory, unless another limit has ended it.
  void give_up_for_memory();
  /// The bytes that may still be taken.
  std::size_t room() const { return limits_.memory - std::min(limits_.memory, held_ + leased_); }

  /// All the work so far. Unlike the time, it is the same in every run, so it may steer a search.
  Work work() const { return work_; }
  const Limits& limits() const { return limits_; }
  Stop stop() const { return stop_; }
  /// What the next call of the progress callback will report.
  Progress& progress() { return progress_; }

 private:
  static constexpr Work kWorkBetweenPolls = Work{1} << 15;

  double elapsed() const;
  void poll();

  const Limits& limits_;
  const ProgressCallback* callback_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Work work_ = 0;
  Work next_poll_ = kWorkBetweenPolls;
  std::size_t held_ = 0;
  std::size_t leased_ = 0;
  double deadline_ = limits_.seconds;
  double asked_at_;
  double reported_at_ = 0;
  Progress progress_;
  Stop stop_ = Stop::none;
};

}  // namespace leewave::detail
