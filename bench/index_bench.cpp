// An index beside the searches, on one thread:
//
//     index_bench [--moves 4] [--noise] MAP...
//
// A MAP is a file, or a kind of generated map and its side, such as caves:2048. --noise gives each
// cell a cost from 1 to 9. Pairs are drawn from the largest region. For a map that has a scenario
// beside it, the last two columns are for that scenario's pairs, asked one at a time.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "leewave/io.hpp"
#include "leewave/leewave.hpp"
#include "support/maps.hpp"
#include "timing.hpp"

namespace leewave::bench {
namespace {

constexpr std::array kColumns{"B/cell",    "build ms", "fields",  "open/build", "batch ns",
                              "search ns", "x search", "pair ns", "waypts ns"};
using Figures = std::array<double, kColumns.size()>;

template <class Work>
double least_seconds(Work work) {
  return std::min({seconds_for(work), seconds_for(work), seconds_for(work)});
}

Grid grid_for(const std::string& name, Movement movement, bool has_noise) {
  support::MapDice dice{1};
  const std::size_t colon = name.find(':');
  Grid grid = [&] {
    if (colon == std::string::npos) return io::load(name).level.grid(movement);
    const int side = std::stoi(name.substr(colon + 1));
    support::GridModel model = support::make_map(name.substr(0, colon), {side, side}, dice);
    model.movement = movement;
    return model.build();
  }();
  std::vector<std::uint8_t> costs(has_noise ? grid.shape().size() : 0);
  for (std::uint8_t& cost : costs) cost = 1 + dice.below(9);
  if (has_noise) grid.set_costs(std::span<const std::uint8_t>{costs});
  return grid;
}

/// The cells that the best of a few fields reaches.
std::vector<Cell> largest_region(const Grid& grid, const std::vector<Cell>& open) {
  support::MapDice dice{2};
  std::vector<Cell> largest;
  std::vector<float> distances(grid.shape().size());
  for (int i = 0; i < 8 && 2 * largest.size() < open.size(); ++i) {
    const Cell source = dice.pick(open);
    Searcher{grid}.field({&source, 1}, distances);
    std::vector<Cell> region = open;
    std::erase_if(region,
                  [&](Cell cell) { return std::isinf(distances[grid.shape().index(cell)]); });
    if (region.size() > largest.size()) largest = region;
  }
  return largest;
}

Figures measure(const std::string& name, const Grid& grid) {
  std::vector<Cell> open;
  for (std::size_t i = 0; i < grid.shape().size(); ++i) {
    if (grid.is_open(grid.shape().cell(i))) open.push_back(grid.shape().cell(i));
  }
  const std::vector<Cell> region = largest_region(grid, open);
  support::MapDice dice{3};
  std::vector<Cell> starts(500'000);
  std::vector<Cell> goals(starts.size());
  for (Cell& cell : starts) cell = dice.pick(region);
  for (Cell& cell : goals) cell = dice.pick(region);

  std::optional<Index> index;
  const double build =
      seconds_for([&] { index.emplace(grid, IndexOptions{std::uint64_t{6} << 30, {1}}); });
  const auto file = std::filesystem::temp_directory_path() / "index_bench.lwi";
  io::save_index(*index, file);
  const double opening = least_seconds([&] { io::load_index(file); });
  std::filesystem::remove(file);

  Searcher searcher{grid};
  std::vector<float> field(grid.shape().size());
  const double one_field = least_seconds([&] { searcher.field({starts.data(), 1}, field); });
  std::vector<double> found(starts.size());
  const double batch =
      seconds_for([&] { index->distances(starts, goals, found, {1}); }) / std::ssize(starts);
  constexpr int kSearches = 200;
  const double search = seconds_for([&] {
                          for (int i = 0; i < kSearches; ++i) {
                            if (searcher.distance(starts[i], goals[i]) != found[i])
                              throw Error{name + ": they differ"};
                          }
                        }) /
                        kSearches;

  starts.resize(2000);
  if (std::filesystem::exists(name + ".scen")) {
    starts.clear();
    goals.clear();
    for (const io::ScenarioRow& row : io::load_scenario(name + ".scen", grid.shape())) {
      starts.push_back(row.start);
      goals.push_back(row.goal);
    }
  }
  const auto each_pair = [&](auto ask) {
    return 1e9 / std::ssize(starts) * least_seconds([&] {
             for (std::size_t i = 0; i < starts.size(); ++i) ask(starts[i], goals[i]);
           });
  };
  Path path;
  return {
      static_cast<double>(index->memory()) / std::ssize(open),
      build * 1e3,
      build / one_field,
      opening / build,
      batch * 1e9,
      search * 1e9,
      search / batch,
      each_pair([&](Cell a, Cell b) { found[0] = index->distance(a, b); }),
      each_pair([&](Cell a, Cell b) { index->path(a, b, path, {.form = PathForm::waypoints}); })};
}

void print_row(const std::string& name, const Figures& figures) {
  std::printf("%-24s", name.c_str());
  for (const double figure : figures) std::printf(figure < 10 ? "%11.3f" : "%11.0f", figure);
  std::puts("");
  std::fflush(stdout);
}

void run(const std::vector<std::string>& words) {
  Movement movement{Moves::eight};
  bool has_noise = false;
  std::printf("%-24s", "map");
  for (const char* column : kColumns) std::printf("%11s", column);
  std::puts("");
  Figures logs{};
  int maps = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--moves") {
      movement = {parse_moves(std::stoi(words.at(++i)))};
    } else if (words[i] == "--noise") {
      has_noise = true;
    } else {
      const Figures figures = measure(words[i], grid_for(words[i], movement, has_noise));
      print_row(std::filesystem::path{words[i]}.stem().string(), figures);
      for (std::size_t k = 0; k < logs.size(); ++k) logs[k] += std::log(figures[k]);
      ++maps;
    }
  }
  for (double& sum : logs) sum = std::exp(sum / maps);
  if (maps > 1) print_row("geometric mean", logs);
}

}  // namespace
}  // namespace leewave::bench

int main(int count, char** words) try {
  leewave::bench::run({words + 1, words + count});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
