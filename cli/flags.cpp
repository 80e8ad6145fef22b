#include "flags.hpp"

#include <array>
#include <string_view>
#include <utility>

namespace leewave::cli {

std::string with_flags(std::string message) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 15> kFlags{{
      {"a `legend`", "--legend a file"},
      {"`legend`", "--legend"},
      {"`wall`", "--wall"},
      {"`wall=", "--wall "},
      {"`costs`", "--costs"},
      {"`zero`", "--zero"},
      {"`zero=", "--zero "},
      {"`threshold`", "--threshold"},
      {"`open_unknown`", "--open-unknown"},
      {"`exact_thresholds`", "--exact-thresholds"},
      {"`levels`", "--level"},
      {"`start`", "--from ROW,COL"},
      {"`goal`", "--to ROW,COL"},
      {"`via`", "--via ROW,COL"},
      {"`solve`", "`leewave solve`"},
  }};
  for (const auto& [option, flag] : kFlags) {
    for (std::size_t at = 0; (at = message.find(option, at)) != std::string::npos;) {
      message.replace(at, option.size(), flag);
      const std::size_t after_value = message.find('`', at);
      if (option.ends_with('=') && after_value != std::string::npos) message.erase(after_value, 1);
    }
  }
  return message;
}

}  // namespace leewave::cli
