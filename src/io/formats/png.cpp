// PNG, through libpng. Colours are taken as they are stored, with no gamma correction, so that
// they match the ones in a legend.
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "io/formats/image.hpp"
#include "leewave/error.hpp"

namespace leewave::io {
namespace {

/// Deflate cannot shrink anything by more than this.
constexpr std::size_t kMostInflation = 1032;

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : rest_{bytes},
        png_{png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)},
        info_{png_create_info_struct(png_)} {
    if (info_ == nullptr) throw std::bad_alloc{};
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
#ifdef PNG_IGNORE_ADLER32
    // Each chunk's CRC already guards the data, and this second sum takes a third of the time.
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read(const Classify& classify) {
    guarded([&] { png_read_info(png_, info_); });
    const Shape shape =
        image_shape(png_get_image_height(png_, info_), png_get_image_width(png_, info_));
    if (png_get_rowbytes(png_, info_) * shape.rows / kMostInflation > rest_.size())
      refuse_short_image(shape);
    const std::vector<Pixel> colours = palette();
    int passes = 1;
    guarded([&] { passes = choose_transforms(!colours.empty()); });
    ImageBuilder image{shape, png_get_channels(png_, info_), colours, classify};

    // An interlaced image comes in several passes over every row, which must all be kept.
    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    const std::int32_t rows_kept = passes == 1 ? 1 : shape.rows;
    std::vector<std::uint8_t> samples(row_bytes * rows_kept);
    guarded([&] {
      for (std::int32_t i = 0; i < passes * shape.rows; ++i) {
        std::uint8_t* row = &samples[i % rows_kept * row_bytes];
        png_read_row(png_, row, nullptr);
        if (i / shape.rows == passes - 1) image.add_row(row);
      }
      png_read_end(png_, nullptr);
    });
    return image.finish();
  }

 private:
  /// libpng leaves by longjmp after an error, so `step` must own nothing.
  template <class Step>
  void guarded(Step step) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw Error{fmt::format("this PNG is damaged ({}); save it again", failure_)};
    }
    step();
  }

  /// Empty unless each pixel fits an index of one byte.
  std::vector<Pixel> palette() const {
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_GRAY && alpha_count == 0) {
      return grey_palette((1 << std::min<int>(png_get_bit_depth(png_, info_), 8)) - 1);
    }
    if (png_get_color_type(png_, info_) != PNG_COLOR_TYPE_PALETTE) return {};
    png_colorp colours = nullptr;
    int count = 0;
    png_get_PLTE(png_, info_, &colours, &count);
    std::vector<Pixel> pixels(count);
    for (int i = 0; i < count; ++i) {
      pixels[i] = {colours[i].red, colours[i].green, colours[i].blue};
      if (i < alpha_count) pixels[i].alpha = alphas[i];
    }
    return pixels;
  }

  /// Returns how many passes the rows take.
  int choose_transforms(bool indexed) {
    png_set_scale_16(png_);
    // That check takes as long as the unpacking, and ImageBuilder has a class for every index.
    png_set_check_for_invalid_index(png_, -1);
    if (indexed) {
      png_set_packing(png_);
    } else {
      png_set_expand(png_);
      png_set_gray_to_rgb(png_);
    }
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    return passes;
  }

  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "the file is cut short");
    std::memcpy(out, rest.data(), count);
    rest.remove_prefix(count);
  }
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  std::string_view rest_;
  std::string failure_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image decode_png(std::string_view bytes, const Classify& classify) {
  return PngReader{bytes}.read(classify);
}

}  // namespace leewave::io
