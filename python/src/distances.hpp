// What every call that measures distances has in common: its options, and where the result goes.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "array.hpp"
#include "leewave/leewave.hpp"

namespace leewave::python {

/// The arguments `limit`, `start_values` and `to_sources`.
class FieldArguments {
 public:
  FieldArguments(nb::handle limit, nb::handle start_values, nb::handle to_sources,
                 std::size_t sources);
  FieldArguments(const FieldArguments&) = delete;
  FieldArguments& operator=(const FieldArguments&) = delete;

  const FieldOptions& options() const { return options_; }

 private:
  std::vector<double> start_values_;
  FieldOptions options_;
};

/// The arguments `out` and `dtype`: the caller's array, or a new one.
class Output {
 public:
  /// Without either argument, the type is int32 if the distances are `integer`, or else float64.
  Output(nb::handle out, nb::handle dtype, std::initializer_list<std::intptr_t> extents,
         bool integer);

  /// Has `search` write into a buffer, which it may use without the GIL, and returns the array.
  template <class Search>
  PyDistances filled_by(Search search) const {
    search(buffer_);
    if (!written_.is(result_)) result_.assign(written_);
    return result_;
  }

 private:
  Array result_;
  /// The result itself, unless its layout is one that the library cannot write.
  Array written_;
  Distances buffer_;
};

}  // namespace leewave::python

/// The arguments of FieldArguments, with their defaults.
#define LEEWAVE_FIELD_ARGUMENTS \
  "limit"_a = nb::none(), "start_values"_a = nb::none(), "to_sources"_a = false
