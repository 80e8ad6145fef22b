// A grid that any number of Python threads may search and edit.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "gil.hpp"
#include "results.hpp"

namespace leewave::python {

/// The GIL is its only lock, and every member must be called with it. A search holds on to the
/// version of the grid that it began with; an edit that finds one running goes to a copy. So nobody
/// waits, and a callback may even edit the grid whose search called it.
class SharedGrid {
 public:
  explicit SharedGrid(Grid grid) : version_{std::make_shared<Version>(std::move(grid))} {}
  SharedGrid(SharedGrid&&) = default;

  /// Valid until the GIL is released or Python code runs.
  const Grid& get() const { return *version_->grid; }
  Shape shape() const { return get().shape(); }
  Backdrop backdrop() const { return {.grid = version_->grid}; }

  /// Valid as for `get`.
  Grid& edit() {
    if (version_.use_count() > 1) version_ = std::make_shared<Version>(get());
    return *version_->grid;
  }

  /// Calls `work(grid, unlocked)` without the GIL.
  template <class Work>
  auto read(Work work) const {
    const std::shared_ptr<Version> version = version_;
    const Unlocked unlocked;
    return work(std::as_const(*version->grid), unlocked);
  }

  /// Calls `work(searcher)` without the GIL. The Searcher is a warm one that no other thread has.
  template <class Work>
  auto search(Work work) const {
    Loan loan{version_};
    const Unlocked unlocked;
    return work(loan.searcher());
  }

 private:
  struct Version {
    explicit Version(Grid terrain) : grid{std::make_shared<Grid>(std::move(terrain))} {}

    std::shared_ptr<Grid> grid;
    std::vector<Searcher> idle;
  };

  /// A version's Searcher, which goes back among the idle ones afterwards.
  class Loan {
   public:
    explicit Loan(std::shared_ptr<Version> version)
        : version_{std::move(version)}, searcher_{take(*version_)} {}
    ~Loan() { version_->idle.push_back(std::move(searcher_)); }

    Searcher& searcher() { return searcher_; }

   private:
    static Searcher take(Version& version) {
      if (version.idle.empty()) {
        // Room for every Searcher in existence, so that giving one back cannot throw.
        version.idle.reserve(version.idle.capacity() + 1);
        return Searcher{*version.grid};
      }
      Searcher searcher = std::move(version.idle.back());
      version.idle.pop_back();
      return searcher;
    }

    std::shared_ptr<Version> version_;
    Searcher searcher_;
  };

  std::shared_ptr<Version> version_;
};

}  // namespace leewave::python
