#include "search/fields/distance_types.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "base/text.hpp"

namespace leewave {
namespace detail {
namespace {

std::string type_name(const Distances& out) {
  constexpr std::array<const char*, 5> kNames{"int32", "uint16", "float32", "float64", "int64"};
  return kNames.at(out.index());
}

template <class Distance>
bool fits_type(std::span<Distance> /*out*/, double distance) {
  if constexpr (std::is_same_v<Distance, std::int64_t>) return std::abs(distance) < kExactLimit;
  return distance >= std::numeric_limits<Distance>::lowest() &&
         distance < std::numeric_limits<Distance>::max();
}

[[noreturn]] void refuse_distance(const Distances& out, double distance) {
  if (std::holds_alternative<std::span<std::int64_t>>(out)) {
    throw Overflow{"a distance of about " + number_text(distance) +
                   " is not exact, as it is 2^53 or more; ask for float64 in place of int64"};
  }
  throw Overflow{"a distance of " + number_text(distance) + " does not fit " + type_name(out) +
                 "; ask for a wider type, such as int64 or float64"};
}

}  // namespace

void require_buffer(const Distances& out, std::size_t count, std::string_view things, bool whole) {
  std::visit(
      [&]<class Distance>(std::span<Distance> array) {
        require_size("the output", array.size(), count, things);
        if (whole || !std::is_integral_v<Distance>) return;
        throw Error{"the output is " + type_name(out) +
                    ", but diagonals, costs or starting values make these distances fractional; "
                    "give a floating-point one"};
      },
      out);
}

void require_fit(const Distances& out, Extremes extremes) {
  for (const double distance : {extremes.least, extremes.greatest}) {
    if (!std::visit([&](auto array) { return fits_type(array, distance); }, out)) {
      refuse_distance(out, distance);
    }
  }
}

void store_distance(const Distances& out, std::size_t index, double distance) {
  std::visit(
      [&]<class Distance>(std::span<Distance> array) {
        const bool fits = fits_type(array, distance);
        if (!fits && !std::isinf(distance)) refuse_distance(out, distance);
        array[index] = fits ? static_cast<Distance>(distance) : kUnreachableAs<Distance>;
      },
      out);
}

void copy_distances(std::span<const std::int32_t> from, const Distances& out) {
  Extremes extremes;
  write_distances(from, out, extremes);
  require_fit(out, extremes);
}

Distances slice(const Distances& out, std::size_t first, std::size_t count) {
  return std::visit([&](auto array) -> Distances { return array.subspan(first, count); }, out);
}

bool has_whole_start_values(const FieldOptions& options) {
  return std::ranges::all_of(options.start_values,
                             [](double value) { return value == std::floor(value); });
}

bool has_whole_distances(const Terrain& terrain, const FieldOptions& options) {
  return terrain.has_whole_steps() && has_whole_start_values(options);
}

}  // namespace detail

bool has_integer_distances(const Grid& grid, const FieldOptions& options) {
  return grid.has_integer_distances() && detail::has_whole_start_values(options);
}

}  // namespace leewave
