#include "leewave/io/index_file.hpp"

#include <array>
#include <fstream>
#include <memory>
#include <utility>

#if __has_include(<sys/mman.h>)
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

struct HeldBytes {
  std::span<const std::byte> bytes;
  std::shared_ptr<const void> owner;
};

/// Without an owner if the file cannot be mapped, as a pipe cannot.
HeldBytes map_file([[maybe_unused]] const std::filesystem::path& path) {
#if __has_include(<sys/mman.h>)
  std::error_code ignored;
  if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) return {};
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  struct stat status{};
  const auto size = static_cast<std::size_t>(::fstat(file, &status) == 0 ? status.st_size : 0);
  void* const start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  ::close(file);
  if (start == MAP_FAILED) return {};
  return {{static_cast<const std::byte*>(start), size},
          std::shared_ptr<void>{start, [size](void* at) { ::munmap(at, size); }}};
#else
  return {};
#endif
}

}  // namespace

void save_index(const Index& index, const std::filesystem::path& path) {
  write_file(path, [&](std::ostream& out) {
    out.write(reinterpret_cast<const char*>(index.bytes().data()), std::ssize(index.bytes()));
  });
}

Index load_index(const std::filesystem::path& path) {
  HeldBytes held = map_file(path);
  if (!held.owner) {
    const auto text = std::make_shared<std::string>(read_file(path));
    held = {std::as_bytes(std::span{*text}), text};
  }
  try {
    return Index::from_bytes(held.bytes, std::move(held.owner));
  } catch (const Error& error) {
    throw Error{display_name(path) + ": " + error.what()};
  }
}

Map load_indexed_map(const std::filesystem::path& path) {
  const Index index = load_index(path);
  const Grid& grid = index.grid();
  std::vector<std::uint8_t> open(grid.shape().size());
  grid.copy_mask(open);
  const std::array meanings{Meaning::wall(), Meaning::floor()};
  return {.level = Level::from_indices(grid.shape(), std::move(open), meanings,
                                       {.movement = grid.movement()}),
          .name = display_name(path),
          .files = {path},
          .index = index};
}

bool is_index_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::array<char, 8> start{};
  std::ifstream{path, std::ios::binary}.read(start.data(), start.size());
  return path.extension() == ".lwi" || Index::recognises(std::as_bytes(std::span{start}));
}

}  // namespace leewave::io
