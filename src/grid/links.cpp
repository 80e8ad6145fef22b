#include "grid/links.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

#include "base/bytes.hpp"
#include "base/directions.hpp"
#include "base/text.hpp"
#include "leewave/error.hpp"

namespace leewave::detail {

void Links::add_portal(std::span<const Cell> cells) {
  std::vector<Cell> sorted{cells.begin(), cells.end()};
  std::ranges::sort(sorted);
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const std::span<const End> ends = ends_at(sorted[i], Side::exit);
    if ((!ends.empty() && bundles_[ends[0].bundle].is_portal) ||
        (i > 0 && sorted[i] == sorted[i - 1])) {
      throw Error{"cell " + to_string(sorted[i]) +
                  " is in a portal twice; list all the cells that are linked in one portal, once"};
    }
  }
  const std::vector<Cell>& portal = portals_.emplace_back(cells.begin(), cells.end());
  if (!portal.empty()) add({portal, {}, 1, true});
}

void Links::add_link(Link link) {
  if (!(link.length > 0) || link.length > kMaxLinkLength) {
    throw Error{"the link from " + to_string(link.from) + " has a length of " +
                number_text(link.length) + "; give a number above 0, and at most " +
                number_text(kMaxLinkLength)};
  }
  one_way_.push_back(link);
  add({{link.from}, {link.to}, link.length});
}

void Links::add(Bundle added) {
  const auto index = static_cast<std::int32_t>(bundles_.size());
  const Bundle& bundle = bundles_.emplace_back(std::move(added));
  for (const Side side : {Side::entrance, Side::exit}) {
    auto& [by_tile, bounds] = sides_[static_cast<std::size_t>(side)];
    for (const Cell cell : bundle.on(side)) {
      std::vector<End>& ends = by_tile[tile_of(cell)];
      const auto here = std::ranges::equal_range(ends, cell, {}, &End::cell);
      ends.insert(bundle.is_portal ? here.begin() : here.end(), {cell, index});
      bounds.include(cell);
    }
  }
  shortest_ = std::min(shortest_, bundle.length);
  longest_ = std::max(longest_, bundle.length);
  total_length_ += bundle.length;
  has_fractions_ = has_fractions_ || bundle.length != std::floor(bundle.length);

  count_ += bundle.entrances.size() * (bundle.on(Side::exit).size() - (bundle.is_portal ? 1 : 0));
  if (!are_few()) {
    each_.clear();
    return;
  }
  each_.reserve(kFew);
  for (const Cell from : bundle.entrances) {
    for (const Cell to : bundle.on(Side::exit)) {
      if (from == to) continue;
      const Link link{from, to, bundle.length};
      each_.insert(std::ranges::upper_bound(each_, link), link);
    }
  }
}

std::span<const Links::End> Links::ends_at(Cell cell, Side side) const {
  return std::ranges::equal_range(ends_in(tile_of(cell), side), cell, {}, &End::cell);
}

double Links::least_length_via(std::optional<Cell> start, std::optional<Cell> goal,
                               Moves moves) const {
  const auto steps_to_nearest = [&](std::optional<Cell> cell, Cell Link::* end) {
    std::int32_t least = cell ? std::numeric_limits<std::int32_t>::max() : 0;
    for (const Link& link : cell ? each() : std::span<const Link>{}) {
      least = std::min(least, fewest_steps(link.*end - *cell, moves));
    }
    return static_cast<double>(least);
  };
  return steps_to_nearest(start, &Link::from) + shortest_ + steps_to_nearest(goal, &Link::to);
}

std::size_t Links::memory() const {
  std::size_t bytes = bytes_of(one_way_, each_, bundles_);
  for (const Bundle& bundle : bundles_) {
    bytes += bundle.on(Side::exit).size() * ((2 * sizeof(Cell)) + (2 * sizeof(End)));
  }
  return bytes;
}

}  // namespace leewave::detail
