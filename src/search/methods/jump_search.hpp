// Jump point search, for paths with eight moves among large open areas (D. Harabor and A. Grastien,
// "Improving Jump Point Search", 2014).
//
// Among the shortest paths there is always one that takes its diagonal steps as early as it can. It
// turns from a straight run only at one of the JumpPoints, so A* needs no other cells as nodes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/bytes.hpp"
#include "grid/terrain.hpp"
#include "search/methods/rank_queue.hpp"
#include "search/methods/shortcuts.hpp"

namespace leewave::detail {

class JumpSearch {
 public:
  /// The two cells are open, and differ. Any links are few, and of whole lengths.
  void begin(const Terrain& terrain, Cell start, Cell goal);

  /// True once the query is answered; false if it has used up `budget` since it began.
  bool run(std::size_t budget);

  /// Its work so far, in about the time that a visit to a tile takes.
  std::size_t visits() const { return work_ / kWorkPerVisit; }

  /// The path's cost, or infinity. If `cells` is given and there is a path, it gets the cells.
  double finish(std::vector<Cell>* cells) const;

  std::size_t memory() const { return bytes_of(nodes_) + bytes_of(best_); }

 private:
  static constexpr std::size_t kWorkPerNode = 20;
  static constexpr std::size_t kWorkPerVisit = 320;

  /// From its parent, a node lies some diagonal steps and then some straight ones away.
  struct Node {
    Cell cell;
    std::int64_t label;
    std::int32_t parent;
    /// The direction of its last step; `none` at the start, and after a link.
    Direction heading;
    /// A better node has been found for its cell.
    bool is_stale = false;
  };

  /// The best node for a cell that is a jump point. It counts only during the query that wrote it.
  struct Best {
    std::uint64_t cell = 0;
    std::uint32_t query = 0;
    std::int32_t node = 0;
  };

  std::int64_t estimate(Cell cell) const;
  void add(Cell cell, std::int64_t label, std::int32_t parent, Direction heading);
  void add_unless_beaten(Cell cell, std::int64_t label, std::int32_t parent, Direction heading);
  Best& best_for(std::uint64_t cell);
  void grow_table();
  void take_links(Cell cell, std::int64_t label, std::int32_t parent);
  void expand(std::int32_t index);
  template <Direction kHeading>
  void expand_straight(const Node& node, std::int32_t index);
  template <Direction kHeading>
  bool is_in_line(Cell from) const;
  template <Direction kHeading>
  bool run_straight(Cell from, std::int64_t label, std::int32_t parent);
  template <Direction kHeading>
  void run_diagonal(Cell from, std::int64_t label, std::int32_t parent);

  JumpPoints::View points_;
  Cell goal_;
  std::span<const Link> links_;
  Shortcuts<std::int64_t> shortcuts_;
  std::span<const Shortcut<std::int64_t>> shortcuts_to_goal_;
  std::int32_t patience_ = 0;
  std::int32_t goal_node_ = -1;
  /// In looks along a line.
  std::size_t work_ = 0;
  std::vector<Node> nodes_;
  RankQueue<std::int32_t> queue_;
  /// A hash table, at most a quarter full.
  std::vector<Best> best_;
  std::size_t slot_mask_ = 0;
  std::uint32_t query_ = 0;
};

}  // namespace leewave::detail
