// The names of enumerators, which JSON, messages and every front end share.
//
// Beside each enumeration stands its one list: `names_of(Goal{})` is "keys", "exit", "keys+exit".
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace leewave {

template <class... Text>
constexpr std::array<std::string_view, sizeof...(Text)> name_list(Text... names) {
  return {names...};
}

template <class Enum>
concept Named = requires(Enum value) { names_of(value); };

/// In the order of the enumerators.
template <Named Enum>
inline constexpr auto kNames = names_of(Enum{});

template <Named Enum>
constexpr std::string_view to_string(Enum value) {
  return kNames<Enum>.at(static_cast<std::size_t>(value));
}

/// Throws Error, which calls the name `role` and lists the choices, if it is none of them.
std::size_t index_of_name(std::span<const std::string_view> names, std::string_view name,
                          std::string_view role);

template <Named Enum>
Enum parse_name(std::string_view name, std::string_view role) {
  return static_cast<Enum>(index_of_name(kNames<Enum>, name, role));
}

}  // namespace leewave
