// PGM, with PBM and PPM beside it, in their plain (P1 to P3) and binary (P4 to P6) forms.
#include <fmt/core.h>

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

/// Fills the image with `next()` for each sample, scaled from `white` to 255.
template <class Next>
void fill_samples(Image& image, std::int64_t white, Next next) {
  std::vector<std::uint8_t> scaled(white + 1);
  for (std::int64_t i = 0; i <= white; ++i) scaled[i] = ((i * 255) + (white / 2)) / white;
  image.samples.resize(image.shape.size() * image.channels);
  for (std::uint8_t& sample : image.samples) {
    const std::int64_t value = next();
    if (value > white) refuse_netpbm("a pixel is brighter than its header allows");
    sample = scaled[value];
  }
}

void read_binary_samples(Image& image, std::int64_t white, bool bitmap, std::string_view data) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(data[at]); };
  std::size_t at = 0;
  if (bitmap) {
    const std::size_t padding = -static_cast<std::size_t>(image.shape.cols) % 8;
    std::int32_t col = 0;
    fill_samples(image, 1, [&] {
      const int black = (byte(at / 8) >> (7 - (at % 8))) & 1;
      col = col + 1 == image.shape.cols ? 0 : col + 1;
      at += col == 0 ? 1 + padding : 1;
      return 1 - black;
    });
  } else if (white == 255) {
    image.samples.assign(data.data(), data.data() + (image.shape.size() * image.channels));
  } else if (white < 256) {
    fill_samples(image, white, [&] { return byte(at++); });
  } else {
    fill_samples(image, white, [&] {
      at += 2;
      return (byte(at - 2) * 256) + byte(at - 1);
    });
  }
}

}  // namespace

bool is_netpbm(std::string_view bytes) {
  if (bytes.size() < 4 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6') return false;
  const std::size_t next = bytes.find_first_not_of(kBlanks, 2);
  return next > 2 && next < bytes.size() && (is_digit(bytes[next]) || bytes[next] == '#');
}

Image decode_netpbm(std::string_view bytes) {
  const char kind = bytes[1];
  const bool bitmap = kind == '1' || kind == '4';
  std::string_view rest = bytes.substr(2);
  const std::int64_t cols = take_number(rest);
  const std::int64_t rows = take_number(rest);
  const std::int64_t white = bitmap ? 1 : take_number(rest);
  if (white < 1 || white > 65535) refuse_netpbm("its greatest value is not from 1 to 65535");
  Image image{image_shape(rows, cols), kind == '3' || kind == '6' ? 3U : 1U, grey_palette(255)};

  std::size_t least_bytes = image.shape.size() * image.channels * (white > 255 ? 2 : 1);
  if (kind == '4') least_bytes = rows * ((cols + 7) / 8);
  if (rest.size() <= least_bytes) {
    throw Error{fmt::format("the file is too short for the {} by {} image that its header claims",
                            cols, rows)};
  }
  if (kind >= '4') {
    // One blank ends the header, but a program that writes text on Windows makes it two.
    const bool two_blanks = rest.starts_with("\r\n") && rest.size() == least_bytes + 2;
    read_binary_samples(image, white, bitmap, rest.substr(two_blanks ? 2 : 1));
  } else {
    fill_samples(image, white,
                 [&] { return take_number(rest, bitmap ? 1 : 12) ^ (bitmap ? 1 : 0); });
  }
  return image;
}

}  // namespace leewave::io
