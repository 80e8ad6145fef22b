#include "index/dissection.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "index/seam.hpp"

namespace leewave::detail {
namespace {

/// A cut runs along a row, a column or a diagonal: the cells whose key of that kind is the same.
using LineKeys = std::array<std::int32_t, 4>;

LineKeys keys_of(Cell cell) {
  return {cell.row, cell.col, cell.row + cell.col, cell.row - cell.col};
}

/// The cells up to `key` that have a neighbour beyond it. That holds for links too.
struct CutLine {
  std::size_t kind = 0;
  std::int32_t key = 0;
  double price = std::numeric_limits<double>::infinity();
};

struct Cut {
  std::vector<std::uint32_t> nodes;
  /// It runs from left to right.
  bool is_level = false;
};

Cell turned(Cell cell, bool is_level) { return is_level ? Cell{cell.col, cell.row} : cell; }

/// The best cut has the fewest cells for its balance. Even the shortest costs each cell an entry.
double price_of(double length, double before, double beyond) {
  constexpr double kCellsPerCut = 8;
  return (length + kCellsPerCut) / ((before + 1) * beyond);
}

/// Connected cells, as sets that can be joined.
class Pieces {
 public:
  std::uint32_t count() const { return static_cast<std::uint32_t>(sizes_.size()); }
  std::uint32_t size(std::uint32_t root) const { return sizes_[root]; }
  void add(std::uint32_t size) {
    parents_.push_back(count());
    sizes_.push_back(size);
  }
  std::uint32_t root(std::uint32_t piece) {
    while (parents_[piece] != piece) piece = parents_[piece] = parents_[parents_[piece]];
    return piece;
  }
  void join(std::uint32_t root, std::uint32_t into) {
    parents_[root] = into;
    sizes_[into] += std::exchange(sizes_[root], 0);
  }

 private:
  std::vector<std::uint32_t> parents_;
  std::vector<std::uint32_t> sizes_;
};

/// Parts that do not overlap may be split at the same time: they touch only cuts, which are final.
class Cutter {
 public:
  Cutter(std::span<const Cell> cells, StepGraph graph)
      : cells_{cells},
        graph_{std::move(graph)},
        order_(cells.size()),
        spare_(cells.size() + 1),
        pieces_(cells.size()),
        reach_(cells.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    for (const std::uint32_t node : order_) {
      LineKeys reach = keys_of(cells[node]);
      for (const std::uint32_t next : graph_.neighbours(node)) {
        const LineKeys keys = keys_of(cells[next]);
        for (std::size_t i = 0; i < keys.size(); ++i) reach[i] = std::max(reach[i], keys[i]);
      }
      reach_[node] = reach;
    }
  }

  std::span<const std::uint32_t> order() const { return order_; }

  /// Gives `part` a cut, if it is to have one, and returns the connected parts of the rest.
  std::vector<Part> split(Part& part, bool with_cut) {
    const std::span<std::uint32_t> nodes{order_.data() + part.begin, part.end - part.begin};
    for (const std::uint32_t node : nodes) pieces_[node] = kUnseen;
    Cut chosen = with_cut ? best_cut(nodes) : Cut{};
    std::vector<std::uint32_t>& cut = chosen.nodes;
    for (const std::uint32_t node : cut) pieces_[node] = kInCut;
    const std::span<std::uint32_t> rest{spare_.data() + part.begin, nodes.size()};
    Pieces pieces = flood(nodes, rest);
    std::size_t flooded = nodes.size() - cut.size();
    for (const std::uint32_t node : thin_out(cut, pieces, nodes.size())) rest[flooded++] = node;

    // Along the cut, since neighbouring hubs have the patterns that repeat.
    std::ranges::sort(cut, {},
                      [&](std::uint32_t node) { return turned(cells_[node], chosen.is_level); });
    std::ranges::copy(cut, nodes.begin());
    part.cut_end = part.begin + static_cast<std::uint32_t>(cut.size());
    std::vector<Part> within;
    std::vector<std::uint32_t> places(pieces.count());
    for (std::uint32_t piece = 0, at = part.cut_end; piece < pieces.count(); ++piece) {
      places[piece] = at;
      at += pieces.size(piece);
      if (at != places[piece]) within.push_back({places[piece], places[piece], at});
    }
    for (const std::uint32_t node : rest.first(flooded)) {
      order_[places[pieces.root(pieces_[node])]++] = node;
    }
    return within;
  }

