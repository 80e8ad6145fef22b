// Playing a route from anywhere, and the class Replay.
#include "arguments.hpp"
#include "bindings.hpp"
#include "cells.hpp"

namespace leewave::python {
namespace {

using PySteps = Hinted<"leewave.typing.StepsLike">;
using PyRoute = Hinted<"str | leewave.typing.StepsLike">;

ReplayResult replay_route(const PyLevel& level, const PyRoute& steps, const PyGoal& goal,
                          const PyInt& moves, const PyDiagonal& diagonal,
                          const PyCorners& corners) {
  const SharedLevel shared = to_level(level);
  const ReplayOptions options{to_movement_options(moves, diagonal, corners), to_goal(goal)};
  const auto play = [&](const auto& route) {
    return without_gil([&] { return replay(shared.level(), route, options); });
  };
  return {nb::isinstance<nb::str>(steps) ? play(to_text(steps, "steps")) : play(to_steps(steps)),
          shared.backdrop()};
}

std::string write_moves(const PyLevel& level, const PySteps& steps) {
  return to_moves(to_level(level).level(), to_steps(steps));
}

}  // namespace

void bind_replay(nb::module_& module) {
  nb::class_<ReplayResult> result{module, "Replay",
                                  "The answer of `replay`. True if the route is legal and wins."};
  def_member<&Replay::status>(result, "status", "'won', 'unfinished' or 'illegal'.");
  def_member<&Replay::violation>(result, "violation", "The rule that a step breaks, or None.");
  def_member<&Replay::steps>(result, "steps", "Those that were played, up to any illegal one.");
  result.def_prop_ro(
      "cost", [](const ReplayResult& self) { return from_cost(self.value.cost); },
      "Of those steps.");
  def_member<&Replay::keys>(result, "keys", "The names of the keys that they pick up, in order.");
  def_member<&Replay::positions>(result, "positions", "Where they leave each agent.");
  def_member<&Replay::message>(result, "message", "The outcome in a sentence.");
  result.def_prop_ro(
      "changes", [](const ReplayResult& self) -> Hinted<"list[leewave._records.Change]"> {
        return as_records("Change", self.value.changes);
      },
      "A Change for each thing that they do to a gate, fragile floor or a block, in order.");
  result.def("__bool__", [](const ReplayResult& self) { return static_cast<bool>(self.value); });
  result.def("__repr__", [](const ReplayResult& self) {
    return "<Replay: " + io::printable(self.value.message) + ">";
  });
  def_state<&Replay::status, &Replay::violation, &Replay::steps, &Replay::cost, &Replay::keys,
            &Replay::positions, &Replay::message, &Replay::changes>(result);
  def_to_json(result);

  module.def("replay", replay_route, "level"_a, "steps"_a, nb::kw_only(), "goal"_a = nb::none(),
             LEEWAVE_LEVEL_MOVEMENT_ARGUMENTS,
             R"(Is a route legal, and does it win? If not, which step breaks which rule?

`steps` is (agent, row, col) for each move, (row, col) for each move of the
first agent, a Route, a Softlock, or a text such as "RRDD". The start is no move.

>>> lw.replay(["@aA$"], "RRR").status
'won'
>>> played = lw.replay(["@.A$"], [(0, 1), (0, 2)])
>>> played.violation, len(played.steps)
('lock', 1))");
  module.def("to_moves", write_moves, "level"_a, "steps"_a,
             R"(Steps as the text that `replay` reads.

>>> lw.to_moves(["@.", "#a"], lw.solve(["@.", "#a"]))
'RD')");
}

}  // namespace leewave::python
