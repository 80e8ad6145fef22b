#include "io/base/file_store.hpp"
#include "io/base/text.hpp"

namespace leewave::io {

void MemoryFiles::add(const std::filesystem::path& file, std::string bytes) {
  bytes_[file.lexically_normal()] = std::move(bytes);
}

std::optional<std::filesystem::path> MemoryFiles::identity(
    const std::filesystem::path& file) const {
  if (bytes_.contains(file.lexically_normal())) return file.lexically_normal();
  std::optional<std::filesystem::path> found;
  for (const auto& [path, bytes] : bytes_) {
    if (path.filename() != file.filename()) continue;
    if (found) return std::nullopt;
    found = path;
  }
  return found;
}

void MemoryFiles::read(const std::filesystem::path& file,
                       const std::function<void(std::string_view)>& take) const {
  take(bytes_.at(identity(file).value_or(file)));
}

std::vector<std::string> MemoryFiles::names_in(const std::filesystem::path& folder) const {
  std::vector<std::string> names;
  for (const auto& [path, bytes] : bytes_) {
    if ((folder / path.filename()).lexically_normal() == path) {
      names.push_back(utf8_of(path.filename()));
    }
  }
  return names;
}

}  // namespace leewave::io
