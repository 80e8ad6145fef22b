#include "io/base/file_bytes.hpp"

#include "leewave/io/files.hpp"

#if __has_include(<sys/mman.h>)
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace leewave::io {

FileBytes::FileBytes(const std::filesystem::path& path) {
#if __has_include(<sys/mman.h>)
  // A mapped file that is cut short meanwhile ends the process, so any that an editor may be saving
  // is copied instead.
  constexpr std::uintmax_t kMostCopied = std::uintmax_t{1} << 28;
  std::error_code code;
  const std::uintmax_t size = path == "-" ? 0 : std::filesystem::file_size(path, code);
  const bool is_large = !code && size > kMostCopied && size <= kMaxFileBytes;
  if (const int file = is_large ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1; file >= 0) {
    void* const mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (mapped != MAP_FAILED) {
      mapped_ = mapped;
      mapped_size_ = size;
      return;
    }
  }
#endif
  copy_ = read_file(path);
}

FileBytes::~FileBytes() {
#if __has_include(<sys/mman.h>)
  if (mapped_ != nullptr) munmap(mapped_, mapped_size_);
#endif
}

}  // namespace leewave::io
