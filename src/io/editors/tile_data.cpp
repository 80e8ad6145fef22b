// The encodings of a Tiled layer: CSV, or little-endian ids in base64, which may be compressed.
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <span>

#include "io/base/base64.hpp"
#include "io/base/text.hpp"
#include "io/editors/tiled.hpp"

namespace leewave::io {
namespace {

[[noreturn]] void refuse_tile_data(std::string_view fault) {
  throw Error{fmt::format("its tile data is damaged ({}); save the map again", fault)};
}

std::vector<std::uint32_t> decode_csv_tiles(std::string_view text, std::size_t count) {
  if (count > text.size()) refuse_tile_data("it is too short for its size");
  std::vector<std::uint32_t> tiles(count);
  std::size_t found = 0;
  for (const char *at = text.data(), *end = at + text.size(); at != end; ++at) {
    if (is_digit(*at)) {
      std::uint64_t id = *at++ - '0';
      for (; at != end && is_digit(*at) && id <= UINT32_MAX; ++at) id = (id * 10) + (*at - '0');
      if (id > UINT32_MAX) refuse_tile_data("a tile's id is too large");
      if (found < count) tiles[found] = static_cast<std::uint32_t>(id);
      ++found;
      if (at == end) break;
    }
    if (*at != ',' && static_cast<unsigned char>(*at) > ' ')
      refuse_tile_data(in_quotes({at, 1}) + " is not a number");
  }
  require_tile_count(found, count);
  return tiles;
}

// Each of these returns how many bytes it wrote, and never writes past `out`.

std::size_t inflate_tiles(std::string& packed, std::span<std::byte> out) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  constexpr int kZlibOrGzip = 32;
  if (inflateInit2(&stream, MAX_WBITS + kZlibOrGzip) != Z_OK) throw std::bad_alloc{};
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END) {
    refuse_tile_data(stream.avail_out == 0 && stream.avail_in > 0
                         ? "it unpacks to more tiles than its size allows"
                         : "it cannot be unpacked");
  }
  return stream.total_out;
}

std::size_t unzstd_tiles(std::string_view packed, std::span<std::byte> out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) != 0) refuse_tile_data(ZSTD_getErrorName(size));
  return size;
}

template <class Visit>
void for_each_layer(std::vector<TiledLayer>& layers, const Visit& visit) {
  for (TiledLayer& layer : layers) {
    visit(layer);
    for_each_layer(layer.layers, visit);
  }
}

}  // namespace

void fail_in_layer(const TiledLayer& layer, const Error& error) {
  throw Error{fmt::format("layer {}: {}", in_quotes(layer.traits.name), error.what())};
}

void decode_layers(std::vector<TiledLayer>& layers) {
  std::int64_t total = 0;
  for_each_layer(layers, [&](const TiledLayer& layer) {
    for (const TilePatch& patch : layer.patches) count_tiles(patch.shape, total);
  });
  for_each_layer(layers, [](TiledLayer& layer) {
    try {
      for (std::size_t i = 0; i < layer.patches.size(); ++i)
        layer.patches[i].tiles = layer.decoders[i]();
    } catch (const Error& error) {
      fail_in_layer(layer, error);
    }
    layer.decoders.clear();
  });
}

void require_tile_count(std::size_t found, std::size_t count) {
  if (found == count) return;
  refuse_tile_data(fmt::format("it has {} tiles where its size calls for {}", found, count));
}

std::vector<std::uint32_t> decode_tiles(std::string_view text, std::string_view encoding,
                                        std::string_view compression, std::size_t count) {
  if (encoding == "csv") return decode_csv_tiles(text, count);
  const bool deflated = compression == "zlib" || compression == "gzip";
  if (encoding != "base64" || !(compression.empty() || deflated || compression == "zstd")) {
    throw Error{fmt::format("unknown tile layer format {}; save it as CSV, or base64 with zlib",
                            in_quotes(encoding == "base64" ? compression : encoding))};
  }
  std::optional<std::string> packed = decode_base64(text);
  if (!packed) refuse_tile_data("it is not base64");
  if (compression.empty()) require_tile_count(packed->size() / 4, count);
  // Neither method can shrink data by more than this, so a false size allocates nothing.
  if (count * 4 / (deflated ? 1032 : 1U << 15U) > packed->size()) {
    refuse_tile_data("it is too short for its size");
  }

  std::vector<std::uint32_t> tiles(count);
  const std::span<std::byte> out = std::as_writable_bytes(std::span{tiles});
  if (compression.empty()) {
    packed->copy(reinterpret_cast<char*>(out.data()), out.size());
  } else {
    require_tile_count((deflated ? inflate_tiles(*packed, out) : unzstd_tiles(*packed, out)) / 4,
                       count);
  }
  static_assert(std::endian::native == std::endian::little);
  return tiles;
}

}  // namespace leewave::io
