// A picture for each of many levels.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "leewave/io/check_files.hpp"
#include "leewave/io/picture.hpp"
#include "leewave/io/solve_files.hpp"

namespace leewave::io {

struct PictureFolderOptions {
  /// In place of SVG.
  bool png = false;
  Motion motion = Motion::still;
};

/// Names each picture after its level's path below the folder that all the levels share:
/// "caves-crypt.tmx.svg". Two that would still have one name, in any letter case, are numbered. No
/// other file in the folder is touched.
class PictureFolder {
 public:
  /// Makes the folder if it is missing. `levels` are all the files of the run. Throws Error.
  PictureFolder(std::filesystem::path folder, std::span<const std::filesystem::path> levels,
                PictureFolderOptions options = {});

  /// Whether `path` stands for a folder of pictures, and not for one picture. A name that ends in
  /// .svg or .png is a picture's; with only one level, so is a name with any other ending.
  static bool is_meant(const std::filesystem::path& path, bool has_several_levels);

  // Give these every level of the run, so that a name does not depend on which others are drawn.
  // They return the picture's path, or an empty one.

  /// Draws a level that has failed.
  std::filesystem::path add(const CheckedFile& checked);
  /// Draws a level that has a route.
  std::filesystem::path add(const SolvedFile& solved);

 private:
  std::filesystem::path name_for(const std::filesystem::path& level, const std::string& part);
  void save(const Picture& picture, const std::filesystem::path& path, const Map& map) const;

  std::filesystem::path folder_;
  PictureFolderOptions options_;
  std::filesystem::path shared_;
  /// The levels that are pictures themselves.
  std::vector<std::filesystem::path> images_;
  std::set<std::string> taken_;
};

}  // namespace leewave::io
