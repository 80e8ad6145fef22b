#include "route/network/level_network.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace leewave::detail {
namespace {

/// Past this many nodes, an edge for each pair of them is too many.
constexpr std::size_t kMostRoomNodes = 2500;
/// What the graph, its copies and the tables of the search take for each such edge, at the most.
constexpr std::size_t kBytesForEachPair = 5 * sizeof(Edge);

std::size_t count_items(const Level& level) {
  return level.starts().size() + level.keys().size() + level.doors().size() + level.exits().size();
}

/// Returns false if it left out some keys.
bool add_item_nodes(LevelNetwork& graph) {
  const Level& level = graph.rules->level();
  Network& network = graph.network;
  const std::size_t items = count_items(level);
  network.nodes.reserve(2 * items);
  graph.cells.reserve(2 * items);
  network.keys.reserve(level.keys().size());
  network.doors.assign(graph.rules->locks().begin(), graph.rules->locks().end());

  for (const Cell start : level.starts()) network.starts.push_back(graph.add_node(start));

  for_each_useful_key(level, network.goal, [&](const Key& key) {
    network.keys.push_back({graph.add_node(key.cell), key.name});
  });

  for (std::int32_t door = 0; door < std::ssize(level.doors()); ++door) {
    for (const Cell cell : level.doors()[door].cells)
      network.nodes[graph.add_node(cell)].door = door;
  }

  if (needs_exit(network.goal)) {
    for (const Cell exit : level.exits()) network.nodes[graph.add_node(exit)].finish = 0;
  }
  return network.keys.size() == level.keys().size();
}

/// How many of the cells are open in both `a` and `b`, which are equally long.
std::int64_t count_open_pairs(std::span<const Kind> a, std::span<const Kind> b) {
  // Sums of bytes let the compiler count a whole vector of cells at a time.
  constexpr std::size_t kRun = 240;
  std::int64_t pairs = 0;
  for (std::size_t begin = 0; begin < a.size(); begin += kRun) {
    const std::size_t end = std::min(a.size(), begin + kRun);
    std::uint8_t run = 0;
    for (std::size_t at = begin; at < end; ++at) {
      run += static_cast<std::uint8_t>(a[at] != Kind::wall) &
             static_cast<std::uint8_t>(b[at] != Kind::wall);
    }
    pairs += run;
  }
  return pairs;
}

/// Of those that part two open cells.
std::int64_t count_thin_walls(const Level& level) {
  const Shape shape = level.shape();
  const auto is_open = [&](Cell cell) {
    return shape.contains(cell) && level.kind(cell) != Kind::wall;
  };
  std::int64_t count = 0;
  for (std::size_t at = 0; at < shape.size(); ++at) {
    const Cell cell = shape.cell(at);
    for (const Direction way : {Direction::down, Direction::right}) {
      if ((level.thin_walls(cell) & side(way)) != 0 && is_open(cell) && is_open(cell + offset(way)))
        ++count;
    }
  }
  return count;
}

/// A graph has as many loops as it has edges beyond a tree's. This estimate is quick, as it takes
/// the level for one region whose rows wrap around.
std::int64_t estimate_loops(const Level& level) {
  const std::span<const Kind> kinds = level.kinds();
  const auto neighbours = [&](std::size_t apart) {
    return count_open_pairs(kinds.first(kinds.size() - apart), kinds.subspan(apart));
  };
  // A maze of thin walls needs no rim of walls, and without one each row would count as a loop.
  const std::int64_t thin_walls =
      level.has_thin_walls() ? count_thin_walls(level) + level.shape().rows : 0;
  return neighbours(1) + neighbours(level.shape().cols) - neighbours(0) - thin_walls +
         static_cast<std::int64_t>(level.portals().size());
}

Survey choose_survey(const LevelNetwork& graph, const Budget& budget) {
  if (can_survey_waves(graph)) return Survey::waves;
  const std::int32_t items = graph.network.size();
  const std::size_t sources =
      items - (needs_exit(graph.network.goal) ? graph.rules->level().exits().size() : 0);
  const std::uint64_t pairs = std::uint64_t{sources} * sources;
  const bool has_fewer_steps = graph.rules->level().shape().size() < pairs / 4;
  if (sources > kMostRoomNodes || (has_fewer_steps && pairs * kBytesForEachPair > budget.room())) {
    return Survey::corridors;
  }
  return is_maze(*graph.rules) ? Survey::corridors : Survey::rooms;
}

}  // namespace

// Each loop leaves two junctions that no reduction removes, and a cut corner is a loop too.
bool is_maze(const Rules& rules) {
  const Level& level = rules.level();
  return rules.movement().corners == Corners::never &&
         std::cmp_less_equal(estimate_loops(level), count_items(level) + 8);
}

std::int32_t LevelNetwork::add_node(Cell cell) {
  cells.push_back(cell);
  network.nodes.push_back(
      {.finish = needs_exit(network.goal) ? kInfinity : 0, .entry = rules->level().cost(cell)});
  return network.size() - 1;
}

void LevelNetwork::append_steps(const Edge& edge, std::int32_t agent,
                                std::vector<Step>& steps) const {
  if (edge.walk == kNone) {
    steps.push_back({agent, cells[edge.to]});
  } else {
    walks->append(edge, agent, steps);
  }
}

LevelNetwork make_level_network(const Rules& rules, Budget& budget, std::optional<Survey> wish) {
  const Level& level = rules.level();
  LevelNetwork graph{.rules = &rules};
  Network& network = graph.network;
  network.goal = rules.goal();
  network.properties = rules.properties();
  network.names = static_cast<std::int32_t>(level.key_names().size());
  network.whole_costs = level.has_integer_costs() && rules.movement().has_whole_lengths();
  const bool has_every_key = add_item_nodes(graph);

  const Survey survey = wish ? *wish : choose_survey(graph, budget);
  // The rooms' grid takes a closed door for a wall, also beside a step out of another door.
  const bool may_squeeze_past_door =
      rules.movement().corners == Corners::squeeze && !level.doors().empty();
  if (survey == Survey::waves && can_survey_waves(graph)) {
    survey_waves(graph);
  } else if (survey == Survey::rooms && !may_squeeze_past_door) {
    survey_rooms(graph, {rules, budget}, budget);
  } else {
    survey_corridors(graph, {rules, budget}, budget);
    graph.stops_at_items = has_every_key;
  }
  network.symmetric = network.is_two_way() && !level.has_costs();
  // Sorting the edges takes a copy of them, and so do the reductions.
  budget.fits(2 * bytes_of(network.edges));
  budget.spend(network.edges.size());
  network.index_edges();
  network.note_whole_costs();
  budget.hold(2 * bytes_of(network.edges));
  return graph;
}

}  // namespace leewave::detail
