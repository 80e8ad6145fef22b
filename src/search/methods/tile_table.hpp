#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "bits/bit_plane.hpp"

namespace leewave::detail {

/// An entry for each tile that a query touches. Both making the table and clearing it take time in
/// step with those tiles and next to none for the rest, and the entries' memory is kept for reuse.
template <class Entry>
class TileTable {
 public:
  void clear(Shape tiles) {
    for (const auto& entry : entries()) slot(entry->position) = nullptr;
    used_ = 0;
    if (tiles == tiles_) return;
    tiles_ = tiles;
    pages_.clear();
    pages_.resize((tiles.size() / kPageSize) + 1);
  }

  /// Null if the tile has no entry.
  Entry* find(Cell tile) const {
    const std::size_t index = tiles_.index(tile);
    const auto& page = pages_[index / kPageSize];
    return page ? (*page)[index % kPageSize] : nullptr;
  }

  /// Gives a tile an entry, in which all but `position` is left from its last use.
  Entry& add(Cell tile) {
    if (used_ == entries_.size()) entries_.push_back(std::make_unique_for_overwrite<Entry>());
    Entry& entry = *(slot(tile) = entries_[used_].get());
    entry.position = tile;
    ++used_;
    return entry;
  }

  /// The most entries that it has had at once.
  std::size_t capacity() const { return entries_.size(); }

  std::span<const std::unique_ptr<Entry>> entries() const { return {entries_.data(), used_}; }

 private:
  static constexpr std::size_t kPageSize = 256;
  using Page = std::array<Entry*, kPageSize>;

  Entry*& slot(Cell tile) {
    const std::size_t index = tiles_.index(tile);
    auto& page = pages_[index / kPageSize];
    if (!page) page = std::make_unique<Page>();
    return (*page)[index % kPageSize];
  }

  Shape tiles_;
  std::vector<std::unique_ptr<Page>> pages_;
  std::vector<std::unique_ptr<Entry>> entries_;
  std::size_t used_ = 0;
};

}  // namespace leewave::detail
