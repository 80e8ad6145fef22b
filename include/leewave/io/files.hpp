// Reading a file whole, and writing one whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "leewave/error.hpp"

namespace leewave::io {

/// The largest file that is read, and the most that is read from a pipe, which may have no end.
inline constexpr std::int64_t kMaxFileBytes = std::int64_t{1} << 31;
inline constexpr std::int64_t kMaxPipeBytes = std::int64_t{1} << 29;

/// The system could not read or write a file.
class FileError : public Error {
 public:
  /// `action` is a verb: "maze.txt: cannot read it: No such file or directory".
  FileError(const std::filesystem::path& path, std::string_view action, std::error_code code);

  std::error_code code() const { return code_; }

 private:
  std::error_code code_;
};

/// What messages call the file: its path, or "<stdin>" for "-".
std::string display_name(const std::filesystem::path& path);

/// The file's bytes; "-" reads standard input.
std::string read_file(const std::filesystem::path& path);

/// Throws Error if `path` is one of `inputs`, under any name, or if its folder is missing. Call it
/// before long work whose result is to go there.
void require_writable(const std::filesystem::path& path,
                      std::span<const std::filesystem::path> inputs);

/// Gives `path` what `write` writes. If anything fails or throws, the file stays as it was.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

}  // namespace leewave::io
