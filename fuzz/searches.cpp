// Fields, distances and paths under each instruction set, against each other and against Dijkstra.
#include <cmath>
#include <set>

#include "input.hpp"
#include "leewave/leewave.hpp"
#include "support/maps.hpp"
#include "targets.hpp"

namespace leewave::fuzz {
namespace {

using support::GridModel;

struct Query {
  std::vector<Cell> sources;
  std::vector<double> start_values;
  double limit = INFINITY;
  bool to_sources = false;
  /// Paths lead to these from the first source.
  std::vector<Cell> goals;
  PathOptions path;
};

struct Answers {
  std::vector<double> field;
  /// Empty unless the distances are whole, and fit.
  std::vector<std::int32_t> whole_field;
  /// To each goal, asked one at a time and then in a batch.
  std::vector<double> distances;
  std::vector<double> batch;
  /// To each goal, and then to the nearest.
  std::vector<Path> paths;

  friend bool operator==(const Answers&, const Answers&) = default;
};

/// Lays walls, floor, costs, arrows or thin walls on a rectangle, or adds a portal.
void choose_edit(GridModel& model, Choices& choices, std::set<Cell>& portal_ends) {
  enum Edit : std::uint8_t { wall, floor, cost, arrow, portal, thin_wall, edits };
  const auto edit = static_cast<Edit>(choices.below(edits));
  const Cell corner = choices.cell_in(model.shape);
  if (edit == portal) {
    const Cell other = choices.cell_in(model.shape);
    if (portal_ends.insert(corner).second && portal_ends.insert(other).second) {
      model.portals.push_back({corner, other});
    }
    return;
  }
  const Shape size = choices.size_at(corner, model.shape);
  const double price =
      choices.pick(std::array{2.0, 3.0, 15.0, 16.0, 255.0, 7e4, 2e9, 1e12, 0.25, 1.37});
  const Cell along = offset(choices.arrow());
  if (edit == cost) model.costs.resize(model.shape.size(), 1);
  for (std::size_t i = 0; i < size.size(); ++i) {
    const Cell cell = corner + size.cell(i);
    if (edit <= floor) model.open[model.shape.index(cell)] = edit == floor ? 1 : 0;
    if (edit == cost) model.costs[model.shape.index(cell)] = price;
    if (edit == arrow) model.arrows[cell] = along;
    if (edit == thin_wall) model.thin_walls.insert(cell + cell + along);
  }
}

GridModel choose_map(Choices& choices) {
  constexpr std::array kSides{1, 2, 3, 7, 8, 15, 16, 17, 31, 32, 33, 40, 63, 64, 65, 97, 129, 256};
  Shape shape{choices.pick(kSides), choices.pick(kSides)};
  shape.rows = std::min(shape.rows, 6400 / shape.cols);
  support::MapDice dice(choices.below(256));
  GridModel model = support::make_map(choices.pick(support::kMapKinds), shape, dice);
  if (choices.below(4) == 1) {
    support::add_random_rules(model, dice);
  } else {
    model.movement = choices.movement();
  }
  return model;
}

Query choose_query(Shape shape, Choices& choices) {
  Query query{.to_sources = choices.flag(), .path = {.fewest_turns = choices.below(4) == 1}};
  const double unit = choices.pick(std::array{0.0, 0.0, 1.0, -1.0, 1000.0, 0.3});
  for (int left = 1 + choices.below(3); left > 0; --left) {
    query.sources.push_back(choices.cell_in(shape));
    if (unit != 0) query.start_values.push_back(unit * choices.below(60));
  }
  // No distance lies so near to this that rounding could decide its side.
  if (choices.below(4) == 1) query.limit = choices.below(100) + 0.0301;
  for (int left = 1 + choices.below(4); left > 0; --left) {
    query.goals.push_back(choices.cell_in(shape));
  }
  return query;
}

Answers answer(const GridModel& model, const Query& query) {
  const Grid grid = model.build();
  const FieldOptions options{query.limit, query.start_values, query.to_sources};
  Searcher searcher{grid};
  Answers answers{.field = std::vector<double>(model.shape.size())};
  searcher.field(query.sources, answers.field, options);
  const auto fits = [](double distance) { return distance < kUnreachable || std::isinf(distance); };
  if (has_integer_distances(grid, options) && std::ranges::all_of(answers.field, fits)) {
    answers.whole_field.resize(model.shape.size());
    searcher.field(query.sources, answers.whole_field, options);
  }
  const Cell start = query.sources.front();
  for (const Cell goal : query.goals) {
    answers.distances.push_back(searcher.distance(start, goal));
    answers.paths.push_back(searcher.path(start, goal, query.path));
  }
  answers.paths.push_back(searcher.path(start, query.goals, query.path));
  answers.batch.resize(query.goals.size());
  distances(grid, std::vector(query.goals.size(), start), query.goals, answers.batch, {1});
  return answers;
}

void require_distance(double found, double expected, bool whole, std::string_view promise) {
  const bool near = !whole && std::abs(found - expected) <= 1e-6 * std::max(1.0, std::abs(found));
  if (found == expected || (near && !std::isinf(found))) return;
  require(false, promise, std::to_string(found) + " is not " + std::to_string(expected));
}

void require_true_field(const GridModel& model, const Query& query, const Answers& answers) {
  const auto expected = model.field(query.sources, query.start_values, query.to_sources);
  const bool whole = !answers.whole_field.empty();
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double distance = expected[i] > query.limit ? INFINITY : expected[i];
    require_distance(answers.field[i], distance, whole, "a field is Dijkstra's");
    require(!whole || answers.whole_field[i] == std::min<double>(distance, kUnreachable),
            "a field of integers is Dijkstra's");
  }
}

void require_true_paths(const GridModel& model, const Query& query, const Answers& answers) {
  const auto expected = model.field(std::span{query.sources}.first(1));
  const bool whole = has_integer_distances(model.build(), {});
  const auto require_path = [&](const Path& path, double cost, std::span<const Cell> goals) {
    require_distance(path.cost, cost, whole, "a path costs what Dijkstra's does");
    require(static_cast<bool>(path) != std::isinf(cost), "a path is found if there is one");
    if (!path) return;
    require(path.cells.front() == query.sources.front() &&
                std::ranges::count(goals, path.cells.back()) > 0,
            "a path joins its start to a goal");
    require_distance(model.replay(path.cells).value_or(-1), cost, whole, "a path can be walked");
  };
  double nearest = INFINITY;
  for (std::size_t i = 0; i < query.goals.size(); ++i) {
    const double cost = expected[model.shape.index(query.goals[i])];
    require_distance(answers.distances[i], cost, whole, "a distance is Dijkstra's");
    require_distance(answers.batch[i], cost, whole, "a distance in a batch is Dijkstra's");
    require_path(answers.paths[i], cost, {&query.goals[i], 1});
    nearest = std::min(nearest, cost);
  }
  require_path(answers.paths.back(), nearest, query.goals);
}

}  // namespace

void fuzz_searches(std::string_view input) {
  Choices choices{input};
  GridModel model = choose_map(choices);
  const Query query = choose_query(model.shape, choices);
  std::set<Cell> portal_ends;
  for (const auto& cells : model.portals) portal_ends.insert(cells.begin(), cells.end());
  while (!choices.spent()) choose_edit(model, choices, portal_ends);
  for (const Cell source : query.sources) model.open[model.shape.index(source)] = 1;

  std::optional<Answers> first;
  for (const std::string& name : instruction_sets()) {
    use_instruction_set(name);
    const Answers answers = answer(model, query);
    if (!first) first = answers;
    require(answers == first, "every instruction set gives the same answers", name);
  }
  require_true_field(model, query, *first);
  require_true_paths(model, query, *first);
}

}  // namespace leewave::fuzz
