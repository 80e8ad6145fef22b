#include "leewave/names.hpp"

#include "base/text.hpp"

namespace leewave {

std::size_t index_of_name(std::span<const std::string_view> names, std::string_view name,
                          std::string_view role) {
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return i;
    if (i > 0) choices += i + 1 < names.size() ? ", " : " or ";
    choices += names[i];
  }
  throw Error{std::string{role} + " is '" + detail::printable(name) + "'; give " + choices};
}

}  // namespace leewave
