// Where the files that a map refers to come from.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace leewave::io {

class FileStore {
 public:
  virtual ~FileStore() = default;

  /// The same for every name of one file, and nothing if there is no such file.
  virtual std::optional<std::filesystem::path> identity(
      const std::filesystem::path& file) const = 0;
  /// Gives `take` the bytes of a file that is there.
  virtual void read(const std::filesystem::path& file,
                    const std::function<void(std::string_view)>& take) const = 0;
  /// The names of the files in a folder, without the folder's own.
  virtual std::vector<std::string> names_in(const std::filesystem::path& folder) const = 0;
};

const FileStore& disk_files();

/// For a program with no file system. Files that are dropped on a web page lose their folders, so
/// a path that is not here stands for the file with its last part, if there is just one.
class MemoryFiles : public FileStore {
 public:
  void add(const std::filesystem::path& file, std::string bytes);

  std::optional<std::filesystem::path> identity(const std::filesystem::path& file) const override;
  void read(const std::filesystem::path& file,
            const std::function<void(std::string_view)>& take) const override;
  std::vector<std::string> names_in(const std::filesystem::path& folder) const override;

 private:
  std::map<std::filesystem::path, std::string> bytes_;
};

}  // namespace leewave::io
