#include "io/answers/fault_place.hpp"

#include <algorithm>
#include <optional>

#include "io/base/text.hpp"
#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kNowhere = std::string_view::npos;

/// The cell that the last step enters or, if it takes a link, the link.
Cell cell_of_loss(const Level& level, std::span<const Step> steps) {
  const Step last = steps.back();
  const auto before = std::ranges::find(steps.rbegin() + 1, steps.rend(), last.agent, &Step::agent);
  const bool takes_link =
      before != steps.rend() && level.given_meaning(before->cell).link == last.cell;
  return takes_link ? before->cell : last.cell;
}

std::optional<Cell> cell_of_fault(const Level& level, const Report& report) {
  if (report.softlock && !report.softlock->steps.empty())
    return cell_of_loss(level, report.softlock->steps);
  const bool lacks_exit = report.solvable == false && level.goal() != Goal::keys &&
                          report.unreachable_exits.size() == level.exits().size();
  for (const auto* cells : {lacks_exit ? &report.unreachable_exits : &report.unreachable_keys,
                            &report.unreachable_doors, &report.unreachable_exits}) {
    if (!cells->empty()) return cells->front();
  }
  return std::nullopt;
}

/// From a message that begins "maze.txt:3:7: ".
FilePlace place_of_error(const CheckedFile& checked) {
  const std::string opening = display_name(checked.path) + ':';
  if (!checked.error.starts_with(opening)) return {checked.path};
  const auto parts = split(std::string_view{checked.error}.substr(opening.size()), ":");
  const auto number = [&](std::size_t i) {
    return i + 1 < parts.size() ? parse_integer(parts[i]).value_or(0) : 0;
  };
  return {checked.path, number(0), number(0) > 0 ? number(1) : 0};
}

/// Where `words` next stand in that order from `from` on, with nothing but blanks between them and
/// no digit after a number.
std::size_t find_words(std::string_view text, const std::vector<std::string>& words,
                       std::size_t from = 0) {
  for (; (from = text.find(words.front(), from)) != kNowhere; ++from) {
    std::string_view rest = text.substr(from);
    const auto comes_next = [&](const std::string& word) {
      rest.remove_prefix(std::min(rest.find_first_not_of(kBlanks), rest.size()));
      if (!rest.starts_with(word)) return false;
      rest.remove_prefix(word.size());
      return rest.empty() || !is_digit(word.back()) || !is_digit(rest.front());
    };
    if (std::ranges::all_of(words, comes_next)) break;
  }
  return from;
}

/// Where the cell's symbol is, in a text that has each row in quotes after `from`.
std::size_t find_in_quoted_rows(std::string_view text, std::size_t from, const Level& level,
                                Cell cell) {
  const std::vector<std::string> rows = level.rows();
  for (std::int32_t row = 0; row <= cell.row && from != kNowhere; ++row) {
    if (row > 0) from += rows[row - 1].size();
    from = text.find(rows[row], from);
  }
  for (std::int32_t col = 0; col < cell.col && from != kNowhere; ++col)
    from += level.symbol({cell.row, col}).size();
  return from;
}

/// The same in a text that ends with a line for each row, perhaps with separators.
std::size_t find_in_lines(std::string_view text, const Level& level, Cell cell) {
  std::vector<std::string_view> lines;
  Lines reader{text};
  while (const auto line = reader.next()) lines.push_back(*line);
  while (!lines.empty() && trimmed(lines.back(), " \t\r,;\"`").empty()) lines.pop_back();
  if (std::ssize(lines) < level.shape().rows) return kNowhere;
  const std::string_view line = lines[lines.size() - level.shape().rows + cell.row];
  std::size_t at = 0;
  for (std::int32_t col = 0; col <= cell.col && at != kNowhere; ++col) {
    if (col > 0) at += level.symbol({cell.row, col - 1}).size();
    at = line.find(level.symbol({cell.row, col}), at);
  }
  return at == kNowhere ? at : line.data() - text.data() + at;
}

/// The cell's number in the topmost layer that has a tile there, of those that list their tiles
/// with commas.
std::size_t find_tile(std::string_view text, const Level& level, Cell cell) {
  const Floor* floor = level.floor_at(cell);
  const Shape shape = floor == nullptr ? level.shape() : floor->size;
  const std::size_t index = shape.index(floor == nullptr ? cell : cell - floor->at);
  const bool is_xml = text.find("<map") != kNowhere;
  const std::vector<std::string> opening = is_xml ? std::vector<std::string>{R"("csv")", ">"}
                                                  : std::vector<std::string>{R"("data")", ":", "["};
  std::size_t found = kNowhere;
  for (std::size_t at = 0; (at = find_words(text, opening, at)) != kNowhere;) {
    at = text.find(opening.back(), at) + 1;
    const auto tiles = split(text.substr(at, text.find_first_of("<]", at) - at), ", \t\r\n");
    if (tiles.size() == shape.size() && tiles[index] != "0")
      found = tiles[index].data() - text.data();
  }
  return found;
}

