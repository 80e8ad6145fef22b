#include "level/graph/adjacency.hpp"

namespace leewave::detail {

std::vector<std::int32_t> strong_components(const Adjacency<std::int32_t>& graph) {
  constexpr std::int32_t kUnset = -1;
  std::vector<std::int32_t> component(graph.nodes(), kUnset);
  std::vector<std::int32_t> place(graph.nodes(), kUnset);  // in `open`
  std::vector<std::int32_t> open;                          // visited, and in no component yet
  std::vector<std::int32_t> bounds;                        // where each part of `open` begins
  std::vector<std::pair<std::int32_t, std::size_t>> path;  // a node, and its next edge
  std::int32_t count = 0;
  const auto visit = [&](std::int32_t node) {
    place[node] = static_cast<std::int32_t>(open.size());
    bounds.push_back(place[node]);
    open.push_back(node);
    path.emplace_back(node, 0);
  };
  const auto leave = [&](std::int32_t node) {
    path.pop_back();
    if (bounds.back() != place[node]) return;
    bounds.pop_back();
    for (; std::ssize(open) > place[node]; open.pop_back()) component[open.back()] = count;
    ++count;
  };
  const auto follow = [&](std::int32_t to) {
    if (place[to] == kUnset) visit(to);
    while (component[to] == kUnset && bounds.back() > place[to]) bounds.pop_back();
  };

  for (std::int32_t root = 0; root < std::ssize(place); ++root) {
    if (place[root] == kUnset) visit(root);
    while (!path.empty()) {
      auto& [node, next] = path.back();
      if (next == graph[node].size()) {
        leave(node);
      } else {
        follow(graph[node][next++]);
      }
    }
  }
  return component;
}

}  // namespace leewave::detail
