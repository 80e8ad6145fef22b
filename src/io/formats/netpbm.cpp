// PGM, with PBM and PPM beside it, in their plain (P1 to P3) and binary (P4 to P6) forms.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "io/base/text.hpp"
#include "io/formats/image.hpp"
#include "leewave/error.hpp"

namespace leewave::io {
namespace {

[[noreturn]] void refuse_netpbm(std::string_view fault) {
  throw Error{fmt::format("this image is cut short or damaged ({}); save it again", fault)};
}

/// Takes a number of at most `most_digits` off `rest`, after any blanks and comments.
std::int64_t take_number(std::string_view& rest, std::size_t most_digits = 12) {
  while (!rest.empty() && !is_digit(rest[0])) {
    if (rest[0] == '#') {
      rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
    } else if (rest[0] == ' ' || kBlanks.find(rest[0]) != std::string_view::npos) {
      rest.remove_prefix(1);
    } else {
      refuse_netpbm(in_quotes(rest.substr(0, 1)) + " is not a number");
    }
  }
  if (rest.empty()) refuse_netpbm("it ends too soon");
  std::int64_t value = 0;
  for (; most_digits > 0 && !rest.empty() && is_digit(rest[0]); --most_digits) {
    value = (value * 10) + (rest[0] - '0');
    rest.remove_prefix(1);
  }
  return value;
}

struct NetpbmHeader {
  char kind;
  Shape shape;
  std::int64_t white;

  bool is_bitmap() const { return kind == '1' || kind == '4'; }
  std::size_t channels() const { return kind == '3' || kind == '6' ? 3 : 1; }
  std::size_t row_samples() const { return shape.cols * channels(); }
  /// In a binary file; in a plain one, the fewest that a row can take.
  std::size_t row_bytes() const {
    if (kind == '4') return (shape.cols + 7) / 8;
    return row_samples() * (white > 255 ? 2 : 1);
  }
};

/// Takes a row off `data`, with its samples scaled to 255 for white.
void take_row(const NetpbmHeader& header, std::string_view& data, std::span<std::uint8_t> row) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(data[at]); };
  const auto sample = [&](std::size_t i) -> std::int64_t {
    if (header.kind <= '3') return take_number(data, header.is_bitmap() ? 1 : 12);
    if (header.is_bitmap()) return (byte(i / 8) >> (7 - (i % 8))) & 1;
    return header.white < 256 ? byte(i) : (byte(2 * i) * 256) + byte((2 * i) + 1);
  };
  if (header.kind >= '4' && header.white == 255) {
    std::memcpy(row.data(), data.data(), row.size());
  } else {
    const double scale = 255.0 / static_cast<double>(header.white);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::int64_t value = sample(i);
      if (value > header.white) refuse_netpbm("a pixel is brighter than its header allows");
      const std::int64_t light = header.is_bitmap() ? 1 - value : value;  // in a bitmap, 1 is black
      row[i] = static_cast<std::uint8_t>(std::lrint(static_cast<double>(light) * scale));
    }
  }
  if (header.kind >= '4') data.remove_prefix(header.row_bytes());
}

}  // namespace

bool is_netpbm(std::string_view bytes) {
  if (bytes.size() < 4 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6') return false;
  const std::size_t next = bytes.find_first_not_of(kBlanks, 2);
  return next > 2 && next < bytes.size() && (is_digit(bytes[next]) || bytes[next] == '#');
}

Image decode_netpbm(std::string_view bytes, const Classify& classify) {
  std::string_view rest = bytes.substr(2);
  const std::int64_t cols = take_number(rest);
  NetpbmHeader header{bytes[1], image_shape(take_number(rest), cols), 1};
  if (!header.is_bitmap()) header.white = take_number(rest);
  if (header.white < 1 || header.white > 65535)
    refuse_netpbm("its greatest value is not from 1 to 65535");
  const std::size_t least_bytes = header.row_bytes() * header.shape.rows;
  if (rest.size() <= least_bytes) refuse_short_image(header.shape);
  if (header.kind >= '4') {
    // One blank ends the header, but a program that writes text on Windows makes it two.
    rest.remove_prefix(rest.starts_with("\r\n") && rest.size() == least_bytes + 2 ? 2 : 1);
  }

  ImageBuilder image{header.shape, header.channels(), grey_palette(255), classify};
  std::vector<std::uint8_t> samples(header.row_samples());
  for (std::int32_t row = 0; row < header.shape.rows; ++row) {
    take_row(header, rest, samples);
    image.add_row(samples.data());
  }
  return image.finish();
}

}  // namespace leewave::io
