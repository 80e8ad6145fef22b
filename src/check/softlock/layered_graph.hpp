// The zone graph, once for each way in which a few switches can stand.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/zones/best_case.hpp"

namespace leewave::detail {

/// A flag that goes on and off never comes to rest, so it is taken as part of where the player is.
/// A node is a zone and a layer, and a layer has a bit for each such flag. For one agent.
class LayeredGraph {
 public:
  /// How a variable behaves.
  enum class Course : std::uint8_t {
    constant,
    /// It goes from 0 to 1, once.
    rises_once,
    /// It is a bit of the layer.
    layered,
    /// It is part of a yard.
    of_blocks,
    unknown,
  };

  struct Edge {
    std::int32_t from = 0;
    std::int32_t to = 0;
    const ZoneLink* link = nullptr;
  };

  /// It has the edges that may be taken in some play. `game` must outlive this.
  explicit LayeredGraph(const Game& game);

  std::size_t size() const { return from_.nodes(); }
  bool has_layers() const { return bits_ > 0; }
  std::int32_t zone_of(std::int32_t node) const { return node >> bits_; }
  std::int32_t node_of(const GameState& state) const;
  std::span<const Edge> edges_from(std::int32_t node) const { return from_[node]; }
  std::span<const Edge> edges_into(std::int32_t node) const { return into_[node]; }
  Course course(std::int32_t variable) const { return courses_[variable]; }
  /// For a fact about a layered variable.
  Truth truth(std::int32_t node, const Fact& fact) const {
    const std::int32_t value = (node >> bit_of_[fact.index]) & 1;
    return fact.truth_between(value, value);
  }
  /// True if an edge that has been taken once may not be open ever after.
  bool may_close(const Edge& edge) const;

  /// Adds to `found` all that `from` leads to, or that leads to it, through nodes that `may_pass`.
  template <class MayPass>
  void flood(std::int32_t from, Along along, IndexSet& found, MayPass may_pass) const {
    std::vector<std::int32_t> order{from};
    found.insert(from);
    for (std::size_t next = 0; next < order.size(); ++next) {
      for (const Edge& edge : (along == Along::links ? from_ : into_)[order[next]]) {
        const std::int32_t node = along == Along::links ? edge.to : edge.from;
        if (!found.contains(node) && may_pass(node) && found.insert(node)) order.push_back(node);
      }
    }
    game_.budget().spend(4 * order.size());
  }

 private:
  void find_courses(const GameState& start);
  std::int32_t node_after(std::int32_t node, const ZoneLink& link) const;

  const Game& game_;
  Budget::Lease lease_;
  std::vector<Course> courses_;
  std::vector<std::int32_t> bit_of_;  // of each variable
  std::int32_t bits_ = 0;
  Adjacency<Edge> from_;
  Adjacency<Edge> into_;
};

}  // namespace leewave::detail