 private:
  static constexpr std::uint32_t kInCut = ~0U;
  static constexpr std::uint32_t kUnseen = kInCut - 1;
  /// A line of no more cells than this is one group, which a seam cannot improve on.
  static constexpr std::size_t kShortCut = 16;
  /// A seam must be this much better than a line, whose patterns repeat more.
  static constexpr double kSeamSurcharge = 1.1;

  Cut best_cut(std::span<const std::uint32_t> nodes) const {
    const CutLine line = best_line(nodes);
    Cut cut;
    for (const std::uint32_t node : nodes) {
      if (keys_of(cells_[node])[line.kind] <= line.key && line.key < reach_[node][line.kind]) {
        cut.nodes.push_back(node);
      }
    }
    double least = line.price;
    if (cut.nodes.size() > kShortCut) {
      for (const bool is_level : {false, true}) try_seam(nodes, is_level, cut, least);
    }
    return cut;
  }

  /// Replaces `best` if a seam has a price below `least`.
  void try_seam(std::span<const std::uint32_t> nodes, bool is_level, Cut& best,
                double& least) const {
    std::vector<Cell> cells(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) cells[i] = turned(cells_[nodes[i]], is_level);
    const std::optional<Seam> seam = find_seam(cells);
    const auto size = static_cast<double>(nodes.size());
    if (!seam || price_of(seam->length, size / 2, size / 2) >= least) return;
    const auto is_beyond = [&](std::uint32_t node) {
      return pieces_[node] != kInCut && !seam->has_on_its_left(turned(cells_[node], is_level));
    };
    Cut cut{.is_level = is_level};
    double before = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (!seam->has_on_its_left(cells[i])) continue;
      if (std::ranges::any_of(graph_.neighbours(nodes[i]), is_beyond)) {
        cut.nodes.push_back(nodes[i]);
      } else {
        ++before;
      }
    }
    const auto length = static_cast<double>(cut.nodes.size());
    const double price = kSeamSurcharge * price_of(length, before, size - before - length);
    if (price < least) best = std::move(cut);
    least = std::min(least, price);
  }

