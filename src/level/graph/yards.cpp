#include "level/graph/yards.hpp"

#include <algorithm>
#include <utility>

#include "level/graph/adjacency.hpp"

namespace leewave::detail {

namespace {

/// Pushes each block about as if it were the only one, and as if everything were open.
class BlockSpread {
 public:
  BlockSpread(const Rules& rules, Budget& budget, std::vector<std::int32_t>& block_of_cell)
      : rules_{rules},
        level_{rules.level()},
        shape_{level_.shape()},
        budget_{budget},
        block_of_cell_{block_of_cell},
        marks_(shape_.size()) {
    for (const Cell start : level_.starts()) marks_[shape_.index(start)] |= kArrival;
    const auto arrives_at = [&](Cell cell) { marks_[shape_.index(cell)] |= kArrival; };
    for (const Cell cell : level_.special_cells()) rules.for_each_far_target(cell, arrives_at);
    for (const Portal& portal : level_.portals()) std::ranges::for_each(portal.cells, arrives_at);
  }

  /// The pairs of blocks that belong in one yard, both ways round.
  std::vector<std::pair<std::int32_t, std::int32_t>> run() {
    for (std::int32_t block = 0; block < std::ssize(level_.blocks()); ++block) {
      for (reach(block, level_.blocks()[block], Direction::none); !open_.empty();) {
        const auto [cell, came] = open_.back();
        open_.pop_back();
        for (const Direction step : steps_of(Moves::four)) {
          if (is_new_push(cell, came, step)) reach(block, cell + offset(step), step);
        }
      }
    }
    for (const Flag& flag : level_.flags()) join_plates(flag.plates);
    return std::move(pairs_);
  }

 private:
  // The low bits of a mark are the sides towards which a block has been pushed onto the cell.
  static constexpr std::uint8_t kArrival = 16;  // an agent may appear here without walking in
  static constexpr std::uint8_t kInPocket = 32;

  void join(std::int32_t block, std::int32_t other) {
    if (block == other || (!pairs_.empty() && pairs_.back() == std::pair{block, other})) return;
    pairs_.insert(pairs_.end(), {{other, block}, {block, other}});
  }

  void join_plates(std::span<const Cell> plates) {
    std::int32_t first = kNone;
    for (const Cell plate : plates) {
      const std::int32_t block = block_of_cell_[shape_.index(plate)];
      if (first == kNone) first = block;
      if (block != kNone) join(block, first);
    }
  }

  void reach(std::int32_t block, Cell cell, Direction came) {
    std::int32_t& first = block_of_cell_[shape_.index(cell)];
    if (first == kNone) first = block;
    join(block, first);
    if (came != Direction::none) marks_[shape_.index(cell)] |= side(came);
    open_.emplace_back(cell, came);
  }

  bool is_new_push(Cell cell, Direction came, Direction step) {
    const Cell behind = cell - offset(step);
    const Cell beyond = cell + offset(step);
    if (!shape_.contains(behind) || level_.kind(behind) == Kind::wall || !shape_.contains(beyond) ||
        (marks_[shape_.index(beyond)] & side(step)) != 0) {
      return false;
    }
    budget_.spend(32);
    rules_.list_terms(behind, cell, terms_);
    return terms_.pushes_to && terms_.is_possible() &&
           (level_.starts().size() > 1 || !is_pocket(behind, cell, cell - offset(came)));
  }

  /// True if `from` is in a small space that the block closes, and the agent, who was last at
  /// `pusher`, cannot be in it. That keeps a block in the channel that it was put in.
  bool is_pocket(Cell from, Cell block, Cell pusher) {
    constexpr std::size_t kLargestPocket = 64;
    const auto add = [&](Cell cell) {
      if (!shape_.contains(cell) || cell == block || level_.kind(cell) == Kind::wall) return;
      std::uint8_t& mark = marks_[shape_.index(cell)];
      if ((std::exchange(mark, mark | kInPocket) & kInPocket) == 0) pocket_.push_back(cell);
    };
    const auto is_way_in = [&](Cell cell) {
      return cell == pusher || (marks_[shape_.index(cell)] & kArrival) != 0;
    };
    pocket_.clear();
    add(from);
    std::size_t next = 0;
    for (; next < std::min(pocket_.size(), kLargestPocket) && !is_way_in(pocket_[next]); ++next) {
      for (const Direction step : steps_of(rules_.movement().moves))
        add(pocket_[next] + offset(step));
    }
    for (const Cell cell : pocket_) marks_[shape_.index(cell)] &= ~kInPocket;
    return next == pocket_.size();
  }

  const Rules& rules_;
  const Level& level_;
  Shape shape_;
  Budget& budget_;
  std::vector<std::int32_t>& block_of_cell_;  // the first to get there
  std::vector<std::uint8_t> marks_;
  std::vector<std::pair<Cell, Direction>> open_;
  std::vector<std::pair<std::int32_t, std::int32_t>> pairs_;
  std::vector<Cell> pocket_;
  Terms terms_;
};

}  // namespace

Yards::Yards(const Rules& rules, Budget& budget) : shape_{rules.level().shape()} {
  const std::size_t blocks = rules.level().blocks().size();
  if (blocks == 0) return;
  of_cell_.assign(shape_.size(), kNone);
  const std::vector<std::int32_t> yard_of_block =
      strong_components({blocks, BlockSpread{rules, budget, of_cell_}.run()});
  count_ = std::ranges::max(yard_of_block) + 1;
  for (std::size_t at = 0; at < of_cell_.size(); ++at) {
    if (of_cell_[at] == kNone) continue;
    of_cell_[at] = yard_of_block[of_cell_[at]];
    cells_.push_back(shape_.cell(at));
  }
}

}  // namespace leewave::detail
