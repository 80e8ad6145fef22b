#include "check/report/losing_step.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "check/report/explain.hpp"
#include "level/model/terrain.hpp"
#include "level/model/wording.hpp"
#include "level/rules/changes.hpp"
#include "level/zones/win_search.hpp"

namespace leewave::detail {

namespace {

class LosingStep {
 public:
  LosingStep(const Game& game, std::span<const Step> steps)
      : game_{game},
        level_{game.graph().level()},
        play_{game.graph().rules()},
        to_{steps.back().cell} {
    play_.follow(steps.first(steps.size() - 1));
    before_ = game.state_of(play_);
    from_ = play_.positions()[steps.back().agent];
    play_.follow(steps.last(1));
    after_ = game.state_of(play_);
    changes_ = changes_of_last_step(play_, 0);
  }

  /// One that both passes an arrow and pays for a door is blamed on the arrow, unless the keys
  /// would have saved the game.
  std::string deed() const {
    if (std::optional<std::string> work = work_on_mechanisms()) return std::move(*work);
    const std::optional<Cell> arrow = game_.graph().rules().obstacle(to_, from_);
    const Zone& zone = game_.graph()[game_.graph().zone_at(to_)];
    const bool is_linked = level_.given_meaning(from_).link == to_;
    if (arrow == to_ && !is_linked) return "enters the " + level_.describe(to_);
    if (zone.lock.spends && !before_.used.contains(zone.owner)) {
      GameState repaid = after_;
      repaid.held[zone.name] += zone.lock.price();
      if ((!arrow && !play_.dictated()) || can_win(game_, repaid)) {
        return "spends " + counted_keys(zone.lock.price(), level_.key_names()[zone.name]) + " on " +
               level_.describe(to_);
      }
    }
    if (play_.dictated()) {
      return "steps onto the " +
             level_.describe(to_, kind_that_dictates(level_.given_meaning(to_)));
    }
    if (is_linked) return "takes the " + level_.describe(from_, Kind::link);
    if (arrow || level_.given_meaning(from_).is_fragile ||
        !level_.given_meaning(from_).gate_name.empty()) {
      return "leaves the " + level_.describe(from_);
    }
    if (after_.keys_left < before_.keys_left) return "picks up " + level_.describe(to_);
    return "goes from " + level_.describe_place(from_) + " to " + level_.describe_place(to_);
  }

  std::string loss() const {
    const auto never_ends = [&](std::int32_t zone) {
      return game_.graph()[zone].is_ride && game_.graph().links_from(zone).empty();
    };
    return std::ranges::any_of(after_.at, never_ends) ? "the ride never ends"
                                                      : explain_loss(game_, before_, after_);
  }

 private:
  const Change* change_of(Event event) const {
    const auto found = std::ranges::find(changes_, event, &Change::event);
    return found == changes_.end() ? nullptr : &*found;
  }

  /// ", which shuts gate a at 2,3", with the nearest gate first.
  std::string gates_that(Event event, const std::string& verb) const {
    std::vector<Cell> gates;
    for (const Change& change : changes_) {
      if (change.event == event) gates.push_back(change.cell);
    }
    if (gates.empty()) return "";
    const auto apart = [&](Cell gate) { return fewest_steps(gate - to_, Moves::four); };
    return ", which " + verb + ' ' +
           level_.describe(std::ranges::min(gates, {}, apart), Kind::gate) +
           (gates.size() > 1 ? " and " + counted(std::ssize(gates) - 1, "more gate cell") : "");
  }

  std::optional<std::string> work_on_mechanisms() const {
    const std::string shut = gates_that(Event::gate_shuts, "shuts");
    if (const Change* push = change_of(Event::block_moves)) {
      return "pushes the block at " + level_.describe_place(push->cell) + " to " +
             to_string(push->to) + shut;
    }
    if (!shut.empty()) return "presses " + level_.describe(to_, Kind::lever) + shut;
    if (change_of(Event::floor_breaks) != nullptr)
      return "breaks the " + level_.describe(to_, Kind::fragile);
    if (change_of(Event::gate_opens) == nullptr || play_.dictated()) return std::nullopt;
    return "presses " + level_.describe(to_, Kind::lever) + gates_that(Event::gate_opens, "opens");
  }

  const Game& game_;
  const Level& level_;
  Play play_;
  Cell from_;
  Cell to_;
  GameState before_;
  GameState after_;
  std::vector<Change> changes_;
};

}  // namespace

std::string explain_losing_step(const Game& game, std::span<const Step> steps) {
  const LosingStep last{game, steps};
  const bool has_several = game.graph().level().starts().size() > 1;
  return "step " + std::to_string(steps.size()) +
         (has_several ? ", by agent " + std::to_string(steps.back().agent) + ", " : " ") +
         last.deed() + "; after that, " + last.loss();
}

}  // namespace leewave::detail
