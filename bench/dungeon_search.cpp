#include "dungeon_search.hpp"

#include <algorithm>

namespace leewave::bench {
namespace {

// A flood enters only cells with the low bit, and clears both bits of all that it touches.
constexpr std::uint8_t kUntouchedFloor = 1;
constexpr std::uint8_t kUntouchedItem = 2;

}  // namespace

DungeonSearch::DungeonSearch(const Level& level)
    : stride_{level.shape().cols + 1},
      plan_((level.shape().rows + 2) * stride_),
      keys_{static_cast<std::int32_t>(level.keys().size())},
      queue_(plan_.size()) {
  const auto index = [&](Cell cell) { return ((cell.row + 1) * stride_) + cell.col; };
  for (std::size_t at = 0; at < level.shape().size(); ++at) {
    plan_[index(level.shape().cell(at))] = level.kinds()[at] == Kind::wall ? 0 : kUntouchedFloor;
  }
  start_ = index(level.starts().front());
  for (const Key& key : level.keys()) items_.push_back(index(key.cell));
  for (const Door& door : level.doors()) items_.push_back(index(door.cells.front()));
  for (const Cell exit : level.exits()) exits_.push_back(index(exit));
  for (const std::int32_t exit : exits_) plan_[exit] = kUntouchedItem;
}

DungeonSearch::Verdict DungeonSearch::run(bool stop_at_first_softlock) {
  stop_early_ = stop_at_first_softlock;
  verdict_ = {};
  fates_.assign(std::size_t{1} << items_.size(), Fate::unknown);
  visit(0, start_, 0);
  return {verdict_.solvable, verdict_.solvable && verdict_.softlock};
}

DungeonSearch::Fate DungeonSearch::visit(std::uint32_t layer, std::int32_t from,
                                         std::int32_t held) {
  if (fates_[layer] != Fate::unknown) return fates_[layer];
  cells_ = plan_;
  for (std::size_t item = 0; item < items_.size(); ++item) {
    if ((layer >> item & 1U) == 0) cells_[items_[item]] = kUntouchedItem;
  }
  std::uint8_t* const cells = cells_.data();
  std::int32_t* const queue = queue_.data();
  const std::int32_t stride = stride_;
  queue[0] = from;
  cells[from] = 0;
  for (std::int32_t head = 0, tail = 1; head < tail; ++head) {
    const std::int32_t cell = queue[head];
    for (const std::int32_t next : {cell - stride, cell - 1, cell + 1, cell + stride}) {
      queue[tail] = next;
      tail += cells[next] & kUntouchedFloor;
      cells[next] = 0;
    }
  }

  bool wins = std::ranges::any_of(exits_, [&](std::int32_t exit) { return cells[exit] == 0; });
  verdict_.solvable = verdict_.solvable || wins;
  std::uint32_t touched = 0;
  for (std::size_t item = 0; item < items_.size(); ++item) {
    if (cells[items_[item]] == 0) touched |= 1U << item;
  }
  // Doors before keys, which meets a softlock soonest.
  for (auto item = static_cast<std::int32_t>(items_.size()); item-- > 0;) {
    const std::int32_t left = held + (item < keys_ ? 1 : -1);
    if (((touched & ~layer) >> item & 1U) == 0 || left < 0) continue;
    if (stop_early_ && verdict_.solvable && verdict_.softlock) return Fate::won;
    wins = visit(layer | 1U << item, items_[item], left) == Fate::won || wins;
  }
  verdict_.softlock = verdict_.softlock || !wins;
  return fates_[layer] = wins ? Fate::won : Fate::lost;
}

}  // namespace leewave::bench
