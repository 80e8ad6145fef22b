#include "leewave/io/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <iostream>
#include <random>
#include <vector>

#include "io/base/text.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

std::error_code last_system_error() { return {errno == 0 ? EIO : errno, std::generic_category()}; }

/// The name under which the file system knows the file.
fs::path on_disk(const fs::path& path) { return path == "-" ? "/dev/stdin" : path; }

/// Up to `count` bytes.
std::string read_block(std::istream& in, const fs::path& path, std::size_t count) {
  std::string block(count, '\0');
  in.read(block.data(), std::ssize(block));
  if (in.bad()) throw FileError{path, "read", last_system_error()};
  block.resize(static_cast<std::size_t>(in.gcount()));
  return block;
}

/// A pipe has no size, so `expected` only says how much to ask for first. The rest is kept in
/// blocks until its end, as a growing string would be copied again and again.
std::string read_to_end(std::istream& in, const fs::path& path, std::size_t expected) {
  constexpr std::size_t kBlock = std::size_t{1} << 16;
  std::string bytes = read_block(in, path, expected + 1);
  std::vector<std::string> blocks;
  std::size_t size = bytes.size();
  while (in) {
    size += blocks.emplace_back(read_block(in, path, kBlock)).size();
    if (size > expected + kMaxPipeBytes) {
      throw Error{
          fmt::format("{}: this is more than the limit of {} MiB for a pipe; save it as a file",
                      display_name(path), kMaxPipeBytes >> 20)};
    }
  }
  bytes.reserve(size);
  for (const std::string& block : blocks) bytes += block;
  return bytes;
}

/// Writes straight into `file`, and reports a failure under the name `path`.
void write_through(const fs::path& file, const fs::path& path,
                   const std::function<void(std::ostream&)>& write) {
  errno = 0;
  std::ofstream out{file, std::ios::binary};
  if (out) write(out);
  if (out) out.close();
  if (!out) throw FileError{path, "write", last_system_error()};
}

}  // namespace

FileError::FileError(const fs::path& path, std::string_view action, std::error_code code)
    : Error{fmt::format("{}: cannot {} it: {}", display_name(path), action, code.message())},
      code_{code} {}

std::string display_name(const fs::path& path) {
  return path == "-" ? "<stdin>" : printable(utf8_of(path));
}

std::string read_file(const fs::path& path) {
  std::error_code code;
  std::uintmax_t size = fs::file_size(on_disk(path), code);
  if (code == std::errc::is_a_directory) throw FileError{path, "read", code};
  if (code) size = 0;
  if (size > kMaxFileBytes) {
    throw Error{fmt::format("{}: the file is larger than the limit of {} GiB", display_name(path),
                            kMaxFileBytes >> 30)};
  }
  if (path == "-") return read_to_end(std::cin, path, size);
  std::ifstream in{path, std::ios::binary};
  if (!in) throw FileError{path, "read", last_system_error()};
  return read_to_end(in, path, size);
}

void require_writable(const fs::path& path, std::span<const fs::path> inputs) {
  std::error_code code;
  for (const fs::path& input : inputs) {
    if (fs::is_regular_file(path, code) && fs::equivalent(path, on_disk(input), code)) {
      throw Error{fmt::format("{}: this file is an input, and would be lost; choose another name",
                              display_name(path))};
    }
  }
  if (fs::is_directory(path, code)) {
    throw FileError{path, "write", std::make_error_code(std::errc::is_a_directory)};
  }
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), code)) {
    throw FileError{path, "write", std::make_error_code(std::errc::no_such_file_or_directory)};
  }
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::error_code code;
  const fs::file_status old = fs::status(path, code);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    write_through(path, path, write);  // a device or a pipe cannot be replaced
    return;
  }
  const fs::path target = fs::exists(old) ? fs::canonical(path) : path;  // a link stays a link
  const fs::path draft =
      target.parent_path() / fmt::format(".leewave-{:08x}.part", std::random_device{}());
  try {
    write_through(draft, path, write);
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), code);
    fs::rename(draft, target, code);
    if (code) throw FileError{path, "write", code};
  } catch (...) {
    fs::remove(draft, code);
    throw;
  }
}

}  // namespace leewave::io
