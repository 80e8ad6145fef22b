// `solve` and `check` against a search over every state, on small levels with every rule.
#include <cmath>

#include "input.hpp"
#include "leewave/leewave.hpp"
#include "support/level_oracle.hpp"
#include "support/random_level.hpp"
#include "targets.hpp"

namespace leewave::fuzz {
namespace {

/// A level that could have more states is passed over, as the oracle would take too long.
constexpr double kMostStates = 20'000;

Meaning choose_meaning(Choices& choices) {
  static const std::vector<Meaning> meanings = [] {
    std::vector<Meaning> all(12, Meaning::floor());
    all.resize(19, Meaning::wall());
    all.insert(all.end(), {Meaning::start(), Meaning::exit(), Meaning::portal("p"),
                           Meaning::portal("q"), Meaning::lock("a", 2), Meaning::lock("b", 3)});
    for (const char* name : {"a", "b", "c", "d"}) {
      all.insert(all.end(), {Meaning::key(name), Meaning::lock(name)});
    }
    for (const double cost : {0.25, 2.0, 7.3, 1e6, 1e14}) all.push_back(Meaning::costing(cost));
    for (int arrow = 0; arrow < 4; ++arrow) {
      all.push_back(Meaning::one_way(static_cast<Direction>(arrow)));
    }
    return all;
  }();
  return choices.pick(meanings);
}

/// Unless the cell cannot have it. The key that terrain needs is one that no door uses up.
void add_mechanism(Choices& choices, Shape shape, Meaning& cell) try {
  const Cell target = choices.cell_in(shape);
  const auto way = static_cast<Direction>(choices.below(4));
  const std::vector<Meaning> mechanisms{Meaning::needing("e"),
                                        Meaning::key("e"),
                                        Meaning::link_to(target),
                                        Meaning::link_to(target, true),
                                        Meaning::lever("s"),
                                        Meaning::lever("s", Sets::on),
                                        Meaning::lever("s", Sets::off),
                                        Meaning::gate("s"),
                                        Meaning::gate("s", OpenWhen::off),
                                        Meaning::ice(),
                                        Meaning::conveying(way),
                                        Meaning::fragile(),
                                        Meaning::block(),
                                        Meaning::plate("p"),
                                        Meaning::gate("p"),
                                        Meaning::gate("p", OpenWhen::off)};
  cell = cell.with(choices.pick(mechanisms));
} catch (const Error&) {
  return;
}

Level choose_level(Choices& choices) {
  const Shape shape{1 + choices.below(7), 2 + choices.below(9)};
  LevelOptions options{.objects = {{choices.cell_in(shape), {1, 1}, Meaning::start()}},
                       .goal = static_cast<Goal>(choices.below(3))};
  const std::int32_t consumable = choices.below(16);
  for (int left = choices.below(3); left > 0; --left) {
    const Cell at = choices.cell_in(shape);
    Object object{at, choices.size_at(at, shape), choose_meaning(choices)};
    if (object.is.kind == Kind::key || object.is.kind == Kind::start) object.size = {1, 1};
    options.objects.insert(options.objects.begin(), object);
  }
  // A level is refused if an object erases a wall or a door, so each gets floor to stand on.
  for (const Object& object : std::exchange(options.objects, {})) {
    options.objects.insert(options.objects.end(), {{object.at, object.size}, object});
  }
  std::vector<Meaning> table;
  std::vector<std::uint8_t> indices;
  while (table.size() < shape.size()) {
    indices.push_back(static_cast<std::uint8_t>(table.size()));
    table.push_back(choose_meaning(choices));
  }
  for (int left = choices.below(8); left > 0; --left) {
    table[shape.index(choices.cell_in(shape))].walls |=
        side(static_cast<Direction>(choices.below(4)));
  }
  for (int left = choices.below(8); left > 0; --left)
    add_mechanism(choices, shape, table[shape.index(choices.cell_in(shape))]);
  const Level plain = Level::from_indices(shape, indices, table, options);
  for (const KeyName& name : plain.key_names()) {
    if ((consumable >> (name.text[0] - 'a')) % 2 == 1) options.consumable.push_back(name.text);
  }
  return Level::from_indices(shape, indices, table, options);
}

double most_states(const Level& level) {
  const auto spends_keys = [&](const Door& door) {
    return level.key_names()[door.name].consumable;
  };
  const auto open = std::ssize(level.kinds()) - std::ranges::count(level.kinds(), Kind::wall);
  const auto breaks = [&](Cell cell) { return level.given_meaning(cell).is_fragile; };
  return std::pow(open, level.starts().size() + level.blocks().size()) *
         std::pow(2, std::ssize(level.keys()) + std::ranges::count_if(level.doors(), spends_keys) +
                         std::ssize(level.flags()) +
                         std::ranges::count_if(level.special_cells(), breaks));
}

bool has_whole_costs(const Level& level) {
  for (std::size_t at = 0; at < level.shape().size(); ++at) {
    const double cost = level.cost(level.shape().cell(at));
    if (cost != std::floor(cost)) return false;
  }
  return true;
}

/// The fuzzer may be paused, and the answer must not depend on that.
Limits no_time_limit() { return {.seconds = INFINITY}; }

void require_best_route(const support::RandomLevel& drawn, const support::LevelOracle& oracle) {
  const auto& [level, movement] = drawn;
  const Route route = solve(level, {.movement = movement, .limits = no_time_limit()});
  const auto expect = [&](bool kept, std::string_view promise) {
    if (!kept) require(false, promise, to_string(drawn));
  };
  expect(route.status == (oracle.cost() ? RouteStatus::optimal : RouteStatus::unsolvable),
         "solve has the oracle's status");
  if (!route) return;
  const support::Replayed judged = support::replay_slowly(level, route.steps, {movement});
  expect(judged.fault.empty() && judged.won, "the route is legal, and wins");
  expect(std::abs(route.cost - judged.cost) <= 1e-9 * judged.cost, "the route costs what it says");
  const bool is_whole =
      movement.has_whole_lengths() && has_whole_costs(level) && route.cost <= 0x1p53;
  expect(std::abs(route.cost - *oracle.cost()) <= (is_whole ? 0 : 1e-9 * route.cost),
         "no route is cheaper");
  expect(route.keys == judged.keys, "the route picks up the keys that it lists");
}

void require_true_report(const support::RandomLevel& drawn, const support::LevelOracle& oracle) {
  const auto& [level, movement] = drawn;
  const Report report = check(level, {.movement = movement, .limits = no_time_limit()});
  const auto expect = [&](bool kept, std::string_view promise) {
    if (!kept) require(false, promise, to_string(drawn) + describe(level, report));
  };
  expect(report.complete && report.solvable == oracle.cost().has_value(), "check knows who wins");
  expect(report.softlock.has_value() == oracle.has_softlock(), "check finds each softlock");
  if (report.softlock) {
    const auto judged = support::replay_slowly(level, report.softlock->steps, {movement});
    expect(judged.fault.empty() && oracle.is_lost(judged.state), "a softlock's steps lose");
  }
  for (const Cell key : report.unreachable_keys) {
    expect(!oracle.entered().contains(key), "an unreachable key is never reached");
  }
}

}  // namespace

void fuzz_levels(std::string_view input) {
  Choices choices{input};
  const Movement movement = choices.movement();
  const support::RandomLevel drawn{choose_level(choices), movement};
  const Level& level = drawn.level;
  const bool playable = (level.goal() == Goal::keys || !level.exits().empty()) &&
                        (level.goal() == Goal::exit || !level.keys().empty());
  if (!playable || most_states(level) > kMostStates) return;
  const support::LevelOracle oracle{level, {movement}};
  require_best_route(drawn, oracle);
  require_true_report(drawn, oracle);
}

}  // namespace leewave::fuzz
