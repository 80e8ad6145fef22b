// Routes as text or JSON, replayed on a level with every rule. The first byte picks the movement.
#include <cmath>

#include "input.hpp"
#include "leewave/io.hpp"
#include "support/referee.hpp"
#include "targets.hpp"

namespace leewave::fuzz {

void fuzz_moves(std::string_view input) {
  static const Level level = io::level_from_json(R"({
    "grid": ["@.a.A>0", ".#3#.B.", "@b.0.A1", "1..1#.$"], "consumable": ["a"],
    "legend": {">": {"one_way": "right"}, "0": {"portal": "pair"}, "1": {"portal": "trio"},
               "3": {"cost": 3}}})");
  if (input.empty()) return;
  const Movement movement = Choices{std::string(3, input.front())}.movement();
  Replay played;
  try {
    played = io::replay_text(level, input.substr(1), {movement});
  } catch (const Error& error) {
    const auto is_control = [](unsigned char c) { return c < ' '; };
    require(std::ranges::none_of(std::string_view{error.what()}, is_control),
            "an error cannot steer a terminal", error.what());
    return;
  }

  const support::Replayed judged = support::replay_slowly(level, played.steps, {movement});
  require(judged.fault.empty(), "every step that was played is legal", judged.fault);
  require(std::abs(played.cost - judged.cost) <= 1e-9 * judged.cost, "the cost is the referee's");
  require(played.keys == judged.keys, "the keys are the referee's");
  const bool won = played || played.violation == Violation::after_goal;
  require(won == judged.won, "the outcome is the referee's", played.message);
  const std::string moves = to_moves(level, played.steps);
  require(replay(level, moves, {movement}).steps == played.steps, "moves read back", moves);
}

}  // namespace leewave::fuzz
