#include "route/bounds/checkpoint_distances.hpp"

#include <algorithm>
#include <numeric>

#include "route/network/flood.hpp"

namespace leewave::detail {
namespace {

constexpr std::size_t kMostTableEntries = std::size_t{1} << 23;

}  // namespace

bool CheckpointDistances::suits(const Puzzle& puzzle, const Budget& budget) {
  const std::uint64_t entries =
      std::uint64_t{puzzle.required().size()} * puzzle.network().nodes.size();
  // The spanning bound and the local search each keep a table of their own, which is no larger.
  return entries <= kMostTableEntries && 4 * entries * sizeof(double) <= budget.room();
}

CheckpointDistances::CheckpointDistances(const Puzzle& puzzle, Budget& budget)
    : checkpoints_{puzzle.required().size()},
      table_(checkpoints_ * puzzle.network().size(), kInfinity),
      to_finish_(puzzle.network().size()) {
  budget.hold(3 * bytes_of(table_));
  const Network& network = puzzle.network();
  const Network reverse = network.symmetric ? Network{} : network.reversed();
  Flood flood{network.symmetric ? network : reverse};
  const auto any_edge = [](const Edge&) { return true; };

  for (std::size_t checkpoint = 0; checkpoint < checkpoints_; ++checkpoint) {
    const std::int32_t target = puzzle.required()[checkpoint];
    flood.clear();
    flood.seed(target);
    const auto gate_of = [&](std::int32_t node) {
      return puzzle.precedes(target, node) ? Gate::closed : Gate::pass;
    };
    if (budget.spent(flood.run(gate_of, any_edge))) return;
    for (const std::int32_t node : flood.touched()) {
      if (flood.gate(node) == Gate::pass)
        table_[(node * checkpoints_) + checkpoint] = flood.distance(node);
    }
  }

  if (std::ranges::all_of(network.nodes, [](const Node& node) { return node.finish == 0; })) return;
  flood.clear();
  for (std::int32_t node = 0; node < network.size(); ++node) {
    if (network.nodes[node].finish < kInfinity) flood.seed(node, network.nodes[node].finish);
  }
  budget.spent(flood.run([](std::int32_t) { return Gate::pass; }, any_edge));
  for (std::int32_t node = 0; node < network.size(); ++node)
    to_finish_[node] = flood.distance(node);
}

double least_travel(const Puzzle& puzzle, Budget& budget) {
  Flood flood{puzzle.network()};
  std::vector<double> gaps;
  for (const std::int32_t checkpoint : puzzle.required()) {
    flood.clear();
    flood.seed(checkpoint);
    const auto gate_of = [&](std::int32_t node) {
      return puzzle.is_required(node) ? Gate::halt : Gate::pass;
    };
    if (budget.spent(
            flood.run(gate_of, [](const Edge&) { return true; }, FloodExtent::nearest_halt)))
      break;
    double& gap = gaps.emplace_back(kInfinity);
    for (const std::int32_t node : flood.touched()) {
      if (flood.gate(node) == Gate::halt) gap = std::min(gap, flood.distance(node));
    }
  }
  std::ranges::sort(gaps);
  gaps.resize(gaps.size() - std::min<std::size_t>(gaps.size(), puzzle.agents()));
  return std::accumulate(gaps.begin(), gaps.end(), 0.0);
}

}  // namespace leewave::detail
