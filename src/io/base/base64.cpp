#include "io/base/base64.hpp"

#include <array>
#include <cstdint>

namespace leewave::io {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = (bits << 8U) | (i < group.size() ? group[i] & 0xFF : 0);
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= group.size() ? kBase64Digits[(bits >> (18 - (6 * i))) & 63U] : '=';
    }
  }
  return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
  constexpr std::uint8_t kNoDigit = 64;
  std::array<std::uint8_t, 256> values{};
  values.fill(kNoDigit);
  for (std::uint8_t i = 0; i < kNoDigit; ++i) values.at(kBase64Digits[i]) = i;

  std::string bytes((text.size() / 4 * 3) + 2, '\0');
  char* out = bytes.data();
  std::uint32_t bits = 0;
  unsigned held = 0;
  for (const unsigned char character : text) {
    if (values[character] == kNoDigit) {
      if (character > ' ' && character != '=') return std::nullopt;
      continue;
    }
    bits = (bits << 6U) | values[character];
    held += 6;
    if (held < 24) continue;
    for (; held > 0; held -= 8) *out++ = static_cast<char>(bits >> (held - 8));
  }
  for (; held >= 8; held -= 8) *out++ = static_cast<char>(bits >> (held - 8));
  bytes.resize(out - bytes.data());
  return bytes;
}

}  // namespace leewave::io
