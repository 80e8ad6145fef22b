#include "io/formats/colour_legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "io/base/legend_keys.hpp"

namespace leewave::io {
namespace {

/// How far, in steps of one channel, a pixel may lie from a blend and still count as one.
constexpr double kBlendTolerance = 12;

bool is_grey(Pixel pixel) {
  const auto [low, high] = std::minmax({pixel.red, pixel.green, pixel.blue});
  return high - low <= kBlendTolerance;
}

/// The share of `colour` in `pixel`, if that is a blend of it and the grey `background`.
std::optional<double> share_in_blend(Pixel pixel, Pixel colour, int background) {
  const auto from_background = [&](Pixel p) {
    return std::array{p.red - background, p.green - background, p.blue - background};
  };
  const auto dot = [](const std::array<int, 3>& a, const std::array<int, 3>& b) -> double {
    return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]);
  };
  const auto whole = from_background(colour);
  const auto part = from_background(pixel);
  const double share = std::clamp(dot(part, whole) / dot(whole, whole), 0.0, 1.0);
  const double miss =
      dot(part, part) - (2 * share * dot(part, whole)) + (share * share * dot(whole, whole));
  return miss <= kBlendTolerance * kBlendTolerance ? std::optional{share} : std::nullopt;
}

/// The cells of one colour that hang together with `first`, which are marked as `seen`.
std::vector<Cell> patch_at(Shape shape, const std::vector<std::uint8_t>& cells, Cell first,
                           std::vector<bool>& seen) {
  std::vector<Cell> patch{first};
  seen[shape.index(first)] = true;
  for (std::size_t next = 0; next < patch.size(); ++next) {
    for (int direction = 0; direction < 8; ++direction) {
      const Cell cell = patch[next] + offset(static_cast<Direction>(direction));
      if (!shape.contains(cell) || seen[shape.index(cell)]) continue;
      if (cells[shape.index(cell)] != cells[shape.index(first)]) continue;
      seen[shape.index(cell)] = true;
      patch.push_back(cell);
    }
  }
  return patch;
}

/// True if the patch holds a square of three by three cells. In pixel art, where each pixel is a
/// thing of its own, keys may lie side by side but hardly like that.
bool is_dot(Shape shape, const std::vector<std::uint8_t>& cells, const std::vector<Cell>& patch) {
  return std::ranges::any_of(patch, [&](Cell centre) {
    for (int direction = 0; direction < 8; ++direction) {
      const Cell cell = centre + offset(static_cast<Direction>(direction));
      if (!shape.contains(cell) || cells[shape.index(cell)] != cells[shape.index(centre)]) {
        return false;
      }
    }
    return true;
  });
}

/// Turns a dot into one object, on floor: a door on its bounding box, and any other at its middle.
Object object_from_dot(const std::vector<Cell>& patch, const Meaning& meaning) {
  const auto [top, bottom] = std::ranges::minmax(patch, {}, &Cell::row);
  const auto [left, right] = std::ranges::minmax(patch, {}, &Cell::col);
  if (meaning.kind == Kind::lock) {
    return {{top.row, left.col}, {bottom.row - top.row + 1, right.col - left.col + 1}, meaning};
  }
  const auto from_middle = [middle = Cell{top.row + bottom.row, left.col + right.col}](Cell cell) {
    return std::abs((2 * cell.row) - middle.row) + std::abs((2 * cell.col) - middle.col);
  };
  return {std::ranges::min(patch, {}, from_middle), {1, 1}, meaning};
}

}  // namespace

ColourLegend::ColourLegend(const LegendFile& file, std::vector<Meaning> own_meanings)
    : file_{&file}, own_count_{own_meanings.size()}, meanings_{std::move(own_meanings)} {
  for (const auto& [key, meaning] : file.entries) {
    const auto colour = parse_colour(key);
    if (!colour) continue;
    if (meanings_.size() == 256) {
      throw Error{fmt::format("a legend may have at most {} colours", colours_.size())};
    }
    colours_.push_back(Pixel::unpacked(*colour));
    meanings_.push_back(meaning);
    readings_.push_back({"colour " + key, to_string(meaning)});
  }
}

std::optional<std::uint8_t> ColourLegend::find(Pixel pixel) const {
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    if (colours_[i] == pixel || (colours_[i].alpha == 0 && pixel.alpha == 0)) return own_count_ + i;
  }
  const auto edge = find_edge(pixel);
  if (edge && edge->inner) return own_count_ + edge->colour;
  return std::nullopt;
}

Pixel ColourLegend::without_fringe(Pixel pixel) const {
  const auto edge = find_edge(pixel);
  return edge ? edge->background : pixel;
}

std::optional<ColourLegend::Edge> ColourLegend::find_edge(Pixel pixel) const {
  if (colours_.empty() || is_grey(pixel) || pixel.alpha < 128) return std::nullopt;
  std::optional<Edge> best;
  double best_share = 0;
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    if (is_grey(colours_[i])) continue;
    for (const std::uint8_t grey : {0, 255}) {
      const double share = share_in_blend(pixel, colours_[i], grey).value_or(0);
      if (share <= best_share) continue;
      best = {i, {grey, grey, grey}, share >= 0.5};
      best_share = share;
    }
  }
  return best;
}

Map ColourLegend::to_map(Shape shape, std::vector<std::uint8_t> cells, Format format) const {
  LevelOptions options = level_options(*file_);
  std::vector<std::string> ignored;
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    if (std::memchr(cells.data(), static_cast<int>(own_count_ + i), cells.size()) != nullptr)
      continue;
    ignored.push_back(readings_[i].what + " (no pixel has it)");
  }
  const auto is_item = [&](const Meaning& meaning) {
    // A door's cells need to be one door only if opening it uses a key up.
    return meaning.kind == Kind::start || meaning.kind == Kind::key ||
           (meaning.kind == Kind::lock && std::ranges::count(file_->consumable, meaning.name) > 0);
  };
  const auto floor = std::ranges::find(meanings_, Meaning::floor()) - meanings_.begin();
  std::vector<bool> seen;
  for (std::size_t index = own_count_; index < meanings_.size(); ++index) {
    if (!is_item(meanings_[index])) continue;
    seen.resize(cells.size());
    const auto next = [&](auto from) { return std::find(from, cells.end(), index); };
    for (auto at = next(cells.begin()); at != cells.end(); at = next(at + 1)) {
      if (seen[at - cells.begin()]) continue;
      const std::vector<Cell> patch = patch_at(shape, cells, shape.cell(at - cells.begin()), seen);
      if (!is_dot(shape, cells, patch)) continue;
      options.objects.push_back(object_from_dot(patch, meanings_[index]));
      for (const Cell cell : patch) cells[shape.index(cell)] = static_cast<std::uint8_t>(floor);
    }
  }
  Map map{Level::from_indices(shape, std::move(cells), meanings_, std::move(options)), format};
  map.readings = readings_;
  map.ignored = std::move(ignored);
  return map;
}

}  // namespace leewave::io
