// The file that is being read, and how its name gets into messages.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "io/base/file_bytes.hpp"
#include "leewave/io/load.hpp"

namespace leewave::io {

struct Source {
  std::string_view bytes;
  std::filesystem::path path;
  const LoadOptions* options;
  /// The files that it has referred to so far.
  std::vector<std::filesystem::path> companions;

  /// Reads a file that this one refers to, and returns `read(its bytes)`. Messages call it `role`.
  template <class Read>
  auto with_companion(const std::filesystem::path& file, std::string_view role, Read read) {
    const FileBytes contents = open_companion(file, role);
    try {
      return read(contents.view());
    } catch (const Error& error) {
      fail_in_companion(file, role, error);
    }
  }

  [[noreturn]] static void fail_in_companion(const std::filesystem::path& file,
                                             std::string_view role, const Error& error);

 private:
  FileBytes open_companion(const std::filesystem::path& file, std::string_view role);
};

/// Throws the Error that is being handled again, printable, and with the file's name before it.
[[noreturn]] void rethrow_naming(const std::filesystem::path& path);

}  // namespace leewave::io
