// The results of a check, in the forms that CI services show on a pull request.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "leewave/io/check_files.hpp"

namespace leewave::io {

/// A workflow command for GitHub Actions, with its line end: an error for a level that did not
/// pass, a warning for one that passed with warnings, and otherwise nothing. It points to the file
/// and the line of the fault, as far as the format has one, and for that reads the file again.
///
/// Files are named from `root`, the top of the repository. `picture` is where the level was drawn.
std::string github_annotation(const CheckedFile& checked, const std::filesystem::path& root = ".",
                              const std::filesystem::path& picture = {});

/// A JUnit XML document with a test case for each level. A fault is a failure; a bad file, or a
/// check that a limit ended, is an error.
class JUnitReport {
 public:
  /// `picture`, where the level was drawn, becomes the case's attachment.
  void add(const CheckedFile& checked, const std::filesystem::path& picture = {});
  std::string xml() const;

 private:
  std::string cases_;
  std::size_t tests_ = 0;
  std::size_t failures_ = 0;
  std::size_t errors_ = 0;
};

}  // namespace leewave::io
