// The page: a title, the map, a scale, and captions, from the top down.
#include "io/pictures/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/base/text.hpp"
#include "io/pictures/font.hpp"

namespace leewave::io {
namespace {

constexpr double kLeastWidth = 440;
constexpr double kMargin = 16;
constexpr double kLeastIcon = 22;
/// An icon fits a cell of this size, though it would be larger on a smaller one.
constexpr std::int32_t kLeastFittedCell = 18;
constexpr std::int32_t kLeastPatternedCell = 10;

/// Where in its cell an icon goes that shares it.
Point corner_for(Icon icon) {
  const bool is_left = icon == Icon::arrow || icon == Icon::lever || icon == Icon::question;
  const bool is_up = icon == Icon::lever || icon == Icon::landing || icon == Icon::question;
  return Point{is_left ? -1.0 : 1.0, is_up ? -1.0 : 1.0} * 0.36;
}

class Page {
 public:
  explicit Page(const Sheet& sheet)
      : sheet_{&sheet},
        scene_{&sheet},
        map_size_{place_panels(scene_)},
        zoom_{scene_.zoom},
        margin_{std::round(kMargin * zoom_)},
        text_width_{
            std::max<double>(map_size_.cols, map_size_.rows > 8 * kUsualSide ? 0 : kLeastWidth)},
        y_{margin_} {
    scene_.width = static_cast<std::int32_t>(text_width_ + (2 * margin_));
  }

  Scene finish() {
    add_title();
    for (Panel& panel : scene_.panels) {
      panel.left += (scene_.width - map_size_.cols) / 2;
      panel.top += static_cast<std::int32_t>(y_);
    }
    y_ = std::floor(y_) + map_size_.rows;
    scene_.height = static_cast<std::int32_t>(y_);
    add_marks(Icon::hatching, Icon::arrow);
    const bool shows_thin_walls = draw_thin_walls(scene_);
    draw_names_and_rulers(scene_);
    draw_pushes(scene_);
    draw_wires(scene_);
    draw_walks(scene_);
    add_marks(Icon::plate, Icon::question);
    add_marks_aside();
    add_marks(Icon::shutting, Icon::unreached);
    draw_bold_walks(scene_, kBoldTrail);
    add_marks(Icon::fault, Icon::fault);
    draw_bold_walks(scene_, kAlarm);
    add_badges();
    if (sheet_->heat) add_scale(*sheet_->heat);
    add_captions();
    if (!shows_thin_walls) add_note("There are too many thin walls to draw.");
    scene_.height = static_cast<std::int32_t>(y_ + margin_);
    return std::move(scene_);
  }

 private:
  double icon_size() const {
    return scene_.cell >= kLeastFittedCell ? scene_.cell : kLeastIcon * zoom_;
  }

  double size_for(Icon icon) const {
    if (icon == Icon::fault) return std::max(icon_size(), 30 * zoom_);
    if (icon == Icon::stage || icon > Icon::block) return icon_size();
    return std::max<double>(scene_.cell, kLeastPatternedCell);
  }

  void add_title() {
    const double size = 16 * zoom_;
    std::vector<std::string> lines;
    for (const std::string_view word : split(sheet_->title, " ")) {
      const std::string longer = lines.empty() ? "" : fmt::format("{} {}", lines.back(), word);
      if (lines.empty() || text_width(longer, size) * kWidestFont > text_width_) {
        lines.emplace_back(word);
      } else {
        lines.back() = longer;
      }
    }
    for (const std::string& line : lines) {
      scene_.figures.push_back({Text{{margin_, y_ + (size * 0.85)}, line, size}});
      y_ += size * 1.35;
    }
    if (!lines.empty()) y_ += size / 2;
  }

  /// Holds back the figures from `first` on, in an animation, for `time` steps.
  void delay(std::size_t first, std::size_t time) {
    if (time == 0) return;
    for (Figure& figure : std::span{scene_.figures}.subspan(first)) {
      figure.begin = figure.end = static_cast<double>(time) / static_cast<double>(sheet_->duration);
    }
  }

