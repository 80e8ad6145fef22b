#include "leewave/check.hpp"
#include "route/level_batch.hpp"

namespace leewave {

std::vector<Report> check(std::span<const Level* const> levels, const CheckOptions& options,
                          const BatchOptions& batch) {
  options.movement.validate();
  std::vector<Report> reports(levels.size());
  detail::for_each_level(levels, options.goal, options.limits, batch,
                         [&](std::size_t index, const Limits& limits) {
                           CheckOptions own = options;
                           own.limits = limits;
                           reports[index] = check(*levels[index], own);
                         });
  return reports;
}

std::vector<Report> check(std::span<const Level> levels, const CheckOptions& options,
                          const BatchOptions& batch) {
  return check(detail::addresses_of(levels), options, batch);
}

}  // namespace leewave
