#include "level/budget.hpp"

#include <cmath>

#include "leewave/error.hpp"

namespace leewave {

void Limits::validate() const {
  if (std::isnan(seconds) || seconds <= 0) {
    throw Error{"the time limit must be above 0 seconds; infinity means no limit"};
  }
  if (memory == 0) throw Error{"the memory limit must be above 0 bytes"};
}

}  // namespace leewave

namespace leewave::detail {
namespace {

constexpr double kSecondsBetweenQuestions = 0.02;
constexpr double kSecondsBetweenReports = 0.1;

}  // namespace

Budget::Budget(const Limits& limits, const ProgressCallback* callback)
    : limits_{limits}, callback_{callback}, asked_at_{-kSecondsBetweenQuestions} {
  limits.validate();
}

bool Budget::fits(std::uint64_t bytes) {
  if (bytes <= room()) return true;
  give_up_for_memory();
  return false;
}

void Budget::release_all() {
  held_ = 0;
  if (stop_ == Stop::memory) stop_ = Stop::none;
}

void Budget::give_up_for_memory() {
  if (stop_ == Stop::none) stop_ = Stop::memory;
}

double Budget::elapsed() const {
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start_}.count();
}

void Budget::hurry(double seconds) { deadline_ = std::min(deadline_, elapsed() + seconds); }

void Budget::poll() {
  next_poll_ = work_ + kWorkBetweenPolls;
  if (stop_ != Stop::none) return;
  const double now = elapsed();
  if (now >= deadline_) {
    stop_ = Stop::time;
    return;
  }
  if (callback_ != nullptr && *callback_ && now - reported_at_ >= kSecondsBetweenReports) {
    reported_at_ = now;
    progress_.seconds = now;
    (*callback_)(progress_);
  }
  if (limits_.cancelled && now - asked_at_ >= kSecondsBetweenQuestions) {
    asked_at_ = now;
    if (limits_.cancelled()) stop_ = Stop::cancelled;
  }
}

}  // namespace leewave::detail
