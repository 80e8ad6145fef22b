// The sources of a field, and their starting values.
#pragma once

#include <cmath>
#include <span>

#include "base/text.hpp"
#include "kernels/tile.hpp"
#include "leewave/field.hpp"

namespace leewave::detail {

inline double start_value(const FieldOptions& options, std::size_t source) {
  return options.start_values.empty() ? 0 : options.start_values[source];
}

template <class Label>
Label start_label(const Metric<Label>& metric, const FieldOptions& options, std::size_t source) {
  return static_cast<Label>(start_value(options, source)) * metric.straight;
}

inline void require_options(const FieldOptions& options, std::span<const Cell> sources) {
  if (std::isnan(options.limit) || (std::isinf(options.limit) && options.limit < 0)) {
    throw Error{"limit is " + number_text(options.limit) + "; give the greatest distance wanted"};
  }
  if (options.start_values.empty()) return;
  require_size("start_values", options.start_values.size(), sources.size(), "sources");
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (std::abs(options.start_values[i]) <= 1e300) continue;
    throw Error{"the starting value of source " + to_string(sources[i]) + " is " +
                number_text(options.start_values[i]) + "; give a finite one, or leave it out"};
  }
}

[[noreturn]] inline void refuse_source_on_wall(Cell source) {
  throw Error{"source " + to_string(source) + " is a wall; give an open cell"};
}

inline void require_sources(const Terrain& terrain, std::span<const Cell> sources,
                            const FieldOptions& options) {
  if (sources.empty()) throw Error{"there is no source; give at least one"};
  for (const Cell source : sources) {
    terrain.shape.require(source, "source");
    if (!terrain.open.test(source)) refuse_source_on_wall(source);
  }
  require_options(options, sources);
}

}  // namespace leewave::detail
