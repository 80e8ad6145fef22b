// Stands in for Zstandard, as zlib.h does for zlib.
#pragma once

#include <cstddef>

/// As unpack_zlib.
[[clang::import_module("unpack"), clang::import_name("zstd")]] int unpack_zstd(const void* packed,
                                                                               std::size_t size,
                                                                               void* out,
                                                                               std::size_t room);

inline constexpr auto kZstdFailure = static_cast<std::size_t>(-1);

inline std::size_t ZSTD_decompress(void* out, std::size_t room, const void* packed,
                                   std::size_t size) {
  const auto written = static_cast<std::size_t>(unpack_zstd(packed, size, out, room));
  return written > room ? kZstdFailure : written;
}

inline unsigned ZSTD_isError(std::size_t result) { return result == kZstdFailure; }
inline const char* ZSTD_getErrorName(std::size_t /*result*/) { return "it cannot be unpacked"; }
