// Each kind of query on each map, beside tuned scalar searches. Names are WORKLOAD/SET/MAP: the set
// "real" is the maps that LEEWAVE_DATA names, and "made" is generated ones.
#include "boost_field.hpp"
#include "leewave/io.hpp"
#include "leewave/leewave.hpp"
#include "race.hpp"
#include "real_maps.hpp"
#include "scalar_searches.hpp"
#include "support/maps.hpp"

namespace leewave::bench {
namespace {

constexpr std::size_t kSources = 6;
constexpr std::size_t kPairs = 200;

/// A map, and random cells of its largest region.
struct Course {
  explicit Course(const Grid& grid) : shape{grid.shape()}, open(shape.size()) {
    grid.copy_mask(open);
    const Regions regions{grid};
    std::vector<std::vector<Cell>> cells(regions.count() + 1);
    support::MapDice dice{1};
    for (std::size_t i = 0; i < open.size(); ++i) {
      costs.push_back(open[i] * (1 + dice.below(9)));
      if (open[i] != 0) cells[regions.label(shape.cell(i))].push_back(shape.cell(i));
    }
    const auto& largest = *std::ranges::max_element(cells, {}, &std::vector<Cell>::size);
    reached = largest.size();
    while (starts.size() < kPairs) {
      starts.push_back(largest[dice.below(reached)]);
      goals.push_back(largest[dice.below(reached)]);
    }
  }

  template <class Flood>
  Scoreboard::Work from_each_source(Flood flood) const {
    return [this, flood] { std::ranges::for_each(std::span{starts}.first(kSources), flood); };
  }

  Shape shape;
  std::vector<std::uint8_t> open;
  std::vector<std::uint8_t> costs;
  std::size_t reached = 0;
  std::vector<Cell> starts;
  std::vector<Cell> goals;
};

struct Heat {
  Scoreboard* board;
  benchmark::State* state;
  std::string workload;
  Course course;

  template <class Distance, class... Flood>
  void race_fields(const Grid& grid, double unit, Flood... floods) const {
    ScalarSearches scalar{course.shape, grid.has_costs() ? course.costs : course.open};
    Searcher searcher{grid};
    std::vector<Distance> out(course.shape.size());
    const auto agree = [&] {
      for (std::size_t i = 0; i < out.size(); ++i) {
        const std::int32_t label = scalar.field_at(course.shape.cell(i));
        const double expected = label == kUnreachable ? kUnreachableAs<Distance> : label / unit;
        if (out[i] != expected && !(std::abs(out[i] - expected) < 1e-6)) return false;
      }
      return true;
    };
    board->race(
        *state, workload, kSources * course.reached,
        course.from_each_source([&](Cell source) { searcher.field({&source, 1}, out); }),
        {course.from_each_source([&, floods](Cell source) { (scalar.*floods)(source); })...},
        agree);
  }

  template <class Answer>
  void race_pairs(Answer answer) const {
    ScalarSearches scalar{course.shape, course.open};
    std::vector<std::int32_t> ours(kPairs);
    std::array<std::vector<std::int32_t>, 2> theirs{ours, ours};
    const auto rival = [&](std::size_t which, auto search) {
      return [&, which, search] {
        for (std::size_t i = 0; i < kPairs; ++i) {
          theirs[which][i] = (scalar.*search)(course.starts[i], course.goals[i]);
        }
      };
    };
    board->race(
        *state, workload, kPairs, [&] { answer(ours); },
        {rival(0, &ScalarSearches::queue_distance), rival(1, &ScalarSearches::two_stack_distance)},
        [&] { return ours == theirs[0] && ours == theirs[1]; });
  }

  Grid grid(Moves moves = Moves::four) const {
    return Grid::from_mask(course.shape, course.open, {moves});
  }

  void field4() const {
    race_fields<std::int32_t>(grid(), 1, &ScalarSearches::queue_field,
                              &ScalarSearches::branchless_field);
  }

