// How the library's small values look in Python: cells are tuples, and enumerators are their names.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tuple>

#include "hints.hpp"
#include "leewave/io.hpp"
#include "leewave/leewave.hpp"

namespace nanobind::detail {

/// A struct as the tuple of its `Members`.
template <class Struct, auto... Members>
struct TupleCaster {
  using Parts = std::tuple<std::remove_reference_t<decltype(std::declval<Struct&>().*Members)>...>;
  NB_TYPE_CASTER(Struct, make_caster<Parts>::Name)

  bool from_python(handle source, uint32_t, cleanup_list*) noexcept {
    Parts parts;
    if (!try_cast(source, parts)) return false;
    std::tie(value.*Members...) = std::move(parts);
    return true;
  }
  static handle from_cpp(const Struct& source, rv_policy policy, cleanup_list* cleanup) noexcept {
    return make_caster<Parts>::from_cpp(Parts{source.*Members...}, policy, cleanup);
  }
};

namespace lw = leewave;

template <>
struct type_caster<lw::Cell> : TupleCaster<lw::Cell, &lw::Cell::row, &lw::Cell::col> {};
template <>
struct type_caster<lw::Shape> : TupleCaster<lw::Shape, &lw::Shape::rows, &lw::Shape::cols> {};
template <>
struct type_caster<lw::Pickup>
    : TupleCaster<lw::Pickup, &lw::Pickup::step, &lw::Pickup::agent, &lw::Pickup::cell> {};
template <>
struct type_caster<lw::Floor> : TupleCaster<lw::Floor, &lw::Floor::name, &lw::Floor::at,
                                            &lw::Floor::size, &lw::Floor::origin> {};
template <>
struct type_caster<lw::Flag>
    : TupleCaster<lw::Flag, &lw::Flag::name, &lw::Flag::switches, &lw::Flag::plates,
                  &lw::Flag::gates, &lw::Flag::starts_on> {};
template <>
struct type_caster<lw::io::Point>
    : TupleCaster<lw::io::Point, &lw::io::Point::x, &lw::io::Point::y> {};
template <>
struct type_caster<lw::io::Reading>
    : TupleCaster<lw::io::Reading, &lw::io::Reading::what, &lw::io::Reading::as> {};

template <>
struct type_caster<lw::io::ScenarioRow>
    : TupleCaster<lw::io::ScenarioRow, &lw::io::ScenarioRow::line, &lw::io::ScenarioRow::start,
                  &lw::io::ScenarioRow::goal, &lw::io::ScenarioRow::length,
                  &lw::io::ScenarioRow::tolerance> {};
template <>
struct type_caster<lw::io::Mismatch>
    : TupleCaster<lw::io::Mismatch, &lw::io::Mismatch::row, &lw::io::Mismatch::found> {};

/// (agent, row, col), as in JSON.
template <>
struct type_caster<lw::Step> {
  using Parts = std::tuple<std::int32_t, std::int32_t, std::int32_t>;
  NB_TYPE_CASTER(lw::Step, make_caster<Parts>::Name)

  bool from_python(handle source, uint32_t, cleanup_list*) noexcept {
    Parts parts;
    if (!try_cast(source, parts)) return false;
    std::tie(value.agent, value.cell.row, value.cell.col) = parts;
    return true;
  }
  static handle from_cpp(lw::Step step, rv_policy policy, cleanup_list* cleanup) noexcept {
    const Parts parts{step.agent, step.cell.row, step.cell.col};
    return make_caster<Parts>::from_cpp(parts, policy, cleanup);
  }
};

/// An enumeration as its names.
template <class Enum, leewave::python::Hint Text>
struct NameCaster {
  NB_TYPE_CASTER(Enum, const_name(Text.text))

