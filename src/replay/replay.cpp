#include "leewave/replay.hpp"

#include <array>

#include "base/text.hpp"
#include "level/play.hpp"
#include "level/rules.hpp"
#include "level/wording.hpp"
#include "replay/move_text.hpp"

namespace leewave {
namespace {

/// Plays steps until one is illegal, and keeps the record.
class Replayer {
 public:
  Replayer(const Level& level, const ReplayOptions& options)
      : level_{level},
        goal_{options.goal.value_or(level.goal())},
        play_{level, level.movement(options.movement), goal_} {
    level.require_playable(goal_);
  }

  /// False if the step is illegal.
  bool play(Step step) {
    const Violation violation = play_.judge(step);
    if (violation != Violation::none) return refuse(violation, explain(violation, step));
    if (level_.kind(step.cell) == Kind::key && play_.changes_keys(step.cell)) {
      record_.keys.push_back(level_.meaning(step.cell).name);
    }
    record_.cost += play_.take(step);
    record_.steps.push_back(step);
    return true;
  }

  void play(std::span<const Step> steps) {
    record_.steps.reserve(steps.size());
    while (true) {
      const auto crossed = steps.first(play_.cross_floor(steps, record_.cost));
      record_.steps.insert(record_.steps.end(), crossed.begin(), crossed.end());
      if (crossed.size() == steps.size() || !play(steps[crossed.size()])) return;
      steps = steps.subspan(crossed.size() + 1);
    }
  }

  bool play(const detail::WrittenMove& move) {
    if (move.direction == Direction::none || play_.is_won() ||
        move.agent >= std::ssize(play_.positions())) {
      return play(Step{move.agent, move.cell});
    }
    const Cell from = play_.positions()[move.agent];
    if (move.direction != Direction::portal) {
      return play(Step{move.agent, from + offset(move.direction)});
    }
    if (level_.kind(from) != Kind::portal) {
      return refuse(Violation::not_adjacent,
                    " takes a portal, but " + to_string(from) + " is none");
    }
    const std::vector<Cell>& ends = level_.portals()[level_.item_at(from)].cells;
    if (ends.size() == 2) return play(Step{move.agent, ends[ends[0] == from ? 1 : 0]});
    return refuse(Violation::not_adjacent, " takes " + level_.describe(from) + ", which has " +
                                               detail::counted(std::ssize(ends) - 1, "other end") +
                                               (ends.size() > 2 ? "; name one as (row,col)" : ""));
  }

  Replay finish() {
    record_.positions.assign(play_.positions().begin(), play_.positions().end());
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
  bool refuse(Violation violation, const std::string& what_it_does) {
    record_.status = ReplayStatus::illegal;
    record_.violation = violation;
    record_.message = "step " + std::to_string(record_.steps.size() + 1) + what_it_does;
    return false;
  }

  std::string explain(Violation violation, Step step) const {
    if (violation == Violation::after_goal) return " comes after the goal is met, which ends play";
    if (violation == Violation::no_such_agent) {
      return ' ' + detail::moves_no_such_agent(level_, step.agent);
    }
    const Cell from = play_.positions()[step.agent];
    return ", from " + to_string(from) + " to " + to_string(step.cell) + ", " +
           explain(violation, from, step.cell);
  }

  std::string explain(Violation violation, Cell from, Cell to) const {
    if (violation == Violation::outside) return "leaves the grid";
    const Direction direction = direction_of(to - from);
    if (violation == Violation::wall) return "runs into a wall";
    if (violation == Violation::thin_wall) return name_thin_wall(from, to);
    if (violation == Violation::corner) return "cuts the corner of a wall or a closed lock";
    if (violation == Violation::one_way) {
      const Cell cell = detail::goes_against(direction, level_.arrow(from)) ? from : to;
      return "goes against the " + level_.describe(cell) + ", which points " +
             std::string{to_string(level_.arrow(cell))};
    }
    if (violation == Violation::lock) {
      const Door& door = level_.doors()[level_.item_at(to)];
      const KeyName& name = level_.key_names()[door.name];
      return "enters " + level_.describe(to) + " with " +
             detail::counted_keys(play_.held(door.name), name) +
             (door.count > 1 ? ", and it needs " + std::to_string(door.count) : "");
    }
    if (from == to) return "stays in place; list only the cells that are entered, not the start";
    return is_diagonal(direction) ? "is diagonal, which needs eight moves"
                                  : "is neither to a neighbour nor through a portal";
  }

  std::string name_thin_wall(Cell from, Cell to) const {
    const Direction step = direction_of(to - from);
    Cell cell = from;
    Sides met = level_.thin_walls(from) & detail::sides_toward(step);
    if (met == 0) {
      cell = to;
      met = level_.thin_walls(to) & detail::sides_toward(opposite(step));
    }
    return std::string{is_diagonal(step) ? "passes the end of" : "crosses"} +
           " the thin wall between " + to_string(cell) + " and " +
           to_string(cell + offset(directions_of(met).front()));
  }

  std::string what_is_missing() const {
    if (!detail::needs_keys(goal_) || play_.has_every_key()) return "no agent stands on an exit";
    std::vector<Cell> left;
    for (std::int32_t key = 0; key < std::ssize(level_.keys()); ++key) {
      if (!play_.is_taken(key)) left.push_back(level_.keys()[key].cell);
    }
    return detail::listed_things(level_, left) + (left.size() == 1 ? " is" : " are") +
           " not picked up";
  }

  const Level& level_;
  Goal goal_;
  detail::Play play_;
  Replay record_;
};

}  // namespace

std::string_view to_string(ReplayStatus status) {
  constexpr std::array<std::string_view, 3> kNames{"won", "unfinished", "illegal"};
  return kNames[static_cast<std::size_t>(status)];
}

std::string_view to_string(Violation violation) {
  constexpr std::array<std::string_view, 10> kNames{
      "none",    "no_such_agent", "outside", "not_adjacent", "wall",
      "one_way", "corner",        "lock",    "after_goal",   "thin_wall"};
  return kNames[static_cast<std::size_t>(violation)];
}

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
