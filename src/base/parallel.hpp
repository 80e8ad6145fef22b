// parallel_for, for jobs that may take long.
#pragma once

#include "leewave/parallel.hpp"

namespace leewave::detail {

/// A job asks `is_dropped` as it goes, and returns early once that is true. On worker 0 the
/// question may throw instead, which the job passes on.
using LongJob =
    std::function<void(int worker, std::size_t index, const std::function<bool()>& is_dropped)>;

/// Worker 0 keeps asking whether the batch is cancelled, for as long as any job runs.
void parallel_for_long(std::size_t count, const BatchOptions& options, const LongJob& job);

}  // namespace leewave::detail
