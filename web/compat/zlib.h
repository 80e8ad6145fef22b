// Stands in for zlib, to unpack a whole stream at once. playground/src/maps/unpack.ts does it.
#pragma once

#include <cstddef>

using Bytef = unsigned char;
using uInt = unsigned;

inline constexpr int Z_OK = 0;
inline constexpr int Z_STREAM_END = 1;
inline constexpr int Z_FINISH = 4;
inline constexpr int Z_DATA_ERROR = -3;
inline constexpr int MAX_WBITS = 15;

struct z_stream {
  Bytef* next_in;
  uInt avail_in;
  Bytef* next_out;
  uInt avail_out;
  std::size_t total_out;
};

/// Returns how many bytes it wrote: -1 for damaged data, and more than `room` if they do not fit.
[[clang::import_module("unpack"), clang::import_name("zlib")]] int unpack_zlib(const void* packed,
                                                                               std::size_t size,
                                                                               void* out,
                                                                               std::size_t room);

inline int inflateInit2(z_stream* /*stream*/, int /*window*/) { return Z_OK; }
inline int inflateEnd(z_stream* /*stream*/) { return Z_OK; }

inline int inflate(z_stream* stream, int /*flush*/) {
  const uInt room = stream->avail_out;
  const int size = unpack_zlib(stream->next_in, stream->avail_in, stream->next_out, room);
  if (size < 0) return Z_DATA_ERROR;
  const bool fits = static_cast<uInt>(size) <= room;
  stream->total_out = fits ? size : room;
  stream->avail_out = room - stream->total_out;
  return fits ? Z_STREAM_END : Z_OK;
}
