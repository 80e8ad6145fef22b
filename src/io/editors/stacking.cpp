#include "io/editors/stacking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text.hpp"
#include "io/editors/coverage.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// The items on each cell that has more than one.
std::map<Cell, std::vector<std::size_t>> shared_cells(std::span<const PlacedItem> items) {
  std::vector<std::pair<CellRun, std::size_t>> runs;
  for (std::size_t item = 0; item < items.size(); ++item) {
    for (const CellRun& run : items[item].cells) runs.emplace_back(run, item);
  }
  std::ranges::sort(runs);
  // A run shares those of its cells that an earlier one reaches, and that one shares them too.
  std::vector<CellRun> shared;
  CellRun reached{-1};
  for (const auto& [run, item] : runs) {
    if (run.row != reached.row) reached = {run.row};
    if (run.begin < reached.end)
      shared.push_back({run.row, run.begin, std::min(run.end, reached.end)});
    reached.end = std::max(reached.end, run.end);
  }
  merge_runs(shared);
  std::map<Cell, std::vector<std::size_t>> stacks;
  std::size_t count = 0;
  for (std::size_t item = 0; !shared.empty() && item < items.size(); ++item) {
    for_each_cell(items[item].cells, [&](Cell cell) {
      if (!covers(shared, cell)) return;
      stacks[cell].push_back(item);
      require_few_items(++count);
    });
  }
  return stacks;
}

class Stacker {
 public:
  Stacker(std::span<const PlacedItem> items, const std::map<const Role*, Cell>& arrivals,
          const PaintedTerrain& terrain, std::span<const std::string> consumable)
      : items_{items}, arrivals_{&arrivals}, terrain_{&terrain}, consumable_{consumable} {
    for (const auto& [cell, stack] : shared_cells(items)) stacks_[cell] = combine(cell, stack);
  }

  std::vector<Object> objects() && {
    for (std::size_t item = 0; item < items_.size(); ++item) add(item);
    return std::move(objects_);
  }

 private:
  struct Stack {
    Meaning meaning;
    /// The item that gives the cell its kind, and whose object it is.
    std::size_t leader = 0;
    std::string label;
  };

  const EditorThing& thing_of(std::size_t item) const { return items_[item].role->thing; }

  Meaning meaning_of(std::size_t item) const {
    const Role& role = *items_[item].role;
    Meaning meaning = role.meaning;
    if (role.destination != nullptr) meaning.link = arrivals_->at(role.destination);
    return meaning;
  }

  bool uses_key_up(const Meaning& is) const {
    return is.kind == Kind::lock && std::ranges::binary_search(consumable_, is.name);
  }

  Meaning on_ground(const Meaning& top, std::size_t item, Cell cell) const {
    const Meaning& ground = terrain_->meaning(cell);
    if (const std::optional<Meaning> lost = rule_lost_under(top, ground)) {
      throw Error{
          describe_lost_rule(thing_of(item).label(), *lost, terrain_->plan().describe(cell))};
    }
    return laid_on(top, ground);
  }

  Stack combine(Cell cell, const std::vector<std::size_t>& items) const {
    Stack stack{Meaning::floor(), items.front()};
    std::vector<Meaning> seen;
    for (const std::size_t item : items) {
      const Meaning is = meaning_of(item);
      // Two keys are not one, and nor are two blocks, or two doors that each use a key up.
      const bool adds_up = is.kind == Kind::key || is.kind == Kind::block || uses_key_up(is);
      if (!adds_up && std::ranges::count(seen, is) > 0) continue;
      seen.push_back(is);
      try {
        stack.meaning = stack.meaning.with(is);
      } catch (const Error&) {
        throw Error{printable(fmt::format("{} and {} share the cell {}; move one of them",
                                          thing_of(stack.leader).label(), thing_of(item).label(),
                                          terrain_->plan().describe(cell)))};
      }
      const std::string label = as_utf8(thing_of(item).own_label());
      if (stack.meaning.kind == is.kind) stack.leader = item;
      if (stack.label.empty()) {
        stack.label = label;
      } else {
        stack.label = stack.leader == item ? fmt::format("{} on {}", label, stack.label)
                                           : fmt::format("{} on {}", stack.label, label);
      }
    }
    stack.meaning = on_ground(stack.meaning, stack.leader, cell);
    return stack;
  }

  void add(std::size_t item) {
    first_ = objects_.size();
    const Meaning own = meaning_of(item);
    const std::string label = as_utf8(thing_of(item).own_label());
    for (const CellRun& run : items_[item].cells) {
      for (Cell cell{run.row, run.begin}; cell.col < run.end;) {
        if (const auto stack = stacks_.find(cell); stack != stacks_.end()) {
          const auto& [meaning, leader, labels] = stack->second;
          if (leader == item) add_row({cell, {1, 1}, meaning, labels});
          ++cell.col;
          continue;
        }
        const Cell from = cell;
        const Meaning& ground = terrain_->meaning(from);
        while (cell.col < run.end && &terrain_->meaning(cell) == &ground &&
               !stacks_.contains(cell)) {
          ++cell.col;
        }
        add_row({from, {1, cell.col - from.col}, on_ground(own, item, from), label});
      }
      join_last_two(Direction::down);
    }
    if (objects_.size() > first_ + 1 && uses_key_up(own)) {
      throw Error{fmt::format(
          "{} uses a key up, so its open cells must form an upright rectangle, and be all alike",
          printable(thing_of(item).label()))};
    }
    require_few_items(objects_.size());
  }

  void add_row(Object row) {
    objects_.push_back(std::move(row));
    join_last_two(Direction::right);
  }

  /// If they are of one item, and the last continues the other in that direction.
  void join_last_two(Direction way) {
    if (objects_.size() < first_ + 2) return;
    const Object& last = objects_.back();
    Object& before = objects_[objects_.size() - 2];
    if (before.is != last.is) return;
    if (way == Direction::right) {
      if (before.size.rows != 1 || last.at != before.at + Cell{0, before.size.cols}) return;
      before.size.cols += last.size.cols;
    } else {
      if (before.size.cols != last.size.cols || last.at != before.at + Cell{before.size.rows, 0})
        return;
      ++before.size.rows;
    }
    objects_.pop_back();
  }

  std::span<const PlacedItem> items_;
  const std::map<const Role*, Cell>* arrivals_;
  const PaintedTerrain* terrain_;
  std::span<const std::string> consumable_;
  std::map<Cell, Stack> stacks_;
  std::vector<Object> objects_;
  /// The first object of the item that is being added.
  std::size_t first_ = 0;
};

}  // namespace

void require_few_items(std::size_t items) {
  if (items <= kMaxItems) return;
  throw Error{fmt::format("the map has more than the limit of {} items", kMaxItems)};
}

std::vector<Object> stack_items(std::span<const PlacedItem> items,
                                const std::map<const Role*, Cell>& arrivals,
                                const PaintedTerrain& terrain,
                                std::span<const std::string> consumable) {
  return Stacker{items, arrivals, terrain, consumable}.objects();
}

}  // namespace leewave::io
