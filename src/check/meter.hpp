// Ends the searches of a check, all at once, when its budget is spent.
#pragma once

#include <cstddef>
#include <exception>

#include "level/budget.hpp"

namespace leewave::detail {

/// Never leaves the library: Budget::stop says what happened.
class BudgetSpent : public std::exception {};

class Meter {
 public:
  explicit Meter(Budget& budget) : budget_{budget} {}

  /// Throws BudgetSpent.
  void spend(std::size_t work) {
    if (budget_.spent(work)) throw BudgetSpent{};
  }

  Work work() const { return budget_.work(); }

  /// Memory that counts against the budget for as long as the lease lasts.
  class Lease {
   public:
    explicit Lease(Meter& meter) : meter_{meter} {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { meter_.bytes_ -= bytes_; }

    /// Throws BudgetSpent.
    void grow(std::size_t bytes) {
      if (!meter_.budget_.fits(meter_.bytes_ + bytes)) throw BudgetSpent{};
      meter_.bytes_ += bytes;
      bytes_ += bytes;
    }

   private:
    Meter& meter_;
    std::size_t bytes_ = 0;
  };

 private:
  Budget& budget_;
  std::size_t bytes_ = 0;
};

}  // namespace leewave::detail
