// Shortest walks through a network.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "route/network/network.hpp"
#include "route/network/work_queue.hpp"

namespace leewave::detail {

/// What a flood does when it comes to a node.
enum class Gate : std::uint8_t { pass, halt, closed };

/// How far a flood goes. With `nearest_halt`, no distance beyond that one is sure to be right.
enum class FloodExtent : std::uint8_t { whole, nearest_halt };

/// Bellman and Ford's queue, which on networks this small and sparse is well ahead of a heap.
/// A run takes time for the nodes that it touches, not for the whole network.
class Flood {
 public:
  explicit Flood(const Network& network)
      : network_{network},
        labels_(network.nodes.size()),
        touched_(network.nodes.size()),
        queue_{network.nodes.size()} {}

  /// Forgets the last run.
  void clear() {
    for (const std::int32_t node : touched()) labels_[node] = {};
    count_ = 0;
  }

  /// Adds a source for the next run, which always passes through it.
  void seed(std::int32_t node, double distance = 0) {
    if (!labels_[node].is_touched) touched_[count_++] = node;
    labels_[node] = {.distance = distance, .is_touched = true};
    queue_.push(node);
  }

  /// `gate_of(node)` is asked once for each node that is touched, and `may_take(edge)` for guarded
  /// edges. Returns the work done.
  template <class GateOf, class MayTake>
  std::size_t run(GateOf gate_of, MayTake may_take, FloodExtent extent = FloodExtent::whole) {
    std::size_t count = count_;
    std::size_t work = 0;
    double horizon = kInfinity;
    while (!queue_.empty()) {
      const std::int32_t from = queue_.pop();
      const double here = labels_[from].distance;
      if (here >= horizon) continue;
      const std::span<const Edge> edges = network_.edges_from(from);
      work += edges.size() + 1;
      for (const Edge& edge : edges) {
        Label& label = labels_[edge.to];
        const double distance = here + edge.cost;
        if (distance >= label.distance || (edge.is_guarded() && !may_take(edge))) continue;
        if (!label.is_touched) {
          label.is_touched = true;
          label.gate = gate_of(edge.to);
          touched_[count++] = edge.to;
        }
        label.distance = distance;
        label.edge = network_.index_of(edge);
        if (label.gate == Gate::pass) {
          if (network_.nodes[edge.to].relays) queue_.push(edge.to);
        } else if (extent == FloodExtent::nearest_halt && label.gate == Gate::halt &&
                   distance < horizon) {
          horizon = distance;
        }
      }
    }
    count_ = count;
    return work;
  }

  /// The nodes that the last run came to, closed ones included, in a fixed order.
  std::span<const std::int32_t> touched() const { return {touched_.data(), count_}; }
  /// Infinity if the node was not touched.
  double distance(std::int32_t node) const { return labels_[node].distance; }
  Gate gate(std::int32_t node) const { return labels_[node].gate; }
  /// The last edge of the walk to a touched node; kNone for a source.
  std::int32_t edge_into(std::int32_t node) const { return labels_[node].edge; }

 private:
  struct Label {
    double distance = kInfinity;
    std::int32_t edge = kNone;
    Gate gate = Gate::pass;
    bool is_touched = false;
  };

  const Network& network_;
  std::vector<Label> labels_;
  std::vector<std::int32_t> touched_;
  std::size_t count_ = 0;
  WorkQueue queue_;
};

}  // namespace leewave::detail