  void field8() const {
    race_fields<double>(grid(Moves::eight), ScalarSearches::kOctileUnit,
                        &ScalarSearches::octile_field);
  }

  void weighted4() const {
    Grid weighted = grid();
    weighted.set_costs(course.costs);
    race_fields<std::int32_t>(weighted, 1, &ScalarSearches::weighted_field);
  }

  void boost() const {
    const Grid plain = grid();
    Searcher searcher{plain};
    const auto flood = boost_field(course.shape, course.open);
    std::vector<std::int32_t> ours(course.shape.size());
    std::vector<std::int32_t> theirs(ours.size());
    board->race(*state, workload, kSources * course.reached,
                course.from_each_source([&](Cell source) { searcher.field({&source, 1}, ours); }),
                {course.from_each_source([&](Cell source) { flood(source, theirs); })},
                [&] { return ours == theirs; });
  }

  void distance4() const {
    const Grid plain = grid();
    race_pairs([&](std::span<std::int32_t> out) {
      distances(plain, course.starts, course.goals, out, {.threads = 1});
    });
  }

  /// Leewave lists every cell of each path, while its rivals give only the length.
  void path4() const {
    const Grid plain = grid();
    Searcher searcher{plain};
    Path path;
    race_pairs([&](std::span<std::int32_t> out) {
      for (std::size_t i = 0; i < kPairs; ++i) {
        searcher.path(course.starts[i], {&course.goals[i], 1}, path);
        out[i] = static_cast<std::int32_t>(path.cells.size()) - 1;
      }
    });
  }

  /// Building a grid, against one flood.
  void build() const {
    ScalarSearches scalar{course.shape, course.open};
    std::optional<Grid> built;
    board->race(
        *state, workload, course.shape.size(), [&] { built = grid(); },
        {[&] { scalar.queue_field(course.starts[0]); },
         [&] { scalar.branchless_field(course.starts[0]); }},
        [&] { return built && built->is_open(course.starts[0]); });
  }
};

void add_map(Scoreboard& board, const std::string& set, const std::string& name,
             const std::function<Grid()>& make) {
  const std::array<std::pair<std::string, void (Heat::*)() const>, 7> workloads{
      {{"field4", &Heat::field4},
       {"field8", &Heat::field8},
       {"weighted4", &Heat::weighted4},
       {"boost", &Heat::boost},
       {"distance4", &Heat::distance4},
       {"path4", &Heat::path4},
       {"build", &Heat::build}}};
  for (const auto& [workload, run] : workloads) {
    const std::string group = (workload + '/').append(set);
    add_race((group + '/').append(name),
             [&board, group, make, member = run](benchmark::State& state) {
               (Heat{&board, &state, group, Course{make()}}.*member)();
             });
  }
}

void add_maps(Scoreboard& board) {
  for (const auto& file : real_maps()) {
    add_map(board, "real", file.stem().string(), [file] { return io::load(file).level.grid(); });
  }
  const auto add_made = [&](std::string_view kind, Shape shape) {
    const std::string size = std::to_string(shape.rows) + 'x' + std::to_string(shape.cols);
    add_map(board, "made", std::string{kind} + '-' + size, [=] {
      support::MapDice dice{7};
      return support::make_map(kind, shape, dice).build();
    });
  };
  for (const std::string_view kind : support::kMapKinds) add_made(kind, {300, 400});
  for (const Shape shape : {Shape{12, 12}, Shape{50, 80}, Shape{6, 5000}, Shape{5000, 6}}) {
    add_made("clutter", shape);
  }
  add_made("caves", {1024, 1024});
}

}  // namespace
}  // namespace leewave::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  leewave::bench::Scoreboard board;
  leewave::bench::add_maps(board);
  leewave::bench::add_scale_races(board);
  benchmark::RunSpecifiedBenchmarks();
  return board.finish();
}
