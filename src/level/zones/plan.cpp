#include "level/zones/plan.hpp"

#include <stdexcept>

#include "level/rules/play.hpp"
#include "level/zones/win_search.hpp"

namespace leewave::detail {
namespace {

/// Makes trips a cell at a time, by breadth-first search.
class PlanWalker {
 public:
  explicit PlanWalker(const Game& game)
      : game_{game},
        cells_{game.graph().cells()},
        level_{cells_.level()},
        play_{cells_.rules()},
        pending_{game.graph()},
        flags_(cells_.ways().size()),
        is_portal_found_(level_.portals().size()),
        found_(level_.shape().size() + 1) {
    const std::span<const Kind> kinds = level_.kinds();
    for (auto at = kinds.begin();
         (at = std::find_if(at, kinds.end(), [](Kind kind) { return kind > Kind::cost; })) !=
         kinds.end();
         ++at) {
      const Place place = cells_.place_of(level_.shape().cell(at - kinds.begin()));
      flags_[place] = kNearRules;
      for (const Direction step : kAllDirections) flags_[place + cells_.jump(step)] = kNearRules;
    }
  }

  /// Goes to the nearest zone of the trip, and on until none is left or the goal is met.
  void run(const Trip& trip, std::vector<Step>& steps) {
    for (const std::int32_t zone : trip.zones) pending_.insert(zone);
    for (std::size_t left = trip.zones.size(); left > 0 && !play_.is_won(); --left) {
      const Cell from = play_.positions()[trip.agent];
      if (!pending_.contains(game_.graph().zone_at(from))) {
        const std::size_t first = steps.size();
        for (std::uint32_t at = search(from); at != 0; at = found_[at].parent) {
          steps.push_back({trip.agent, cells_.cell_of(found_[at].place)});
        }
        std::ranges::reverse(std::span{steps}.subspan(first));
        play_.follow(std::span{steps}.subspan(first));
      }
      pending_.erase(game_.graph().zone_at(play_.positions()[trip.agent]));
    }
  }

 private:
  using Place = std::int32_t;

  struct Found {
    Place place;
    /// An index into `found_`.
    std::uint32_t parent;
  };

  static constexpr std::uint8_t kFound = 1;
  /// A step from here may have terms, or may enter another zone.
  static constexpr std::uint8_t kNearRules = 2;

  /// The index, among those found, of the nearest cell of a pending zone.
  std::uint32_t search(Cell from) {
    std::uint8_t* const flags = flags_.data();
    Found* const found = found_.data();
    for (const Found old : std::span{found, count_}) flags[old.place] &= ~kFound;
    game_.budget().spend(count_);
    is_portal_found_.assign(is_portal_found_.size(), false);
    count_ = 0;
    add(from, 0);
    const std::uint8_t* const ways = cells_.ways().data();
    std::array<Place, kAllDirections.size()> jumps{};
    std::ranges::transform(kAllDirections, jumps.begin(),
                           [&](Direction step) { return cells_.jump(step); });
    for (std::uint32_t at = 0, count = 1; at < count; ++at) {
      const Place place = found[at].place;
      if ((flags[place] & kNearRules) != 0) {
        count_ = count;
        if (spread_by_the_rules(at)) return count_ - 1;
        count = count_;
        continue;
      }
      // Four directions at a time, with no branch on the walls.
      for (unsigned open = ways[place], first = 0; open != 0; open >>= 4U, first += 4) {
        for (unsigned way = 0; way < 4; ++way) {
          const Place next = place + jumps[first + way];
          const unsigned is_new = (open >> way) & ~flags[next] & kFound;
          found[count] = {next, at};
          count += is_new;
          flags[next] |= is_new;
        }
      }
    }
    throw std::logic_error{"a zone on offer cannot be walked to"};
  }

  void add(Cell cell, std::uint32_t parent) {
    found_[count_] = {cells_.place_of(cell), parent};
    flags_[found_[count_++].place] |= kFound;
  }

  /// True if the trip ends one step on. The search goes on from no cell that changes a counter.
  bool spread_by_the_rules(std::uint32_t at) {
    const Cell from = cells_.cell_of(found_[at].place);
    bool has_ended = false;
    const auto try_step = [&](Cell to) {
      if (has_ended || (flags_[cells_.place_of(to)] & kFound) != 0 ||
          play_.judge(from, to) != nullptr)
        return;
      const bool wins =
          level_.kind(to) == Kind::exit && is_met(game_.goal(), play_.has_every_key(), true);
      // A plan that heeds no exit wins at the first that it meets.
      has_ended = pending_.contains(game_.graph().zone_at(to)) || (wins && !game_.stops_at_exits);
      if (has_ended || (!wins && !play_.would_change())) add(to, at);
    };
    game_.budget().spend(16);
    for (const Direction step : steps_of(play_.rules().movement().moves))
      try_step(from + offset(step));
    const std::int32_t portal = level_.portal_at(from);
    if (portal == kNone || !is_portal_found_[portal])
      play_.rules().for_each_far_target(from, try_step);
    if (portal != kNone) is_portal_found_[portal] = true;
    return has_ended;
  }

  const Game& game_;
  const LevelGraph& cells_;
  const Level& level_;
  Play play_;
  ZoneSet pending_;
  std::vector<std::uint8_t> flags_;  // of each place
  std::vector<bool> is_portal_found_;
  std::vector<Found> found_;  // has room for every cell, and one more
  std::uint32_t count_ = 0;
};

}  // namespace

std::optional<GameState> follow_plan(const Game& game, const ZonePlan& plan,
                                     std::vector<Trip>* trips) {
  FreeAreas areas{game};
  GameState state = game.start();
  for (const auto& [move, keys] : plan) {
    if (move.zone != kNone) {
      if (!areas.offers(move) || (game.stops_at_exits && game.is_over(state))) return std::nullopt;
      game.enter(state, move);
      if (trips != nullptr) trips->push_back({move.agent, {move.zone}});
    }
    areas.settle(state, keys, trips);
  }
  return state;
}

std::vector<Step> walk_plan(const Game& game, const ZonePlan& plan) {
  std::vector<Trip> trips;
  follow_plan(game, plan, &trips);
  PlanWalker walker{game};
  std::vector<Step> steps;
  for (const Trip& trip : trips) walker.run(trip, steps);
  return steps;
}

std::optional<std::vector<Step>> find_win(const LevelGraph& cells, Budget& budget) {
  const ZoneGraph graph{cells, budget};
  const Game game{graph, budget};
  const std::optional<ZonePlan> plan = WinSearch{game, Aim::of_goal(game)}.find_plan(game.start());
  return plan ? std::optional{walk_plan(game, *plan)} : std::nullopt;
}

}  // namespace leewave::detail
