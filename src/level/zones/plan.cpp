#include "level/zones/plan.hpp"

#include <memory>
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
        first_ride_{static_cast<Place>(cells_.ways().size())},
        flags_(first_ride_ + cells_.rides().size(), kWall),
        is_portal_found_(level_.portals().size()),
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        found_{std::make_unique_for_overwrite<Found[]>(level_.shape().size() +
                                                       cells_.rides().size() + 1)} {
    const std::span<const Kind> kinds = level_.kinds();
    const Shape shape = level_.shape();
    const bool is_plain =
        cells_.rules().movement().moves == Moves::four && !level_.has_thin_walls();
    for (std::int32_t row = 0; row < shape.rows; ++row) {
      std::ranges::transform(kinds.subspan(shape.index({row, 0}), shape.cols),
                             &flags_[cells_.place_of({row, 0})],
                             [open = is_plain ? 0 : kAsksWays](Kind kind) -> std::uint8_t {
                               return kind == Kind::wall ? kWall : open;
                             });
    }
    for (auto at = kinds.begin();
         (at = std::find_if(at, kinds.end(), [](Kind kind) { return kind > Kind::cost; })) !=
         kinds.end();
         ++at) {
      mark_rules_at(level_.shape().cell(at - kinds.begin()));
    }
    for (const Cell cell : cells_.yards().cells()) mark_rules_at(cell);
    std::fill(flags_.begin() + first_ride_, flags_.end(), kNearRules);
  }

  /// Goes to the nearest zone of the trip, and on until none is left or the goal is met.
  void run(const Trip& trip, std::vector<Step>& steps) {
    trip_ = &trip;
    // A ride that lies within a zone is no trip of its own.
    for (auto next = play_.dictated(); next && next->agent != trip.agent && !play_.is_won();
         next = play_.dictated()) {
      steps.push_back(*next);
      play_.follow({&*next, 1});
    }
    for (const std::int32_t zone : trip.zones) pending_.insert(zone);
    for (std::size_t left = trip.zones.size(); left > 0 && !play_.is_won(); --left) {
      Place place = place_now();
      if (trip.terms != kNone || !pending_.contains(zone_at(place))) {
        const std::size_t first = steps.size();
        const std::uint32_t last = search(place);
        for (std::uint32_t at = last; at != 0; at = found_[at].parent) {
          steps.push_back({trip.agent, cell_of(found_[at].place)});
        }
        std::ranges::reverse(std::span{steps}.subspan(first));
        play_.follow(std::span{steps}.subspan(first));
        place = found_[last].place;
      }
      pending_.erase(zone_at(place));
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
  /// Walls alone do not tell which steps there are from here.
  static constexpr std::uint8_t kAsksWays = 4;
  static constexpr std::uint8_t kWall = 8;

  void mark_rules_at(Cell cell) {
    const Place place = cells_.place_of(cell);
    flags_[place] |= kNearRules;
    for (const Direction step : kAllDirections) flags_[place + cells_.jump(step)] |= kNearRules;
  }

  Cell cell_of(Place place) const {
    return place < first_ride_ ? cells_.cell_of(place) : cells_.rides()[place - first_ride_].cell;
  }

  std::int32_t zone_at(Place place) const {
    return place < first_ride_ ? game_.graph().zone_at(cell_of(place))
                               : game_.graph().zone_of_ride(place - first_ride_);
  }

  Place place_now() const {
    const Cell cell = play_.positions()[trip_->agent];
    const std::optional<Step> next = play_.dictated();
    return next ? first_ride_ + cells_.index_of({cell, next->cell}) : cells_.place_of(cell);
  }

  /// Where a legal step ends. A ride whose step is not legal ends at once, but for one that is
  /// looked for, or that a step with effects begins.
  Place place_after(Cell from, Cell to, bool has_effects) {
    const std::int32_t ride = cells_.ride_after(from, to);
    const bool rides =
        ride != kNone && (has_effects || pending_.contains(zone_at(first_ride_ + ride)) ||
                          play_.judge(trip_->agent, to, cells_.rides()[ride].next) == nullptr);
    return rides ? first_ride_ + ride : cells_.place_of(to);
  }

  /// What a step does depends on the side that it comes from only if it is a push.
  bool ends_trip(Cell from, Place place) const {
    return pending_.contains(zone_at(place)) &&
           (game_.graph().yard_pushed_in(trip_->terms) == kNone ||
            from == game_.graph().terms()[trip_->terms].from);
  }

  /// The index, among those found, of the nearest place at which the trip may end.
  std::uint32_t search(Place from) {
    std::uint8_t* const flags = flags_.data();
    Found* const found = found_.get();
    forget_last_search();
    add(from, 0);
    const Place down = cells_.jump(Direction::down);
    for (std::uint32_t at = 0, count = 1; at < count; ++at) {
      const Place place = found[at].place;
      const auto reach = [&](Place next) {
        found[count] = {next, at};
        count += (flags[next] & (kFound | kWall)) == 0 ? 1 : 0;
        flags[next] |= kFound;
      };
      if (flags[place] == kFound) {
        for (const Place next : {place - down, place + down, place - 1, place + 1}) reach(next);
      } else if ((flags[place] & kNearRules) == 0) {
        for (const Direction step : kAllDirections) {
          if ((cells_.ways()[place] & LevelGraph::bit(step)) != 0) reach(place + cells_.jump(step));
        }
      } else {
        count_ = count;
        if (spread_by_the_rules(at)) return count_ - 1;
        count = count_;
      }
    }
    throw std::logic_error{"a zone on offer cannot be walked to"};
  }

  void forget_last_search() {
    if (count_ > flags_.size() / 32) {
      for (std::uint8_t& each : std::span{flags_}) each &= ~kFound;
    } else {
      for (const Found old : std::span{found_.get(), count_}) flags_[old.place] &= ~kFound;
    }
    game_.budget().spend(count_);
    is_portal_found_.assign(is_portal_found_.size(), false);
    count_ = 0;
  }

  void add(Place place, std::uint32_t parent) {
    found_[count_] = {place, parent};
    flags_[found_[count_++].place] |= kFound;
  }

  /// True if the trip ends one step on. The search goes on from no cell that changes a counter.
  bool spread_by_the_rules(std::uint32_t at) {
    const Place place = found_[at].place;
    const Cell from = cell_of(place);
    bool has_ended = false;
    const auto try_step = [&](Cell to) {
      const bool is_known = game_.graph().only_opens() && cells_.rides().empty() &&
                            (flags_[cells_.place_of(to)] & kFound) != 0;
      if (has_ended || is_known || play_.judge(trip_->agent, from, to) != nullptr) return;
      const bool has_effects = play_.would_change();
      const Place next = place_after(from, to, has_effects);
      const bool wins =
          level_.kind(to) == Kind::exit && is_met(game_.goal(), play_.has_every_key(), true);
      // A plan that heeds no exit wins at the first that it meets.
      has_ended = ends_trip(from, next) || (wins && !game_.stops_at_exits);
      if (has_ended || (!wins && !has_effects && (flags_[next] & kFound) == 0)) add(next, at);
    };
    game_.budget().spend(16);
    if (place >= first_ride_) {
      try_step(cells_.rides()[place - first_ride_].next);
      return has_ended;
    }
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
  const Trip* trip_ = nullptr;
  ZoneSet pending_;
  Place first_ride_;                 // the places of rides follow those of cells
  std::vector<std::uint8_t> flags_;  // of each place
  std::vector<bool> is_portal_found_;
  /// Has room for every cell and ride, and one more.
  std::unique_ptr<Found[]> found_;  // NOLINT(modernize-avoid-c-arrays)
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
      if (trips != nullptr) trips->push_back({move.agent, {move.zone}, move.terms});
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
  for (std::size_t index = 0; index < trips.size(); ++index) {
    // A lone agent need not stop on its way off a switch, or out of a gate.
    const Trip& trip = trips[index];
    const bool is_on_the_way = !game.graph().only_opens() &&
                               game.graph().level().starts().size() == 1 &&
                               index + 1 < trips.size() && trip.terms == kNone &&
                               game.graph()[trip.zones.front()].kind == ZoneKind::ground;
    if (!is_on_the_way) walker.run(trip, steps);
  }
  return steps;
}

std::optional<std::vector<Step>> find_win(const LevelGraph& cells, Budget& budget) {
  const ZoneGraph graph{cells, budget};
  const Game game{graph, budget};
  const std::optional<ZonePlan> plan = WinSearch{game, Aim::of_goal(game)}.find_plan(game.start());
  return plan ? std::optional{walk_plan(game, *plan)} : std::nullopt;
}

}  // namespace leewave::detail
