#include "io/base/file_bytes.hpp"
#include "io/base/file_store.hpp"
#include "io/base/text.hpp"
#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

class DiskFiles : public FileStore {
 public:
  std::optional<fs::path> identity(const fs::path& file) const override {
    std::error_code code;
    if (!fs::is_regular_file(file, code)) return std::nullopt;
    const fs::path real = fs::canonical(file, code);
    return code ? file.lexically_normal() : real;
  }

  void read(const fs::path& file,
            const std::function<void(std::string_view)>& take) const override {
    take(FileBytes{file == "-" ? "./-" : file}.view());
  }

  std::vector<std::string> names_in(const fs::path& folder) const override {
    std::vector<std::string> names;
    std::error_code code;
    for (fs::directory_iterator entry{folder / ".", code}; entry != fs::end(entry);
         entry.increment(code)) {
      if (identity(entry->path())) names.push_back(utf8_of(entry->path().filename()));
    }
    if (code) throw FileError{folder, "read", code};
    return names;
  }
};

}  // namespace

const FileStore& disk_files() {
  static const DiskFiles files;
  return files;
}

}  // namespace leewave::io
