#include "check/plan.hpp"

#include <algorithm>
#include <stdexcept>

#include "level/play.hpp"

namespace leewave::detail {
namespace {

/// Runs errands a cell at a time, by breadth-first search under the rules of play.
class ErrandWalker {
 public:
  explicit ErrandWalker(const Game& game)
      : game_{game},
        level_{game.graph().level()},
        play_{level_, game.graph().movement(), game.goal()},
        pending_{game.graph()},
        is_found_(level_.shape().size()),
        is_portal_found_(level_.portals().size()) {}

  void run(const Errand& errand) {
    for (const std::int32_t zone : errand.zones) pending_.insert(zone);
    for (std::size_t left = errand.zones.size(); left > 0 && !play_.is_won(); --left) {
      const std::size_t first = steps_.size();
      const std::size_t end = search(play_.positions()[errand.agent]);
      pending_.erase(game_.graph().zone_at(found_[end].cell));
      for (std::size_t at = end; at > 0; at = found_[at].parent) {
        steps_.push_back({errand.agent, found_[at].cell});
      }
      const auto trip = std::span{steps_}.subspan(first);
      std::ranges::reverse(trip);
      for (const Step step : trip) play_.take(step);
    }
  }

  std::vector<Step> take_steps() { return std::move(steps_); }

 private:
  struct Found {
    Cell cell;
    std::uint32_t parent;
  };

  /// The index in `found_` of the nearest cell of a pending zone.
  std::size_t search(Cell from) {
    for (const Found& old : found_) is_found_[level_.shape().index(old.cell)] = 0;
    is_portal_found_.assign(is_portal_found_.size(), false);
    found_.clear();
    add(from, 0);
    for (std::uint32_t at = 0; at < found_.size(); ++at) {
      const Cell cell = found_[at].cell;
      if (pending_.contains(game_.graph().zone_at(cell))) return at;
      if (at == 0 || is_harmless(cell)) {
        spread_from(cell, at);
      } else if (level_.kind(cell) == Kind::exit && !game_.stops_at_exits) {
        return at;  // Such a plan heeds no exit, and has won at the first that it meets.
      }
    }
    throw std::logic_error{"a zone on offer cannot be walked to"};
  }

  bool is_harmless(Cell cell) const {
    const Kind kind = level_.kind(cell);
    if (kind == Kind::exit) return !is_met(game_.goal(), play_.has_every_key(), true);
    return kind < Kind::key || !play_.changes_keys(cell);
  }

  void spread_from(Cell cell, std::uint32_t at) {
    const int directions = game_.graph().movement().directions();
    game_.meter().spend(directions);
    for (int index = 0; index < directions; ++index) {
      const auto direction = static_cast<Direction>(index);
      const Cell next = cell + offset(direction);
      if (level_.shape().contains(next) && is_found_[level_.shape().index(next)] == 0 &&
          play_.judge(cell, direction) == Violation::none) {
        add(next, at);
      }
    }
    if (level_.kind(cell) != Kind::portal) return;
    const std::int32_t portal = level_.item_at(cell);
    if (is_portal_found_[portal]) return;
    is_portal_found_[portal] = true;
    for (const Cell end : level_.portals()[portal].cells) {
      if (is_found_[level_.shape().index(end)] == 0) add(end, at);
    }
  }

  void add(Cell cell, std::uint32_t parent) {
    is_found_[level_.shape().index(cell)] = 1;
    found_.push_back({cell, parent});
  }

  const Game& game_;
  const Level& level_;
  Play play_;
  ZoneSet pending_;
  std::vector<std::uint8_t> is_found_;
  std::vector<bool> is_portal_found_;
  std::vector<Found> found_;
  std::vector<Step> steps_;
};

}  // namespace

std::optional<GameState> follow_plan(const Game& game, const Plan& plan,
                                     std::vector<Errand>* errands) {
  Scene scene{game};
  GameState state = game.start();
  for (const auto& [move, keys] : plan) {
    if (move.zone != kNoZone) {
      if (!scene.offers(move) || (game.stops_at_exits && game.is_over(state))) return std::nullopt;
      game.enter(state, move);
      if (errands != nullptr) errands->push_back({move.agent, {move.zone}});
    }
    scene.settle(state, keys, errands);
  }
  return state;
}

std::vector<Step> walk_plan(const Game& game, const Plan& plan) {
  std::vector<Errand> errands;
  follow_plan(game, plan, &errands);
  ErrandWalker walker{game};
  for (const Errand& errand : errands) walker.run(errand);
  return walker.take_steps();
}

}  // namespace leewave::detail
