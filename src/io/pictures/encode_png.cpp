#include <png.h>
#include <zlib.h>

#include "io/pictures/render.hpp"

namespace leewave::io {
namespace {

void append_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  try {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
    return;
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it must not pass through C
  }
  png_longjmp(png, 1);
}

/// libpng leaves by longjmp after an error, so nothing here may own anything.
bool write_png(png_structp png, png_infop info, Shape shape, std::span<const std::uint8_t> pixels,
               std::span<const png_color> palette, bool clear_first) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, shape.cols, shape.rows, 8,
               palette.empty() ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (!palette.empty()) png_set_PLTE(png, info, palette.data(), static_cast<int>(palette.size()));
  const png_byte clear = 0;
  if (clear_first) png_set_tRNS(png, info, &clear, 1, nullptr);
  // Maps are flat colours, which need no filter, and a large one is worth more time than bytes.
  png_set_filter(png, 0, PNG_FILTER_NONE);
  png_set_compression_level(png, pixels.size() > 1U << 23U ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION);
  png_write_info(png, info);
  const std::size_t row_bytes = pixels.size() / shape.rows;
  for (std::size_t at = 0; at < pixels.size(); at += row_bytes) png_write_row(png, &pixels[at]);
  png_write_end(png, nullptr);
  return true;
}

}  // namespace

std::string encode_png(Shape shape, std::span<const std::uint8_t> pixels,
                       std::span<const Colour> palette, bool clear_first) {
  std::vector<png_color> colours;
  for (const Colour colour : palette) {
    const auto [red, green, blue] = channels_of(colour);
    colours.push_back({red, green, blue});
  }
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &bytes, append_png_bytes, [](png_structp) {});
  const bool written = info != nullptr && write_png(png, info, shape, pixels, colours, clear_first);
  png_destroy_write_struct(&png, &info);
  if (!written) throw std::bad_alloc{};
  return bytes;
}

}  // namespace leewave::io
