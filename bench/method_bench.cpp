// What each search is worth, and what links cost. The ratio is the time of the changed grid or
// engine over that of the usual one. Names are CHANGE/WORKLOAD/SET/MAP.
#include "leewave/io.hpp"
#include "leewave/leewave.hpp"
#include "race.hpp"
#include "real_maps.hpp"
#include "search/engine.hpp"
#include "support/maps.hpp"

namespace leewave::bench {
namespace {

using detail::Method;

struct Workload {
  std::string name;
  Moves moves = Moves::four;
  bool has_costs = false;
  /// How many steps a path's ends are apart at most; 0 for fields.
  std::int32_t reach = 0;
  /// The searches that may answer it.
  std::vector<Method> methods;
};

std::vector<Workload> workloads() {
  using enum Method;
  constexpr auto kAny = static_cast<std::int32_t>(kMaxSide);
  return {{"field4", Moves::four, false, 0, {corridors, lockstep, lone_tile, wave}},
          {"field8", Moves::eight, false, 0, {integer_sweep}},
          {"weighted4", Moves::four, true, 0, {corridors, integer_sweep}},
          {"path4", Moves::four, false, kAny, {direct, near, corridors, wave}},
          {"path8", Moves::eight, false, kAny, {direct, near, jumps, integer_sweep}},
          {"near4", Moves::four, false, 8, {direct, near}},
          {"near8", Moves::eight, false, 8, {direct, near}}};
}

/// A workload on a map, with its queries from the largest region.
class Queries {
 public:
  Queries(const Grid& map, const Workload& workload) : is_field_{workload.reach == 0} {
    const Shape shape = map.shape();
    std::vector<std::uint8_t> values(shape.size());
    map.copy_mask(values);
    grid_ = Grid::from_mask(shape, values, {workload.moves});
    for (std::uint8_t& value : values) value = 1 + dice_.below(9);
    if (workload.has_costs) grid_.set_costs(values);

    const Regions regions{grid_};
    std::vector<std::vector<Cell>> cells(regions.count() + 1);
    for (std::size_t i = 0; i < shape.size(); ++i) {
      cells[regions.label(shape.cell(i))].push_back(shape.cell(i));
    }
    cells[0].clear();
    region_ = *std::ranges::max_element(cells, {}, &std::vector<Cell>::size);
    while (pairs_.size() < (is_field_ ? 6 + (20'000 / shape.size()) : 200)) {
      const Cell start = dice_.pick(region_);
      const Cell goal = dice_.pick(region_);
      if (is_field_ || detail::fewest_steps(goal - start, Moves::four) <= workload.reach) {
        pairs_.emplace_back(start, goal);
      }
    }
  }

  const Grid& grid() const { return grid_; }

  Grid with_ten_links(double length) {
    Grid linked = grid_;
    for (int i = 0; i < 10; ++i)
      linked.add_link({dice_.pick(region_), dice_.pick(region_), length});
    return linked;
  }

  Scoreboard::Work work_for(detail::Engine& engine) {
    whole_.resize(grid_.shape().size());
    real_.resize(whole_.size());
    const bool is_whole = engine.terrain().has_whole_steps();
    return [this, &engine, out = is_whole ? Distances{whole_} : Distances{real_}] {
      for (const auto& [start, goal] : pairs_) {
        if (is_field_) {
          engine.field({&start, 1}, out, {});
        } else {
          engine.path(start, {&goal, 1}, path_, {});
        }
      }
    };
  }

  std::size_t size() const { return pairs_.size(); }

 private:
  bool is_field_;
  support::MapDice dice_{1};
  Grid grid_ = Grid::from_matrix({{1}});
  std::vector<Cell> region_;
  std::vector<std::pair<Cell, Cell>> pairs_;
  std::vector<std::int32_t> whole_;
  std::vector<double> real_;
  Path path_;
};

void add_map(Scoreboard& board, const std::string& set, const std::string& name,
             const std::function<Grid()>& make) {
  for (const Workload& workload : workloads()) {
    // The searches are tested elsewhere, and links change the answers.
    const auto add = [&](const std::string& change, detail::Preference preference, double length) {
      const std::string group = (change + '/').append(workload.name + '/').append(set);
      add_race((group + '/').append(name), [=, &board](benchmark::State& state) {
        Queries queries{make(), workload};
        const Grid other = length > 0 ? queries.with_ten_links(length) : queries.grid();
        detail::Engine usual{queries.grid().terrain()};
        detail::Engine changed{other.terrain()};
        changed.prefer(preference);
        board.race(state, group, queries.size(), queries.work_for(usual),
                   {queries.work_for(changed)}, [] { return true; });
      });
    };
    for (const Method method : workload.methods) {
      add("without-" + std::string{to_string(method)}, {.without = method}, 0);
    }
    add("ten-links", {}, 3);
    add("ten-fractional-links", {}, 2.5);
  }
}

void add_maps(Scoreboard& board) {
  for (const auto& file : real_maps()) {
    add_map(board, "real", file.stem().string(), [file] { return io::load(file).level.grid(); });
  }
  for (const std::string_view kind : {"empty", "clutter", "maze"}) {
    add_map(board, "tiny", std::string{kind} + "-25x25", [=] {
      support::MapDice dice{7};
      return support::make_map(kind, {25, 25}, dice).build();
    });
  }
}

}  // namespace
}  // namespace leewave::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  leewave::bench::Scoreboard board;
  leewave::bench::add_maps(board);
  benchmark::RunSpecifiedBenchmarks();
  return board.finish();
}
