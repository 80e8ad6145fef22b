#include "leewave/io/picture_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text.hpp"
#include "leewave/io/describe.hpp"
#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

/// File systems take 255 bytes, and a number and an ending must still fit.
constexpr std::size_t kLongestPictureName = 200;

fs::path in_full(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

fs::path folder_shared_by(std::span<const fs::path> files) {
  fs::path shared = files.empty() ? fs::path{} : in_full(files.front()).parent_path();
  for (const fs::path& file : files) {
    const fs::path own = in_full(file).parent_path();
    const auto end = std::ranges::mismatch(shared, own).in1;
    fs::path common;
    for (auto part = shared.begin(); part != end; ++part) common /= *part;
    shared = common;
  }
  return shared;
}

/// One that every file system takes, and that is not hidden.
std::string as_file_name(std::string_view text) {
  std::string name;
  for (std::string_view character; !text.empty(); text.remove_prefix(character.size())) {
    character = first_character(text);
    if (name.size() + character.size() > kLongestPictureName) break;
    const bool is_plain = is_letter(character[0]) || is_digit(character[0]) || character == "_" ||
                          character.size() > 1 || (character == "." && !name.empty());
    name += is_plain ? character : "-";
  }
  return name;
}

}  // namespace

PictureFolder::PictureFolder(fs::path folder, std::span<const fs::path> levels,
                             PictureFolderOptions options)
    : folder_{std::move(folder)}, options_{options}, shared_{folder_shared_by(levels)} {
  if (options.png && options.motion == Motion::animated) throw Error{"only SVG can be animated"};
  std::ranges::copy_if(levels, std::back_inserter(images_), [](const fs::path& level) {
    return has_extension(level, ".png") || has_extension(level, ".svg");
  });
  std::error_code code;
  fs::create_directories(folder_, code);
  if (code) throw FileError{folder_, "make a folder of", code};
}

bool PictureFolder::is_meant(const fs::path& path, bool has_several_levels) {
  if (std::error_code code; path.empty() || fs::is_directory(path, code)) return !path.empty();
  if (has_extension(path, ".svg") || has_extension(path, ".png")) return false;
  return has_several_levels || !path.has_extension();
}

fs::path PictureFolder::add(const CheckedFile& checked) {
  fs::path path = name_for(checked.path, checked.part);
  if (!checked.report || *checked.report || checked.report->status == CheckStatus::unknown)
    return {};
  save(Picture{*checked.map}.add(*checked.report).set_title(describe(checked)), path, *checked.map);
  return path;
}

fs::path PictureFolder::add(const SolvedFile& solved) {
  fs::path path = name_for(solved.path, solved.part);
  if (!solved.route || !*solved.route) return {};
  save(Picture{*solved.map}.add(*solved.route).set_title(describe(solved)), path, *solved.map);
  return path;
}

fs::path PictureFolder::name_for(const fs::path& level, const std::string& part) {
  const std::string below =
      level == "-" ? "stdin" : utf8_of(in_full(level).lexically_proximate(shared_));
  const std::string stem = as_file_name(part.empty() ? below : below + '-' + part);
  std::string name = stem;
  for (int number = 2; !taken_.insert(lower_case(name)).second; ++number)
    name = fmt::format("{}-{}", stem, number);
  return folder_ / path_from_utf8(name + (options_.png ? ".png" : ".svg"));
}

void PictureFolder::save(const Picture& picture, const fs::path& path, const Map& map) const {
  require_writable(path, images_);
  require_writable(path, map.files);
  picture.save(path, options_.motion);
}

}  // namespace leewave::io