/// The label of a Tiled object ends in its id.
std::size_t find_in_tiled(std::string_view text, const Level& level, Cell cell) {
  const Object* object = level.object_at(cell);
  const std::size_t sign = object == nullptr ? kNowhere : object->label.rfind('#');
  const std::string id = sign == kNowhere ? "" : object->label.substr(sign + 1);
  if (!parse_integer(id)) return find_tile(text, level, cell);
  const std::size_t in_xml = find_words(text, {"<object", "id", "=", '"' + id + '"'});
  if (in_xml != kNowhere) return in_xml;
  // Layers and tiles have ids too. Of these, only an object has a rotation, which comes later.
  for (std::size_t at = 0; (at = find_words(text, {R"("id")", ":", id}, at)) != kNowhere; ++at) {
    if (text.find(R"("rotation")", at) < find_words(text, {R"("id")", ":"}, at + 1)) return at;
  }
  return kNowhere;
}

/// The label of an entity begins with its level, and ends in its place: "Cave/Things/Door(16,32)".
std::size_t find_in_ldtk(std::string_view text, const Level& level, Cell cell) {
  const Floor* floor = level.floor_at(cell);
  const Object* object = level.object_at(cell);
  const auto label = split(object == nullptr ? std::string_view{} : object->label, "/(,)");
  if (floor == nullptr && label.empty()) return kNowhere;
  const std::string name{floor == nullptr ? std::string{label.front()}
                                          : floor->name.substr(floor->name.rfind('/') + 1)};
  const std::size_t begin =
      find_words(text, {R"("identifier")", ":", '"' + name + '"', ",", R"("iid")"});
  if (begin == kNowhere || label.size() < 2) return begin;
  const std::size_t entity =
      find_words(text,
                 {R"("px")", ":", "[", std::string{label[label.size() - 2]}, ",",
                  std::string{label.back()}, "]", ",", R"("fieldInstances")"},
                 begin);
  return entity < text.find(R"("__neighbours")", begin) ? entity : begin;
}

std::size_t find_cell(std::string_view text, const Map& map, Cell cell) {
  const Level& level = map.level;
  switch (map.format) {
    case Format::text:
      return find_in_lines(text, level, cell);
    case Format::literal:
      return find_in_quoted_rows(text, text.find_first_of("\"'"), level, cell);
    case Format::json:
      if (const Object* object = level.object_at(cell)) {
        return find_words(text,
                          {R"("at")", ":", "[", std::to_string(object->at.row), ",",
                           std::to_string(object->at.col)},
                          text.find(R"("objects")"));
      }
      return find_in_quoted_rows(text, find_words(text, {R"("grid")", ":"}), level, cell);
    case Format::tiled:
      return find_in_tiled(text, level, cell);
    case Format::ldtk:
      return find_in_ldtk(text, level, cell);
    default:
      return kNowhere;
  }
}

/// A floor that has a file to itself is named after it, or by its path.
fs::path file_with(const CheckedFile& checked, Cell cell) {
  const Floor* floor = checked.map->level.floor_at(cell);
  if (floor == nullptr || !is_from_editor(checked.map->format)) return checked.path;
  for (const fs::path& file : checked.map->files) {
    const bool is_map = std::ranges::any_of(std::array{".tmx", ".tmj", ".json", ".xml", ".ldtkl"},
                                            [&](auto end) { return has_extension(file, end); });
    const fs::path named = checked.path.parent_path() / path_from_utf8(floor->name);
    if (file.lexically_normal() == named.lexically_normal()) return file;
    if (is_map && utf8_of(file.stem()) == floor->name) return file;
  }
  return checked.path;
}

}  // namespace

FilePlace place_of_fault(const CheckedFile& checked) {
  if (!checked.report) return place_of_error(checked);
  const std::optional<Cell> cell = cell_of_fault(checked.map->level, *checked.report);
  if (!cell) return {checked.path};
  FilePlace place{file_with(checked, *cell)};
  // A pipe cannot be read twice.
  if (std::error_code code; place.file == "-" || !fs::is_regular_file(place.file, code))
    return place;
  try {
    const std::string text = read_file(place.file);
    const std::size_t offset = find_cell(text, *checked.map, *cell);
    if (offset != kNowhere) fail_at(text, offset, "");
  } catch (const TextError& found) {
    place.line = found.line();
    place.column = found.column();
  } catch (const Error&) {
    return place;  // the file has gone since it was checked
  }
  return place;
}

}  // namespace leewave::io