  /// Icons later in their enumeration lie on top.
  void add_marks(Icon lowest, Icon highest) {
    std::map<Icon, std::vector<const Mark*>> by_icon;
    for (const Mark& mark : sheet_->marks) {
      if (!mark.is_aside && mark.icon >= lowest && mark.icon <= highest)
        by_icon[mark.icon].push_back(&mark);
    }
    for (const auto& [icon, marks] : by_icon) {
      if (icon <= Icon::arrow && scene_.cell < kLeastPatternedCell) continue;
      if (icon != Icon::arrow && marks.size() > (icon < Icon::stage ? kMostPatterns : kMostIcons))
        continue;
      for (const Mark* mark : marks) {
        const std::size_t first = scene_.figures.size();
        const Point middle{(mark->size.cols - 1) / 2.0, (mark->size.rows - 1) / 2.0};
        draw_icon(*mark, scene_.centre_of(mark->cell) + (middle * scene_.cell), size_for(icon),
                  scene_.figures);
        delay(first, mark->time);
      }
    }
  }

  void add_marks_aside() {
    if (std::cmp_greater(std::ranges::count(sheet_->marks, true, &Mark::is_aside), kMostIcons))
      return;
    for (const Mark& mark : sheet_->marks) {
      if (!mark.is_aside) continue;
      const Point centre = scene_.centre_of(mark.cell) + (corner_for(mark.icon) * icon_size());
      if (mark.icon == Icon::arrow) {
        draw_icon({Icon::portal, {}, mark.colour}, centre, 0.7 * icon_size(), scene_.figures);
      }
      const double size = mark.icon == Icon::arrow ? 0.5 : 0.65;
      draw_icon(mark, centre, size * icon_size(), scene_.figures);
    }
  }

  void add_badges() {
    if (sheet_->badges.size() > kMostIcons) return;
    for (const Badge& badge : sheet_->badges) {
      const std::size_t first = scene_.figures.size();
      draw_badge(badge.number, scene_.centre_of(badge.cell), icon_size(), scene_.figures);
      delay(first, badge.time);
    }
  }

  void add_scale(const HeatScale& heat) {
    const double band = std::floor(std::min(text_width_, 400 * zoom_) / ground::kHeatCount);
    const double top = std::round(y_ + (12 * zoom_));
    const double bottom = std::round(top + (12 * zoom_));
    const double end = margin_ + (band * ground::kHeatCount);
    for (int i = 0; i < ground::kHeatCount; ++i) {
      const double left = margin_ + (i * band);  // each runs to the end, so that no seam shows
      scene_.figures.push_back({Area{{{left, top}, {end, top}, {end, bottom}, {left, bottom}}},
                                ground_palette().at(ground::kHeats + i)});
    }
    y_ = bottom + (16 * zoom_);
    for (const auto& [share, align] :
         {std::pair{0.0, Align::left}, {0.5, Align::centre}, {1.0, Align::right}}) {
      const double value =
          std::lerp(heat.low, heat.high, share) * sheet_->metres_per_cell.value_or(1);
      const std::string number =
          std::abs(value) < 1000 ? fmt::format("{:.4g}", value) : fmt::format("{:.0f}", value);
      scene_.figures.push_back({Text{{std::lerp(margin_, end, share), y_},
                                     number + (sheet_->metres_per_cell ? " m" : ""),
                                     13 * zoom_,
                                     align}});
    }
  }

  void add_captions() {
    const double icon = kLeastIcon * zoom_;
    const double size = 13 * zoom_;
    double x = std::numeric_limits<double>::infinity();
    if (!sheet_->captions.empty()) y_ += icon / 2;
    for (const auto& [mark, text, backing] : sheet_->captions) {
      const double width = (icon * 1.2) + (text_width(text, size) * kWidestFont);
      if (x + width > margin_ + text_width_) {
        x = margin_;
        y_ += icon * 1.2;
      }
      const Point centre{x + (icon / 2), y_ - (icon / 2)};
      if (backing != kPaper) draw_icon({Icon::swatch, {}, backing}, centre, icon, scene_.figures);
      draw_caption_icon(mark, centre, icon, scene_.figures);
      scene_.figures.push_back(
          {Text{{x + (icon * 1.2), y_ - (icon / 2) + (size * 0.35)}, text, size}});
      x += width + (icon * 0.5);
    }
  }

  void add_note(const std::string& text) {
    y_ += kLeastIcon * zoom_;
    scene_.figures.push_back({Text{{margin_, y_}, text, 13 * zoom_}});
  }

  const Sheet* sheet_;
  Scene scene_;
  Shape map_size_;
  double zoom_;
  double margin_;
  double text_width_;
  /// How far down the page is filled.
  double y_;
};

}  // namespace

Scene lay_out(const Sheet& sheet) { return Page{sheet}.finish(); }

}  // namespace leewave::io
