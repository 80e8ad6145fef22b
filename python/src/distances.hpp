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

  /// Where the library is to write. It may be used without the GIL.
  const Distances& buffer() const { return buffer_; }
  /// The array to return, once the buffer is filled.
  PyDistances finish() const;

 private:
  Array result_;
  /// The result itself, unless its layout or type is one that the library cannot write.
  Array written_;
  Distances buffer_;
};

}  // namespace leewave::python

/// The arguments of FieldArguments, with their defaults.
#define LEEWAVE_FIELD_ARGUMENTS \
  "limit"_a = nb::none(), "start_values"_a = nb::none(), "to_sources"_a = false
