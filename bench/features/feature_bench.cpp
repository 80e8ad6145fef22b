// Times the features through C++. bench/run gives it a plan, as bench/README.md describes.
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "../dungeon_search.hpp"
#include "../state_search.hpp"
#include "contest.hpp"
#include "leewave/io.hpp"
#include "leewave/leewave.hpp"
#include "plain_map.hpp"

namespace leewave::bench {
namespace {

constexpr double kRangeLimit = 8;
constexpr std::size_t kWaypoints = 8;
const BatchOptions kOneThread{.threads = 1};

/// Also the plain way to load a map.
std::vector<std::string> read_lines(const std::string& file) {
  std::ifstream stream{file};
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

struct MapInput {
  explicit MapInput(const nlohmann::json& entry) : file{entry["file"]}, sources{entry["sources"]} {
    const std::vector<std::string> lines = read_lines(file + ".digits");
    shape = Shape::checked(std::ssize(lines), std::ssize(lines.front()));
    for (const std::string& line : lines) {
      for (const char digit : line) {
        costs.push_back(digit - '0');
        open.push_back(digit == '0' ? 0 : 1);
      }
    }
    for (const auto& cell : entry["starts"]) starts.push_back({cell[0], cell[1]});
    for (const auto& cell : entry["goals"]) goals.push_back({cell[0], cell[1]});
    for (const auto& cell : entry["nearby"]) nearby.push_back({cell[0], cell[1]});
  }

  Grid grid(Moves moves = Moves::four) const { return Grid::from_mask(shape, open, {moves}); }
  Grid weighted_grid() const {
    Grid weighted = grid();
    weighted.set_costs(costs);
    return weighted;
  }

  std::string file;
  std::size_t sources;
  Shape shape;
  std::vector<std::uint8_t> open;
  std::vector<std::uint8_t> costs;
  std::vector<Cell> starts;
  std::vector<Cell> goals;
  std::vector<Cell> nearby;
};

constexpr auto kSumReached = [](const auto& field) {
  double sum = 0;
  for (const auto distance : field) sum += distance < kUnreachable ? distance : 0;
  return sum;
};

double count_open(const Grid& grid) {
  std::vector<std::uint8_t> mask(grid.shape().size());
  grid.copy_mask(mask);
  return kSumReached(mask);
}

/// Fields, distances and paths, under the rules that `rules` names.
template <class Distance>
void time_searches(const Judge& judge, const MapInput& map, const std::string& rules,
                   const Grid& grid) {
  Searcher searcher{grid};
  PlainMap plain{map.shape, grid.has_costs() ? map.costs : map.open, grid.movement().directions()};
  const bool equal_steps = rules == "4";
  std::vector<Distance> out(map.shape.size());
  const auto our_field = [&](std::size_t i) {
    searcher.field({&map.starts[i], 1}, out);
    return std::span{out};
  };
  const auto plain_field = [&](std::size_t i) { return plain.field(map.starts[i], equal_steps); };
  judge.time(
      "field" + rules,
      {map.sources, each(our_field, kSumReached), {{"plain", each(plain_field, kSumReached)}}});

  const auto time_pairs = [&](const std::string& feature, const std::vector<Cell>& goals,
                              bool with_cells) {
    const auto ours = [&](std::size_t i) {
      return with_cells ? searcher.path(map.starts[i], goals[i]).cost
                        : searcher.distance(map.starts[i], goals[i]);
    };
    const auto rival = [&](bool by_queue) {
      return each([&, by_queue](std::size_t i) {
        const auto field = by_queue ? plain.queue_search(map.starts[i], goals[i])
                                    : plain.heap_search(map.starts[i], goals[i]);
        if (with_cells) benchmark::DoNotOptimize(plain.path_to(goals[i]));
        return field[map.shape.index(goals[i])];
      });
    };
    Contest contest{goals.size(), each(ours), {{"plain A*", rival(false)}}};
    if (equal_steps) contest.rivals["plain queue"] = rival(true);
    judge.time(feature + rules, contest);
  };
  time_pairs("distance", map.goals, false);
  time_pairs("path", map.goals, true);
  time_pairs("short-path", map.nearby, true);
}

void time_batches(const Judge& judge, const MapInput& map) {
  const Grid grid = map.grid();
  PlainMap plain{map.shape, map.open, 4};
  const std::span starts{map.starts};
  const std::size_t cells = map.shape.size();
  std::vector<std::int32_t> out(std::max(map.sources * cells, starts.size()));
  // `fill(count, out)` writes `size` distances for each query.
  const auto batch = [&](std::size_t size, auto fill) {
    return [&out, size, fill](std::size_t count, Answers* answers) {
      fill(count, std::span{out}.first(count * size));
      for (std::size_t i = 0; answers != nullptr && i < count; ++i) {
        answers->push_back(kSumReached(std::span{out}.subspan(i * size, size)));
      }
    };
  };
  const auto pairs = batch(1, [&](std::size_t count, Distances into) {
    distances(grid, starts.first(count), std::span{map.goals}.first(count), into, kOneThread);
  });
  const auto plain_pair = each([&](std::size_t i) {
    return plain.queue_search(starts[i], map.goals[i])[map.shape.index(map.goals[i])];
  });
  judge.time("pairs", {starts.size(), pairs, {{"plain", plain_pair}}});

  const auto flood = each([&](std::size_t i) { return plain.field(starts[i]); }, kSumReached);
  const auto many_fields = batch(cells, [&](std::size_t count, Distances into) {
    fields(grid, starts.first(count), into, {}, kOneThread);
  });
  judge.time("fields", {map.sources, many_fields, {{"plain", flood}}});

  std::vector<std::uint8_t> masks(map.sources * cells);
  for (std::size_t i = 0; i < masks.size(); ++i) masks[i] = map.open[i % cells];
  const auto stack = batch(cells, [&](std::size_t count, Distances into) {
    const MapStack maps{map.shape, std::span{masks}.first(count * cells)};
    fields(maps, starts.first(count), into, {}, kOneThread);
  });
  judge.time("stack", {map.sources, stack, {{"plain", flood}}});

  const auto flow = each([&](std::size_t i) { return flow_field(grid, starts.subspan(i, 1)); },
                         [](const FlowField& found) { return kSumReached(found.distances); });
  judge.time("flow", {map.sources, flow, {{"plain", flood}}});
}

void time_other_queries(const Judge& judge, const MapInput& map) {
  Grid grid = map.grid();
  Searcher searcher{grid};
  PlainMap plain{map.shape, map.open, 4};
  const auto time = [&](const std::string& feature, std::size_t count, auto ours, auto rival) {
    judge.time(feature, {count, each(ours), {{"plain", each(rival)}}});
  };
  const auto plain_path = [&](Cell start, Cell goal) {
    plain.queue_search(start, goal);
    return plain.path_to(goal).size() - 1;
  };
  time(
      "first-path", map.starts.size(),
      [&](std::size_t i) { return shortest_path(map.grid(), map.starts[i], map.goals[i]).cost; },
      [&](std::size_t i) { return plain_path(map.starts[i], map.goals[i]); });
  time(
      "edit", map.starts.size(),
      [&](std::size_t i) {
        for (const bool open : {false, true}) grid.set_open(map.goals[i], open);
        return searcher.path(map.starts[i], map.nearby[i]).cost;
      },
      [&](std::size_t i) {
        for (const int cost : {0, 1}) plain.set_cost(map.goals[i], cost);
        return plain_path(map.starts[i], map.nearby[i]);
      });
  time(
      "range", map.starts.size(),
      [&](std::size_t i) {
        return searcher.range({&map.starts[i], 1}, {.limit = kRangeLimit}).size();
      },
      [&](std::size_t i) {
        plain.queue_search(map.starts[i], {}, kRangeLimit);
        return plain.cells_reached();
      });
  std::vector<std::int32_t> labels(map.shape.size());
  time(
      "regions", 1,
      [&](std::size_t) {
        const Regions regions{grid};
        regions.copy_labels(labels);
        return regions.count();
      },
      [&](std::size_t) { return plain.count_regions(); });
  const auto waypoints = std::span{map.goals}.first(kWaypoints);
  time(
      "tour", 1, [&](std::size_t) { return tour(grid, map.starts[0], waypoints).cost; },
      [&](std::size_t) { return plain.tour_cost(map.starts[0], waypoints); });
}

void time_input_and_output(const Judge& judge, const MapInput& map) {
  judge.time("build", {1, each([&](std::size_t) { return map.grid(); }, count_open)});
  const auto plain_load = [&](std::size_t) {
    std::vector<std::uint8_t> open;
    for (const std::string& line : read_lines(map.file + ".txt")) {
      for (const char symbol : line) open.push_back(symbol == '#' ? 0 : 1);
    }
    return open;
  };
  const auto load = [&](std::size_t) { return io::load(map.file + ".txt").level.grid(); };
  judge.time("load", {1, each(load, count_open), {{"plain", each(plain_load, kSumReached)}}});

  const Grid grid = map.grid();
  std::vector<std::int32_t> out(map.shape.size());
  field(grid, std::span{map.starts}.first(1), out);
  const io::Table table{map.shape, out};
  judge.time("png", {1, [&](std::size_t, Answers*) { io::Picture{grid}.add_field(table).png(); }});
  judge.time("svg", {1, [&](std::size_t, Answers*) { io::Picture{grid}.add_field(table).svg(); }});
}

void time_map(const Judge& judge, const MapInput& map) {
  time_searches<std::int32_t>(judge, map, "4", map.grid());
  time_searches<double>(judge, map, "8", map.grid(Moves::eight));
  time_searches<std::int32_t>(judge, map, "-costs", map.weighted_grid());
  time_batches(judge, map);
  time_other_queries(judge, map);
  time_input_and_output(judge, map);
}

/// The rivals here are the tuned searches of solve_bench and check_bench.
void time_level(const Judge& judge, const nlohmann::json& entry) {
  const Level level = io::load(entry["file"].get<std::string>() + ".json").level;
  const std::vector<std::string> rows = level.rows();
  judge.time("parse", {1, each([&](std::size_t) { return Level::from_rows(rows).keys().size(); })});

  Contest solving{1, each([&](std::size_t) { return solve(level).cost; })};
  Contest checking{1, each([&](std::size_t) { return check(level).softlock.has_value(); })};
  if (entry["plain"] == "solve") {
    std::string text;
    for (const std::string& row : rows) text += row + '\n';
    solving.rivals["tuned"] = each([padded = PaddedLevel{text}, search = StateSearch{}](
                                       std::size_t) mutable { return search.cost(padded); });
  }
  if (entry["plain"] == "check") {
    checking.rivals["tuned"] =
        each([&](std::size_t) { return DungeonSearch{level}.run(false).softlock; });
  }
  judge.time("solve", solving);
  judge.time("check", checking);
}

void follow_plan(const nlohmann::json& plan) {
  for (const auto& map : plan["maps"]) time_map({map["name"], map["features"]}, MapInput{map});
  for (const auto& level : plan["levels"]) time_level({level["name"], level["features"]}, level);
}

}  // namespace
}  // namespace leewave::bench

int main() try {
  leewave::bench::follow_plan(nlohmann::json::parse(std::cin));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
