// A reader for each format. They throw Error or TextError without the file's name, and fill in
// only what is particular to their format: `parse` does the rest.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/io/load.hpp"

namespace leewave::io {

class JsonValue;

/// The file that is being read.
struct Source {
  std::string_view bytes;
  std::filesystem::path path;
  const LoadOptions* options;
  /// The files that it has referred to so far.
  std::vector<std::filesystem::path> companions;

  /// Reads a file that this one refers to, and returns `read(its bytes)`. Messages call it `role`.
  template <class Read>
  auto with_companion(const std::filesystem::path& file, std::string_view role, Read read) {
    const std::string contents = read_companion(file, role);
    try {
      return read(std::string_view{contents});
    } catch (const Error& error) {
      fail_in_companion(file, role, error);
    }
  }

 private:
  std::string read_companion(const std::filesystem::path& file, std::string_view role);
  [[noreturn]] static void fail_in_companion(const std::filesystem::path& file,
                                             std::string_view role, const Error& error);
};

// These tell a format by how it begins.

bool is_json(std::string_view text);
bool is_literal(const Source& source);
bool is_moving_ai(std::string_view text);
bool is_npy(std::string_view bytes);
bool is_number_matrix(const Source& source);
bool is_ros(const Source& source);
bool is_xml(std::string_view text);

Map read_image(const Source& source);
Map read_ldtk(Source& source, const JsonValue& project);
Map read_literal(const Source& source);
Map read_moving_ai(const Source& source);
Map read_npy(const Source& source);
Map read_number_matrix(const Source& source);
Map read_ros(Source& source);
Map read_text(const Source& source);
Map read_tmj(Source& source, const JsonValue& map);
Map read_tmx(Source& source);

}  // namespace leewave::io