  CutLine best_line(std::span<const std::uint32_t> nodes) const {
    LineKeys low = keys_of(cells_[nodes[0]]);
    LineKeys high = low;
    for (const std::uint32_t node : nodes) {
      const LineKeys keys = keys_of(cells_[node]);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        low[i] = std::min(low[i], keys[i]);
        high[i] = std::max(high[i], keys[i]);
      }
    }
    // For each key: the cells that have it, and those whose neighbours reach no further.
    std::array<std::vector<std::array<std::uint32_t, 2>>, 4> counts;
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i].resize(high[i] - low[i] + 1);
    for (const std::uint32_t node : nodes) {
      const LineKeys keys = keys_of(cells_[node]);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        ++counts[i][keys[i] - low[i]][0];
        ++counts[i][std::min(reach_[node][i], high[i]) - low[i]][1];
      }
    }
    CutLine best;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      double up_to = 0;
      double before = 0;
      for (std::int32_t key = low[i]; key < high[i]; ++key) {
        up_to += counts[i][key - low[i]][0];
        before += counts[i][key - low[i]][1];
        const double beyond = static_cast<double>(nodes.size()) - up_to;
        const double price = price_of(up_to - before, before, beyond);
        if (price < best.price) best = {i, key, price};
      }
    }
    return best;
  }

  /// Numbers the connected pieces of the unseen nodes, and lists those nodes in `queue`.
  Pieces flood(std::span<const std::uint32_t> nodes, std::span<std::uint32_t> queue) {
    Pieces pieces;
    std::uint32_t queued = 0;
    for (const std::uint32_t seed : nodes) {
      if (pieces_[seed] != kUnseen) continue;
      const std::uint32_t first = queued;
      const std::uint32_t piece = pieces_[seed] = pieces.count();
      queue[queued++] = seed;
      for (std::uint32_t at = first; at < queued; ++at) {
        for (const std::uint32_t next : graph_.neighbours(queue[at])) {
          if (pieces_[next] != kUnseen) continue;
          pieces_[next] = piece;
          queue[queued++] = next;
        }
      }
      pieces.add(queued - first);
    }
    return pieces;
  }

  /// Takes nodes out of the cut, and returns them, for as long as the pieces that they join stay
  /// small enough. A line across a maze meets hundreds of corridors, of which a few part it.
  std::vector<std::uint32_t> thin_out(std::vector<std::uint32_t>& cut, Pieces& pieces,
                                      std::size_t cells) {
    std::vector<std::uint32_t> roots;
    const auto size_with = [&](std::uint32_t node) {
      roots.clear();
      std::uint32_t size = 1;
      for (const std::uint32_t next : graph_.neighbours(node)) {
        if (pieces_[next] == kInCut) continue;
        const std::uint32_t root = pieces.root(pieces_[next]);
        if (std::ranges::find(roots, root) != roots.end()) continue;
        roots.push_back(root);
        size += pieces.size(root);
      }
      return size;
    };
    std::vector<std::uint64_t> by_size;
    by_size.reserve(cut.size());
    for (const std::uint32_t node : cut)
      by_size.push_back(std::uint64_t{size_with(node)} << 32 | node);
    std::ranges::sort(by_size);
    cut.clear();
    std::vector<std::uint32_t> freed;
    for (const std::uint64_t item : by_size) {
      const auto node = static_cast<std::uint32_t>(item);
      if (size_with(node) > cells / 3 * 2) {
        cut.push_back(node);
        continue;
      }
      const std::uint32_t own = pieces_[node] = pieces.count();
      pieces.add(1);
      for (const std::uint32_t root : roots) pieces.join(root, own);
      freed.push_back(node);
    }
    return freed;
  }

  std::span<const Cell> cells_;
  StepGraph graph_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> spare_;
  /// For each node: kInCut, kUnseen or its piece.
  std::vector<std::uint32_t> pieces_;
  /// The greatest keys among each node and its neighbours.
  std::vector<LineKeys> reach_;
};

}  // namespace

Dissection dissect(const Metric<double>& metric, const BatchOptions& batch) {
  const Terrain& terrain = *metric.terrain;
  std::vector<Cell> cells;
  for (Cell cell; cell.row < terrain.shape.rows; ++cell.row) {
    for (cell.col = 0; cell.col < terrain.shape.cols; ++cell.col) {
      if (terrain.open.test(cell)) cells.push_back(cell);
    }
  }
  constexpr std::array kBothWays{false, true};
  const auto ways = std::span<const bool>{kBothWays}.first(terrain.is_two_way() ? 1 : 2);
  Cutter cutter{cells, list_steps(metric, cells, ways, [](double /*label*/) {})};

  // Larger leaves save memory, but a pair within one takes a search, and that must stay rare.
  const std::size_t leaf_cells = std::clamp<std::size_t>(cells.size() / 128, 64, 512);
  Part all{.end = static_cast<std::uint32_t>(cells.size())};
  Dissection result{.parts = cutter.split(all, false)};
  std::vector<Part>& parts = result.parts;
  for (std::size_t first = 0; first < parts.size();) {
    std::vector<std::vector<Part>> within(parts.size() - first);
    parallel_for(within.size(), batch, [&](int /*worker*/, std::size_t i) {
      Part& part = parts[first + i];
      if (part.end - part.begin > leaf_cells) within[i] = cutter.split(part, true);
    });
    for (const std::vector<Part>& children : within) {
      for (Part child : children) {
        child.parent = static_cast<std::int32_t>(first);
        parts.push_back(child);
      }
      ++first;
    }
  }
  result.cells.reserve(cells.size());
  for (const std::uint32_t node : cutter.order()) result.cells.push_back(cells[node]);
  return result;
}

}  // namespace leewave::detail
