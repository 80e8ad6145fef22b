// A file's contents, for a reader that may refuse them after a glance.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace leewave::io {

/// As read_file, but a very large file is mapped into memory where the system can do that, so that
/// only the parts that are looked at take any time.
class FileBytes {
 public:
  explicit FileBytes(const std::filesystem::path& path);
  FileBytes(const FileBytes&) = delete;
  FileBytes& operator=(const FileBytes&) = delete;
  ~FileBytes();

  std::string_view view() const {
    return mapped_ == nullptr ? copy_ : std::string_view{static_cast<char*>(mapped_), mapped_size_};
  }

 private:
  std::string copy_;
  void* mapped_ = nullptr;
  std::size_t mapped_size_ = 0;
};

}  // namespace leewave::io
