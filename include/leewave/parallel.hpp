// How batches share out their work.
#pragma once

#include <cstddef>
#include <functional>

namespace leewave {

struct BatchOptions {
  /// The most threads to use; 0 means one for each core that the process is allowed.
  int threads = 0;
  /// Asked between jobs, about every 20 ms, and only ever on the calling thread. If it returns
  /// true the batch throws Cancelled; what it throws itself is passed on.
  std::function<bool()> cancelled;
  /// Told at the same times what share of the work is done, which never falls, and 1 at the end.
  std::function<void(double done)> progress;
};

/// The number of cores that this process may use, by its affinity mask and its CPU quota.
int available_cores();

/// The most workers that parallel_for uses for `count` jobs. Throws Error if `threads` is negative.
int worker_count(std::size_t count, const BatchOptions& options);

/// Calls `job(worker, index)` once for each index below `count`, and returns when all are done.
///
/// `worker` is below worker_count, and no two calls with the same one overlap; the calling thread
/// is worker 0. If jobs throw, the rest are dropped and the exception of the lowest index is
/// thrown.
void parallel_for(std::size_t count, const BatchOptions& options,
                  const std::function<void(int worker, std::size_t index)>& job);

}  // namespace leewave
