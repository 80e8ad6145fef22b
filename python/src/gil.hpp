// Running C++ while other Python threads go on.
#pragma once

#include <chrono>
#include <functional>
#include <thread>
#include <utility>

#include "hints.hpp"

namespace leewave::python {

/// Releases the GIL for as long as it lives. It belongs to the thread that made it.
class Unlocked {
 public:
  Unlocked() : thread_{PyEval_SaveThread()} {}
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { lock(); }

  /// Calls `work` with the GIL held.
  template <class Work>
  void locked(Work work) const {
    struct Unlock {
      ~Unlock() { PyEval_SaveThread(); }
    };
    lock();
    const Unlock afterwards;
    work();
  }

  /// A `cancelled` callback that runs Python's signal handlers, so Ctrl-C throws KeyboardInterrupt.
  std::function<bool()> on_interrupt() const {
    return [this] {
      locked([] {
        if (PyErr_CheckSignals() != 0) throw nb::python_error{};
      });
      return false;
    };
  }

 private:
  /// Before 3.14, Python ends a daemon thread that wants the GIL during shutdown by unwinding its
  /// stack, which aborts a C++ program. Such a thread sleeps here instead, as it does from 3.14 on.
  void lock() const {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      while (true) std::this_thread::sleep_for(std::chrono::hours{1});
    }
  }

  PyThreadState* thread_;
};

/// The result of `work`, which runs without the GIL. It may take the Unlocked as its argument.
template <class Work>
auto without_gil(Work work) {
  const Unlocked unlocked;
  if constexpr (std::invocable<Work>) {
    return work();
  } else {
    return work(unlocked);
  }
}

}  // namespace leewave::python
