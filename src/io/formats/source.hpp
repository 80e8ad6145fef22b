// The file that is being read, and how its name gets into messages.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "io/base/file_store.hpp"
#include "leewave/io/load.hpp"

namespace leewave::io {

struct Source {
  std::string_view bytes;
  std::filesystem::path path;
  const LoadOptions* options;
  /// Only for a format that refers to other files.
  const FileStore* files = nullptr;
  /// The files that it has referred to so far.
  std::vector<std::filesystem::path> companions;

  /// Reads a file that this one refers to, and returns `read(its bytes)`. Messages call it `role`.
  template <class Read>
  auto with_companion(const std::filesystem::path& file, std::string_view role, Read read) {
    require_companion(file, role);
    std::optional<decltype(read(std::string_view{}))> result;
    files->read(file, [&](std::string_view contents) {
      try {
        result.emplace(read(contents));
      } catch (const Error& error) {
        fail_in_companion(file, role, error);
      }
    });
    return std::move(result).value();
  }

  [[noreturn]] static void fail_in_companion(const std::filesystem::path& file,
                                             std::string_view role, const Error& error);

 private:
  void require_companion(const std::filesystem::path& file, std::string_view role);
};

/// The map that `read` makes of the source, with all that is not particular to its format. An Error
/// gets the file's name.
Map read_source(Source source, Map (*read)(Source&));

/// Throws the Error that is being handled again, printable, and with the file's name before it.
[[noreturn]] void rethrow_naming(const std::filesystem::path& path);

}  // namespace leewave::io