  bool from_python(handle source, uint32_t, cleanup_list*) noexcept {
    std::string_view name;
    if (!try_cast(source, name)) return false;
    const auto found = std::ranges::find(lw::kNames<Enum>, name);
    value = static_cast<Enum>(found - lw::kNames<Enum>.begin());
    return found != lw::kNames<Enum>.end();
  }
  static handle from_cpp(Enum source, rv_policy policy, cleanup_list* cleanup) noexcept {
    return make_caster<std::string_view>::from_cpp(to_string(source), policy, cleanup);
  }
};

/// The same, but that the enumerator `none` is None, as it is null in JSON.
template <class Enum, leewave::python::Hint Text>
struct NameOrNoneCaster : NameCaster<Enum, Text> {
  bool from_python(handle source, uint32_t flags, cleanup_list* cleanup) noexcept {
    this->value = Enum::none;
    return source.is_none() || NameCaster<Enum, Text>::from_python(source, flags, cleanup);
  }
  static handle from_cpp(Enum source, rv_policy policy, cleanup_list* cleanup) noexcept {
    if (source == Enum::none) return none().release();
    return NameCaster<Enum, Text>::from_cpp(source, policy, cleanup);
  }
};

template <>
struct type_caster<lw::Diagonal> : NameCaster<lw::Diagonal, "leewave.typing.Diagonal"> {};
template <>
struct type_caster<lw::Corners> : NameCaster<lw::Corners, "leewave.typing.Corners"> {};
template <>
struct type_caster<lw::Direction> : NameCaster<lw::Direction, "str"> {};
template <>
struct type_caster<lw::PathStatus> : NameCaster<lw::PathStatus, "leewave.typing.PathStatus"> {};
template <>
struct type_caster<lw::Goal> : NameCaster<lw::Goal, "leewave.typing.Goal"> {};
template <>
struct type_caster<lw::RouteStatus> : NameCaster<lw::RouteStatus, "leewave.typing.RouteStatus"> {};
template <>
struct type_caster<lw::Stop> : NameOrNoneCaster<lw::Stop, "leewave.typing.Stop | None"> {};
template <>
struct type_caster<lw::CheckStatus> : NameCaster<lw::CheckStatus, "leewave.typing.CheckStatus"> {};
template <>
struct type_caster<lw::ReplayStatus> : NameCaster<lw::ReplayStatus, "leewave.typing.ReplayStatus"> {
};
template <>
struct type_caster<lw::Event> : NameCaster<lw::Event, "str"> {};
template <>
struct type_caster<lw::Violation> : NameOrNoneCaster<lw::Violation, "str | None"> {};
template <>
struct type_caster<lw::io::Format> : NameCaster<lw::io::Format, "str"> {};

template <>
struct type_caster<lw::Change> : TupleCaster<lw::Change, &lw::Change::step, &lw::Change::event,
                                             &lw::Change::cell, &lw::Change::to> {};
template <>
struct type_caster<lw::io::CellRun> : TupleCaster<lw::io::CellRun, &lw::io::CellRun::row,
                                                  &lw::io::CellRun::begin, &lw::io::CellRun::end> {
};
template <>
struct type_caster<lw::io::CellPair>
    : TupleCaster<lw::io::CellPair, &lw::io::CellPair::from, &lw::io::CellPair::direction> {};
template <>
struct type_caster<lw::io::Footprint>
    : TupleCaster<lw::io::Footprint, &lw::io::Footprint::cells, &lw::io::Footprint::steps> {};
template <>
struct type_caster<lw::io::Unexplained>
    : TupleCaster<lw::io::Unexplained, &lw::io::Unexplained::key, &lw::io::Unexplained::is_wall,
                  &lw::io::Unexplained::footprint, &lw::io::Unexplained::objects,
                  &lw::io::Unexplained::may_be_link> {
  /// An older pickle has only the first three.
  bool from_python(handle source, uint32_t flags, cleanup_list* cleanup) noexcept {
    std::tuple<std::string, bool, lw::io::Footprint> old;
    if (!try_cast(source, old)) return TupleCaster::from_python(source, flags, cleanup);
    std::tie(value.key, value.is_wall, value.footprint) = std::move(old);
    return true;
  }
};
template <>
struct type_caster<lw::io::Guesses>
    : TupleCaster<lw::io::Guesses, &lw::io::Guesses::things, &lw::io::Guesses::kept_keys,
                  &lw::io::Guesses::lists_consumable, &lw::io::Guesses::unused_consumable> {};

}  // namespace nanobind::detail
