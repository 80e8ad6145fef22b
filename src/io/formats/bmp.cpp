// BMP, through stb_image. That library makes up whatever a file lacks, and reads no run lengths, so
// it is given a copy that is whole and plain.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>

#include "io/formats/image.hpp"
#include "leewave/error.hpp"

// Static, so that it cannot clash with the copy that many games have.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#include <stb_image.h>

namespace leewave::io {
namespace {

/// The offsets of the header's fields.
enum BmpField : std::uint8_t {
  bmp_pixels_at = 10,
  bmp_info_size = 14,
  bmp_width = 18,
  bmp_height = 22,
  bmp_bits = 28,
  bmp_compression = 30,
};

constexpr std::size_t kBmpFileHeader = 14;
constexpr std::size_t kBmpLeastInfo = 40;
constexpr std::uint32_t kBmpRunLengths = 1;
constexpr std::uint32_t kBmpBitFields = 3;

[[noreturn]] void refuse_bmp(std::string_view fault) {
  throw Error{fmt::format("this BMP cannot be read ({}); save it as PNG", fault)};
}

std::uint32_t bmp_field(std::string_view bytes, std::size_t at) {
  std::uint32_t value = 0;
  for (std::size_t i = 4; i-- > 0;)
    value = (value << 8U) | static_cast<std::uint8_t>(bytes[at + i]);
  return value;
}

void set_bmp_field(std::string& bytes, std::size_t at, std::size_t value) {
  for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<char>(value >> (8 * i));
}

/// Appends rows of `stride` bytes. `runs` holds pairs: a count and the index to repeat, or 0 and a
/// code. 0 ends a row, 1 the image, 2 skips pixels, and any other counts the indices that follow.
void append_runs(std::string_view runs, Shape shape, std::size_t stride, std::string& rows) {
  const auto take = [&](std::size_t count) {
    if (runs.size() < count) refuse_short_image(shape);
    runs.remove_prefix(count);
    return std::string_view{runs.data() - count, count};
  };
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    const std::size_t begin = rows.size();
    for (;;) {
      const auto count = static_cast<std::uint8_t>(take(1)[0]);
      const auto code = static_cast<std::uint8_t>(take(1)[0]);
      if (count > 0) {
        rows.append(count, static_cast<char>(code));
      } else if (code > 2) {
        rows += take(code + (code % 2)).substr(0, code);
      } else if (code == 2 || rows.size() - begin < static_cast<std::size_t>(shape.cols)) {
        refuse_bmp("it leaves pixels out");
      } else {
        break;
      }
      if (rows.size() - begin > stride) refuse_bmp("a row is too long");
    }
    rows.resize(begin + stride);
  }
}

/// The headers, a palette with a colour for every index, and uncompressed rows, with no gaps.
std::string plain_bmp(std::string_view bytes, Shape shape) {
  const std::size_t bits = bmp_field(bytes, bmp_bits) & 0xFFFFU;
  const std::uint32_t compression = bmp_field(bytes, bmp_compression);
  const bool has_runs = compression == kBmpRunLengths && bits == 8;
  if (compression != 0 && compression != kBmpBitFields && !has_runs) refuse_bmp("it is compressed");
  if (std::ranges::count(std::array<std::size_t, 6>{1, 4, 8, 16, 24, 32}, bits) == 0) {
    refuse_bmp(fmt::format("it has {} bits a pixel", bits));
  }
  const std::size_t info = bmp_field(bytes, bmp_info_size);
  const std::size_t masks = compression == kBmpBitFields && info == kBmpLeastInfo ? 12 : 0;
  const std::size_t headers = kBmpFileHeader + info + masks;
  const std::size_t pixels_at = bmp_field(bytes, bmp_pixels_at);
  if (pixels_at < headers + (bits <= 8 ? 4 : 0)) refuse_bmp("its header is damaged");
  const std::size_t stride = ((shape.cols * bits) + 31) / 32 * 4;
  const std::size_t size = stride * shape.rows;
  const std::size_t least = has_runs ? shape.size() / 128 : size;
  if (bytes.size() < pixels_at + least) refuse_short_image(shape);

  std::string plain{bytes.substr(0, pixels_at)};
  plain.resize(headers + (bits <= 8 ? std::size_t{4} << bits : 0));
  set_bmp_field(plain, bmp_pixels_at, plain.size());
  plain.reserve(plain.size() + size);
  if (has_runs) {
    set_bmp_field(plain, bmp_compression, 0);
    append_runs(bytes.substr(pixels_at), shape, stride, plain);
  } else {
    plain += bytes.substr(pixels_at, size);
  }
  return plain;
}

}  // namespace

bool is_bmp(std::string_view bytes) {
  // Text may begin with these letters too, but has no zero bytes to make a small number of.
  return bytes.starts_with("BM") && bytes.size() >= bmp_width &&
         bmp_field(bytes, bmp_info_size) < 256;
}

Image decode_bmp(std::string_view bytes, const Classify& classify) {
  if (bmp_field(bytes, bmp_info_size) < kBmpLeastInfo) refuse_bmp("it is of the kind for OS/2");
  if (bytes.size() < kBmpFileHeader + kBmpLeastInfo) refuse_bmp("its header is cut short");
  // The height is negative if the top row comes first.
  const std::int64_t height = static_cast<std::int32_t>(bmp_field(bytes, bmp_height));
  const Shape shape = image_shape(std::abs(height), bmp_field(bytes, bmp_width));
  const std::string plain = plain_bmp(bytes, shape);

  int cols = 0;
  int rows = 0;
  int channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> samples{
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(plain.data()),
                            static_cast<int>(plain.size()), &cols, &rows, &channels, 0),
      stbi_image_free};
  if (!samples) {
    if (stbi_failure_reason() == std::string_view{"outofmem"}) throw std::bad_alloc{};
    refuse_bmp(stbi_failure_reason());
  }
  ImageBuilder image{shape, static_cast<std::size_t>(channels), {}, classify};
  for (std::int32_t row = 0; row < rows; ++row) {
    image.add_row(samples.get() + (shape.index({row, 0}) * channels));
  }
  return image.finish();
}

}  // namespace leewave::io
