#include <algorithm>
#include <numbers>

#include "search/trials.hpp"

namespace leewave::trials {
namespace {

using support::GridModel;
using support::MapDice;

struct FieldQuery {
  FieldQuery(const GridModel& model, MapDice& dice)
      : sources{some_open_cells(model, dice.pick(std::array{1, 1, 2, 5, 300}), dice)} {
    if (dice.percent(40)) {
      const double unit = dice.pick(std::array{1.0, 1.0, 40.0, 1.2});
      const int lowest = dice.pick(std::array{0, -30});
      for (std::size_t i = 0; i < sources.size(); ++i)
        values.push_back(unit * (lowest + dice.below(60)));
    }
    options = {.start_values = values, .to_sources = dice.percent(50)};
    if (dice.percent(30)) options.limit = dice.below(70) + 0.0301;
    expected = model.field(sources, values, options.to_sources);
    is_whole = model.is_whole() &&
               std::ranges::all_of(values, [](double v) { return v == std::floor(v); });
    // Exactly at some cell's distance, or just short of it.
    if (is_whole && dice.percent(30)) options.limit = dice.pick(expected) - dice.below(2);
    std::ranges::replace_if(expected, [&](double d) { return d > options.limit; }, kInfinity);
  }

  std::vector<Cell> sources;
  std::vector<double> values;
  FieldOptions options;
  std::vector<double> expected;
  bool is_whole;
};

template <class Distance>
void expect_field(const Grid& grid, const FieldQuery& query) {
  std::vector<Distance> out(grid.shape().size(), 7);
  const bool fits = std::ranges::all_of(query.expected, [](double distance) {
    return distance == kInfinity ||
           (distance >= std::numeric_limits<Distance>::lowest() &&
            distance < static_cast<double>(std::numeric_limits<Distance>::max()));
  });
  const auto run = [&] { field(grid, query.sources, out, query.options); };
  if (std::is_integral_v<Distance> && !query.is_whole) {
    EXPECT_TRUE(mentions(error_of(run), "fractional"));
  } else if (!fits) {
    EXPECT_THROW(run(), Overflow);
  } else {
    run();
    EXPECT_TRUE(
        matches<Distance>(out, query.expected, query.is_whole && !std::is_same_v<Distance, float>));
  }
}

void expect_fields_in_every_type(const GridModel& model, MapDice& dice) {
  const FieldQuery query{model, dice};
  on_every_instruction_set([&] {
    const Grid grid = model.build();
    expect_field<std::int32_t>(grid, query);
    expect_field<std::uint16_t>(grid, query);
    expect_field<std::int64_t>(grid, query);
    expect_field<float>(grid, query);
    expect_field<double>(grid, query);
  });
}

void expect_plain_field(const GridModel& model, std::span<const Cell> sources) {
  const std::vector<double> expected = model.field(sources);
  on_every_instruction_set([&] {
    std::vector<std::int32_t> out(model.shape.size(), 7);
    field(model.build(), sources, out);
    EXPECT_TRUE(matches<std::int32_t>(out, expected, true));
  });
}

void expect_range(const GridModel& model, std::span<const Cell> sources,
                  const FieldOptions& options, std::span<const double> expected, bool whole) {
  const Grid grid = model.build();
  const std::vector<Reached> range = Searcher{grid}.range(sources, options);
  EXPECT_TRUE(std::ranges::is_sorted(range, {}, &Reached::cell));
  std::vector<double> listed(model.shape.size(), kInfinity);
  for (const auto [cell, distance] : range) listed[model.shape.index(cell)] = distance;
  EXPECT_TRUE(matches<double>(listed, expected, whole));
}

TEST(Field, EqualsTheOracleOnPlainGrids) {
  on_random_maps(600, false, expect_fields_in_every_type);
}

TEST(Field, EqualsTheOracleUnderAnyMixOfRules) {
  on_random_maps(400, true, expect_fields_in_every_type);
}

TEST(Field, EqualsTheOracleOnMazesWithCostsOrEightMoves) {
  for (int seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MapDice dice(seed);
    const std::string_view kind = dice.pick(std::array{"maze", "loops", "spiral"});
    GridModel model = support::make_map(kind, {40 + dice.below(60), 40 + dice.below(60)}, dice);
    if (seed % 2 == 0) model.movement.moves = Moves::eight;
    while (seed % 2 == 1 && model.costs.size() < model.shape.size())
      model.costs.push_back(1 + dice.below(seed % 4 == 1 ? 9 : 255));
    expect_fields_in_every_type(model, dice);
  }
}

TEST(Field, EqualsTheOracleOnLargerMaps) {
  MapDice dice{1};
  for (const auto kind : support::kMapKinds) {
    SCOPED_TRACE(kind);
    const GridModel model = support::make_map(kind, {200, 290}, dice);
    expect_plain_field(model, some_open_cells(model, 1, dice));
  }
}

TEST(Field, EqualsTheOracleFromSourcesOfOneColour) {
  on_random_maps(260, false, [](const GridModel& model, MapDice& dice) {
    std::vector<Cell> sources = some_open_cells(model, dice.pick(std::array{1, 4, 40}), dice);
    const auto colour = [](Cell cell) { return (cell.row + cell.col) % 2; };
    std::erase_if(sources,
                  [&, first = sources[0]](Cell cell) { return colour(cell) != colour(first); });
    expect_plain_field(model, sources);
  });
}

TEST(Field, EqualsTheOracleWhereTheWaveLingersInATile) {
  MapDice dice{3};
  GridModel model = support::make_map("clutter", {100, 130}, dice);
  const GridModel coil = support::make_map("serpentine", {40, 40}, dice);
  for (std::size_t i = 0; i < coil.shape.size(); ++i) {
    model.open[model.shape.index(coil.shape.cell(i) + Cell{28, 28})] = coil.open[i];
  }
  for (int i = 26; i < 70; ++i) {
    for (const Cell cell : {Cell{27, i}, Cell{68, i}, Cell{i, 27}, Cell{i, 68}}) {
      model.open[model.shape.index(cell)] = cell == Cell{27, 30} ? 1 : 0;
    }
  }
  for (const Cell source : some_open_cells(model, 12, dice))
    expect_plain_field(model, {&source, 1});
}

TEST(Range, ListsTheFewCellsOfAShortRange) {
  for (const bool with_rules : {false, true}) {
    on_random_maps(260, with_rules, [](const GridModel& model, MapDice& dice) {
      const std::vector<Cell> source = some_open_cells(model, 1, dice);
      const FieldOptions options{.limit = dice.below(18) + 0.0301, .to_sources = dice.percent(50)};
      std::vector<double> expected = model.field(source, {}, options.to_sources);
      std::ranges::replace_if(expected, [&](double d) { return d > options.limit; }, kInfinity);
      on_every_instruction_set(
          [&] { expect_range(model, source, options, expected, model.is_whole()); });
    });
  }
}

TEST(Range, ListsTheCellsWithinTheLimitInReadingOrder) {
  on_random_maps(250, true, [](const GridModel& model, MapDice& dice) {
    const FieldQuery query{model, dice};
    expect_range(model, query.sources, query.options, query.expected, query.is_whole);
  });
}

TEST(Range, TakesInACellExactlyAtTheLimit) {
  const Grid grid = GridModel::parse({"...", "...", "..."}, {Moves::eight}).build();
  EXPECT_EQ(Searcher{grid}.range(std::array{Cell{1, 1}}, {.limit = std::numbers::sqrt2}).size(), 9);
  const Grid tenths = Grid::from_costs({1, 5}, std::vector<double>(5, 0.1));
  EXPECT_EQ(Searcher{tenths}.range(std::array{Cell{0, 0}}, {.limit = 0.3}).size(), 4);
}

TEST(FlowField, LeadsFromEveryCellToItsNearestSource) {
  on_random_maps(250, true, [](const GridModel& model, MapDice& dice) {
    const FieldQuery query{model, dice};
    const FlowField flow = flow_field(model.build(), query.sources, query.options);
    ASSERT_TRUE(matches<double>(flow.distances, query.expected, query.is_whole));
    for (const Cell cell : some_open_cells(model, 20, dice)) {
      const Path path = flow.path(cell);
      const std::int32_t nearest = flow.nearest[model.shape.index(cell)];
      const double expected = query.expected[model.shape.index(cell)];
      ASSERT_EQ(static_cast<bool>(path), expected != kInfinity);
      ASSERT_EQ(nearest >= 0, expected != kInfinity);
      if (!path) continue;
      const auto ends = std::pair{path.cells.front(), path.cells.back()};
      const Cell source = query.sources[nearest];
      EXPECT_EQ(ends, flow.to_sources ? std::pair(cell, source) : std::pair(source, cell));
      const double walked = model.replay(path.cells).value_or(-1);
      EXPECT_NEAR(path.cost, walked, 1e-6 * (walked + 3000));
      EXPECT_TRUE(agrees(walked + (query.values.empty() ? 0 : query.values[nearest]), expected,
                         query.is_whole));
    }
  });
}

TEST(Field, RefusesBadSourcesAndBuffers) {
  const Grid grid = GridModel::parse({".#.", "..."}).build();
  std::vector<std::int32_t> out(6);
  const auto error = [&](const std::vector<Cell>& sources, const FieldOptions& options = {}) {
    return error_of([&] { field(grid, sources, out, options); });
  };
  EXPECT_TRUE(mentions(error({}), "no source"));
  EXPECT_TRUE(mentions(error({{0, 1}}), "source 0,1 is a wall"));
  EXPECT_TRUE(mentions(error({{2, 1}}), "did you mean 1,2?"));
  EXPECT_TRUE(mentions(error({{0, 0}}, {.limit = std::nan("")}), "limit"));
  EXPECT_TRUE(mentions(error({{0, 0}}, {.start_values = std::array{1.0, 2.0}}), "start_values"));
  EXPECT_TRUE(mentions(error({{0, 0}}, {.start_values = std::array{kInfinity}}), "source 0,0"));
  out.pop_back();
  EXPECT_TRUE(mentions(error({{0, 0}}), "5 values"));
}

}  // namespace
}  // namespace leewave::trials
