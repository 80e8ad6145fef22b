#include "leewave/replay.hpp"

#include "base/text.hpp"
#include "level/model/terrain.hpp"
#include "level/model/wording.hpp"
#include "level/rules/changes.hpp"
#include "level/rules/play.hpp"
#include "replay/move_text.hpp"

namespace leewave {
namespace {

/// Plays steps until one is illegal, and keeps the record.
class Replayer {
 public:
  Replayer(const Level& level, const ReplayOptions& options)
      : level_{level}, rules_{level, options.movement, options.goal}, play_{rules_} {}

  /// False if one is illegal.
  bool play(std::span<const Step> steps) {
    if (!rules_.has(detail::kOnlyKeysAndDoors)) {
      return std::ranges::all_of(steps, [&](Step step) { return play_and_note_changes(step); });
    }
    const auto legal = steps.first(play_.follow(steps));
    record_.steps.insert(record_.steps.end(), legal.begin(), legal.end());
    return legal.size() == steps.size() || refuse(steps[legal.size()]);
  }
  bool play(Step step) { return play({&step, 1}); }

  bool play(const detail::WrittenMove& move) {
    if (move.direction == Direction::none || play_.is_won() ||
        move.agent >= std::ssize(play_.positions())) {
      return play(Step{move.agent, move.cell});
    }
    const Cell from = play_.positions()[move.agent];
    if (move.direction != Direction::portal) {
      return play(Step{move.agent, from + offset(move.direction)});
    }
    if (const auto target = level_.given_meaning(from).link) return play(Step{move.agent, *target});
    if (level_.portal_at(from) < 0) {
      return refuse(Violation::not_adjacent,
                    " takes a portal, but " + to_string(from) + " is none");
    }
    const std::vector<Cell>& ends = level_.portals()[level_.portal_at(from)].cells;
    if (ends.size() == 2) return play(Step{move.agent, ends[ends[0] == from ? 1 : 0]});
    return refuse(Violation::not_adjacent, " takes " + level_.describe(from) + ", which has " +
                                               detail::counted(std::ssize(ends) - 1, "other end") +
                                               (ends.size() > 2 ? "; name one as (row,col)" : ""));
  }

  Replay finish() {
    record_.positions.assign(play_.positions().begin(), play_.positions().end());
    record_.cost = play_.cost();
    for (const Cell key : play_.pickups()) record_.keys.push_back(level_.meaning(key).name);
    if (record_.status == ReplayStatus::illegal) return std::move(record_);
    const std::string length = detail::counted(std::ssize(record_.steps), "step");
    if (play_.is_won()) {
      record_.status = ReplayStatus::won;
      record_.message = "wins in " + length + ", at a cost of " + detail::number_text(record_.cost);
    } else {
      record_.message = "legal, but after " + length + ' ' + what_is_missing();
    }
    return std::move(record_);
  }

 private:
  bool play_and_note_changes(Step step) {
    if (play_.follow({&step, 1}) == 0) return refuse(step);
    std::ranges::copy(detail::changes_of_last_step(play_, record_.steps.size()),
                      std::back_inserter(record_.changes));
    record_.steps.push_back(step);
    return true;
  }

  bool refuse(Violation violation, const std::string& what_it_does) {
    record_.status = ReplayStatus::illegal;
    record_.violation = violation;
    record_.message = "step " + std::to_string(record_.steps.size() + 1) + what_it_does;
    return false;
  }

  bool refuse(Step step) {
    if (play_.is_won())
      return refuse(Violation::after_goal, " comes after the goal is met, which ends play");
    if (step.agent < 0 || step.agent >= std::ssize(play_.positions())) {
      return refuse(Violation::no_such_agent,
                    ' ' + detail::moves_no_such_agent(level_, step.agent));
    }
    const Cell from = play_.positions()[step.agent];
    const detail::Condition broken = *play_.take(step);
    return refuse(broken.violation, ", from " + to_string(from) + " to " + to_string(step.cell) +
                                        ", " + explain(broken, from, step.cell));
  }

  std::string explain(const detail::Condition& broken, Cell from, Cell to) const {
    const Violation violation = broken.violation;
    if (violation == Violation::outside) return "leaves the grid";
    const Direction direction = direction_of(to - from);
    if (violation >= Violation::needs) return explain_mechanism(broken);
    if (violation == Violation::wall) return "runs into a wall";
    if (violation == Violation::thin_wall) return name_thin_wall(from, to);
    if (violation == Violation::corner) return "cuts the corner of a wall or a closed lock";
    if (violation == Violation::one_way) {
      const Cell cell = broken.cell;
      return "goes against the " + level_.describe(cell) + ", which points " +
             std::string{to_string(level_.arrow(cell))};
    }
    if (violation == Violation::lock) {
      const Door& door = level_.doors()[level_.item_at(to)];
      const KeyName& name = level_.key_names()[door.name];
      return "enters " + level_.describe(to) + " with " +
             detail::counted_keys(play_.value(rules_.held[door.name]), name) +
             (door.count > 1 ? ", and it needs " + std::to_string(door.count) : "");
    }
    if (from == to) return "stays in place; list only the cells that are entered, not the start";
    return is_diagonal(direction) ? "is diagonal, which needs eight moves"
                                  : "is neither to a neighbour nor through a portal or a link";
  }

  std::string explain_mechanism(const detail::Condition& broken) const {
    const Cell cell = broken.cell;
    switch (broken.violation) {
      case Violation::needs:
        return "enters " + level_.describe(cell, Kind::needs) + " without it";
      case Violation::gate:
        return "enters " + level_.describe(cell, Kind::gate) + ", which is shut";
      case Violation::fragile:
        return "enters the " + level_.describe(cell, Kind::fragile) + ", which is broken";
      case Violation::block:
        return "runs into the block at " + level_.describe_place(cell) + ", and cannot push it";
      default:
        return "is not the step to " + to_string(play_.dictated().value_or(Step{}).cell) +
               " that the " +
               level_.describe(cell, detail::kind_that_dictates(level_.given_meaning(cell))) +
               " dictates";
    }
  }

  std::string name_thin_wall(Cell from, Cell to) const {
    const Direction step = direction_of(to - from);
    const auto [cell, side] = level_.thin_wall_met(from, step).value_or(ThinWall{});
    return std::string{is_diagonal(step) ? "passes the end of" : "crosses"} +
           " the thin wall between " + to_string(cell) + " and " + to_string(cell + offset(side));
  }

  std::string what_is_missing() const {
    if (!detail::needs_keys(rules_.goal()) || play_.has_every_key())
      return "no agent stands on an exit";
    std::vector<Cell> left;
    for (std::int32_t key = 0; key < std::ssize(level_.keys()); ++key) {
      if (play_.value(rules_.taken[key]) == 0) left.push_back(level_.keys()[key].cell);
    }
    return detail::listed_things(level_, left) + (left.size() == 1 ? " is" : " are") +
           " not picked up";
  }

  const Level& level_;
  detail::Rules rules_;
  detail::Play play_;
  Replay record_;
};

}  // namespace

Replay replay(const Level& level, std::span<const Step> steps, const ReplayOptions& options) {
  Replayer replayer{level, options};
  replayer.play(steps);
  return replayer.finish();
}

Replay replay(const Level& level, std::string_view moves, const ReplayOptions& options) {
  Replayer replayer{level, options};
  for (const detail::WrittenMove& move : detail::read_moves(moves)) {
    for (std::int32_t time = 0; time < move.times; ++time) {
      if (!replayer.play(move)) return replayer.finish();
    }
  }
  return replayer.finish();
}

}  // namespace leewave
