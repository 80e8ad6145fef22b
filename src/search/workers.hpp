#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "leewave/parallel.hpp"

namespace leewave::detail {

/// Calls `job(state, index)` for each index below `count`, where `state` is the worker's own and
/// comes from `make_state()`, a std::unique_ptr. A job may search `cells` cells; small ones are
/// handed out several at a time, so that threads seldom meet and a tiny batch starts none.
template <class MakeState, class Job>
void share_out(std::size_t count, std::size_t cells, const BatchOptions& batch,
               MakeState make_state, Job job) {
  constexpr std::size_t kCellsPerShare = std::size_t{1} << 19;
  const std::size_t share = std::max<std::size_t>(1, kCellsPerShare / cells);
  const std::size_t shares = (count + share - 1) / share;
  const BatchOptions fixed{worker_count(shares, batch), batch.cancelled, batch.progress};
  std::vector<decltype(make_state())> states(fixed.threads);
  parallel_for(shares, fixed, [&](int worker, std::size_t index) {
    auto& state = states[worker];
    if (!state) state = make_state();
    for (std::size_t i = index * share; i < std::min(count, (index + 1) * share); ++i)
      job(*state, i);
  });
}

}  // namespace leewave::detail
