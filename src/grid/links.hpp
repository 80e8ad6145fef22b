// The steps of a grid that lead elsewhere than next door.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/box.hpp"
#include "bits/bit_plane.hpp"
#include "leewave/grid.hpp"

namespace leewave::detail {

/// Links are kept in bundles, so that a portal of n cells takes room for n and not for n².
class Links {
 public:
  enum class Side : std::uint8_t { entrance, exit };

  /// Where a search gets on a link, and where it gets off.
  static constexpr Side near_side(bool reverse) { return reverse ? Side::exit : Side::entrance; }
  static constexpr Side far_side(bool reverse) { return near_side(!reverse); }

  /// A link from each of its entrances to each of its exits.
  struct Bundle {
    std::span<const Cell> on(Side side) const {
      return side == Side::exit && !is_portal ? exits : entrances;
    }

    std::vector<Cell> entrances;
    /// Empty for a portal, whose entrances are its exits.
    std::vector<Cell> exits;
    double length = 1;
    bool is_portal = false;
  };

  struct End {
    Cell cell;
    std::int32_t bundle = 0;
  };

  /// Throws Error, and changes nothing, if a cell is repeated or already in a portal.
  void add_portal(std::span<const Cell> cells);
  /// Throws Error for a length that is not above 0, or is above kMaxLinkLength.
  void add_link(Link link);

  /// As they were added.
  const std::vector<std::vector<Cell>>& portals() const { return portals_; }
  const std::vector<Link>& one_way() const { return one_way_; }

  bool empty() const { return bundles_.empty(); }
  std::span<const Bundle> bundles() const { return bundles_; }
  /// In reading order.
  std::span<const End> ends_in(Cell tile, Side side) const {
    const auto& by_tile = sides_[static_cast<std::size_t>(side)].by_tile;
    const auto found = by_tile.find(tile);
    return found == by_tile.end() ? std::span<const End>{} : found->second;
  }
  /// That of a portal first.
  std::span<const End> ends_at(Cell cell, Side side) const;
  const Box& bounds(Side side) const { return sides_[static_cast<std::size_t>(side)].bounds; }

  /// True if there are so few that a query can afford to look at each.
  bool are_few() const { return count_ <= kFew; }
  /// Each link of each bundle, in an order that does not depend on the edits. Empty unless few.
  std::span<const Link> each() const { return each_; }
  /// While they are few: no way that takes a link is shorter. Either end may be left open.
  double least_length_via(std::optional<Cell> start, std::optional<Cell> goal, Moves moves) const;

  double shortest() const { return shortest_; }
  /// Of all bundles together, which is the most that links add to the length of a shortest path.
  double total_length() const { return total_length_; }
  double longest() const { return longest_; }
  bool has_fractions() const { return has_fractions_; }

  std::size_t memory() const;

 private:
  static constexpr std::uint64_t kFew = 64;

  struct Ends {
    std::map<Cell, std::vector<End>> by_tile;
    Box bounds;
  };

  void add(Bundle added);

  std::vector<std::vector<Cell>> portals_;
  std::vector<Link> one_way_;
  std::vector<Bundle> bundles_;
  std::array<Ends, 2> sides_;
  std::uint64_t count_ = 0;
  std::vector<Link> each_;
  double shortest_ = kMaxLinkLength;
  double longest_ = 0;
  double total_length_ = 0;
  bool has_fractions_ = false;
};

}  // namespace leewave::detail
