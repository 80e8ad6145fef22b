// Writes the inputs that every interface is timed on into a folder, and lists them in inputs.json.
//
// A map is NAME.txt, with # and . for its cells, and NAME.digits, with a cost from 1 to 9 for each
// open cell and 0 for each wall. A level is NAME.json, in the JSON form.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "leewave/io.hpp"
#include "leewave/leewave.hpp"
#include "support/data.hpp"
#include "support/dungeons.hpp"
#include "support/key_levels.hpp"
#include "support/maps.hpp"

namespace leewave::bench {
namespace {

struct SizeClass {
  std::string_view name;
  std::size_t pairs;
  /// How many of the pairs' starts are also the sources of fields.
  std::size_t sources;
};

constexpr SizeClass kTiny{"tiny", 64, 64};
constexpr SizeClass kUsual{"usual", 64, 4};
constexpr SizeClass kLarge{"large", 16, 2};
constexpr SizeClass kReal{"real", 100, 2};

std::vector<Cell> largest_region(const Grid& grid) {
  const Regions regions{grid};
  std::vector<std::vector<Cell>> cells(regions.count() + 1);
  for (std::size_t i = 0; i < grid.shape().size(); ++i) {
    const Cell cell = grid.shape().cell(i);
    if (grid.is_open(cell)) cells[regions.label(cell)].push_back(cell);
  }
  return *std::ranges::max_element(cells, {}, &std::vector<Cell>::size);
}

class InputFolder {
 public:
  explicit InputFolder(std::filesystem::path folder) : folder_{std::move(folder)} {
    std::filesystem::create_directories(folder_);
  }

  /// "archipelago" is the negative of "islands": a few open patches in solid wall.
  void add_made(const SizeClass& size, std::string_view kind, Shape shape) {
    support::MapDice dice{7};
    const bool negative = kind == "archipelago";
    const auto mask = support::make_map(negative ? "islands" : kind, shape, dice).open;
    add_map(size, fmt::format("{}-{}x{}", kind, shape.rows, shape.cols),
            Grid::from_mask(shape, mask, {}, negative ? Mask::walls : Mask::passable));
  }

  void add_map(const SizeClass& size, const std::string& name, const Grid& grid) {
    support::MapDice dice{1};
    write_cells(name + ".txt", grid, [](bool open) { return open ? '.' : '#'; });
    write_cells(name + ".digits", grid,
                [&](bool open) { return open ? '1' + dice.below(9) : '0'; });

    nlohmann::json entry{{"name", name}, {"size", size.name}, {"sources", size.sources}};
    const auto list = [&](const char* field, Cell cell) {
      entry[field].push_back({cell.row, cell.col});
    };
    const std::vector<Cell> region = largest_region(grid);
    Searcher searcher{grid};
    for (std::size_t pair = 0; pair < size.pairs; ++pair) {
      const Cell start = region[dice.below(region.size())];
      list("starts", start);
      list("goals", region[dice.below(region.size())]);
      list("nearby", dice.pick(searcher.range({&start, 1}, {.limit = 10})).cell);
    }
    index_["maps"].push_back(entry);
  }

  /// `plain` names the plain search that can take the level, if one can: "solve" or "check".
  void add_level(const SizeClass& size, std::string_view kind, const Level& level,
                 std::string_view plain) {
    const std::string name = fmt::format("{}-{}x{}", kind, level.shape().rows, level.shape().cols);
    std::ofstream{folder_ / (name + ".json")} << io::to_json(level);
    index_["levels"].push_back({{"name", name}, {"size", size.name}, {"plain", plain}});
  }

  void write_index() const { std::ofstream{folder_ / "inputs.json"} << index_; }

 private:
  template <class Symbol>
  void write_cells(const std::string& file, const Grid& grid, Symbol symbol) const {
    std::string text;
    for (std::size_t i = 0; i < grid.shape().size(); ++i) {
      const Cell cell = grid.shape().cell(i);
      text += static_cast<char>(symbol(grid.is_open(cell)));
      if (cell.col + 1 == grid.shape().cols) text += '\n';
    }
    std::ofstream{folder_ / file} << text;
  }

  std::filesystem::path folder_;
  nlohmann::json index_;
};

void add_made_maps(InputFolder& inputs) {
  for (const auto* kind : {"clutter", "maze"}) inputs.add_made(kTiny, kind, {12, 12});
  inputs.add_made(kTiny, "small-rooms", {50, 80});
  for (const auto* kind : {"caves", "spiral", "islands", "archipelago"}) {
    inputs.add_made(kUsual, kind, {256, 256});
    inputs.add_made(kLarge, kind, {640, 1024});
  }
  for (const auto* kind : {"maze", "small-rooms"}) inputs.add_made(kUsual, kind, {251, 261});
  inputs.add_made(kUsual, "clutter", {8, 8192});
  inputs.add_made(kUsual, "clutter", {8192, 8});
  inputs.add_made(kLarge, "clutter", {16, 40960});
}

void add_real_maps(InputFolder& inputs) {
  const auto folder = support::data_path("maps");
  if (!folder) return;
  for (const auto& file :
       std::set<std::filesystem::path>{std::filesystem::directory_iterator{*folder}, {}}) {
    if (file.extension() != ".map") continue;
    inputs.add_map(kReal, file.stem().string(), io::load(file).level.grid());
  }
}

void add_levels(InputFolder& inputs) {
  const auto puzzle = [](int side, int keys) {
    return Level::parse(support::cluttered_puzzle(1, side, keys, 20));
  };
  inputs.add_level(kTiny, "puzzle", puzzle(9, 2), "solve");
  inputs.add_level(kUsual, "puzzle", puzzle(30, 6), "solve");
  inputs.add_level(kLarge, "puzzle", puzzle(95, 6), "solve");
  inputs.add_level(kUsual, "vault", Level::parse(support::vault(1)), "");
  inputs.add_level(kLarge, "vault", Level::parse(support::vault(1, {.side = 257})), "");
  inputs.add_level(kTiny, "dungeon", support::dungeon(1, {12, 4, 2, 2}), "check");
  inputs.add_level(kUsual, "dungeon", support::dungeon(1, {64, 16, 4, 4}), "check");
  inputs.add_level(kLarge, "dungeon", support::dungeon(1, {200, 40, 4, 4}), "check");
}

}  // namespace
}  // namespace leewave::bench

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: write_inputs FOLDER\n";
    return 2;
  }
  leewave::bench::InputFolder inputs{argv[1]};
  leewave::bench::add_made_maps(inputs);
  leewave::bench::add_real_maps(inputs);
  leewave::bench::add_levels(inputs);
  inputs.write_index();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
