// The inner loop has no branch that depends on the maze. An arrival queues a step through each exit
// but the one that it came by, straight from a table, and one at a cell that is already reached
// finds no exits.
#include "search/methods/corridor_queue.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "bits/packing.hpp"
#include "kernels/tile_runs.hpp"

namespace leewave::detail {
namespace {

constexpr int kGreatestQueuedCost = 255;
constexpr std::uint64_t kNever = ~std::uint64_t{0};

constexpr std::size_t index_of(std::uint64_t arrival) { return (arrival & 0xFFFFFFFF) >> 2; }
constexpr std::int32_t steps_of(std::uint64_t arrival) {
  return static_cast<std::int32_t>(arrival >> 32);
}

constexpr std::uint64_t later_by(std::uint64_t arrival, std::int32_t amount) {
  return arrival + (static_cast<std::uint64_t>(amount) << 32);
}

}  // namespace

bool CorridorQueue::can_take_costs(const Terrain& terrain) {
  return !terrain.has_diagonals() && terrain.barred.empty() && !terrain.links.has_fractions() &&
         terrain.costs.integers({}) != nullptr && terrain.costs.greatest() <= kGreatestQueuedCost &&
         static_cast<double>(terrain.texture.open_cells) + terrain.links.total_length() <
             kUnreachable / (2.0 * kGreatestQueuedCost);
}

std::size_t CorridorQueue::setup_visits(const Terrain& terrain) {
  return terrain.open.tiles().size() / 8;
}

void CorridorQueue::make_table(std::int32_t cols) {
  index_steps_ = {-cols, cols, -1, 1};
  for (int exits = 0; exits < kReached; ++exits) {
    for (int came = 0; came < 4; ++came) {
      Onward& onward = onward_[exits][came];
      onward.count = 0;
      for (int goes = 0; goes < 4 && onward.count < onward.steps.size(); ++goes) {
        if ((exits >> goes & 1) == 0 || goes == (came ^ 1)) continue;
        const Arrival step = later_by(0, 1) + (std::int64_t{index_steps_[goes]} * 4) + goes - came;
        onward.steps[onward.count] = step - (onward.count == 0 ? 0 : onward.steps[0]);
        ++onward.count;
      }
    }
  }
}

void CorridorQueue::begin(const Terrain& terrain, std::span<const Cell> sources, bool reverse) {
  if (index_steps_[1] != terrain.shape.cols) make_table(terrain.shape.cols);
  states_.resize(exits_size(terrain.shape));
  unpack_exits(terrain.open, terrain.shape, states_.data());
  queue_.resize(std::max({queue_.size(), 8 * sources.size(), std::size_t{2048}}));
  tail_ = 0;
  links_.clear();
  under_way_.clear();
  taken_.clear();
  due_ = kNever;
  for (auto [from, to, length] : terrain.links.each()) {
    if (!terrain.open.test(from) || !terrain.open.test(to)) continue;
    if (reverse) std::swap(from, to);
    links_.push_back(
        {terrain.shape.index(from), terrain.shape.index(to), static_cast<std::int32_t>(length)});
    if (terrain.has_unit_steps()) states_[links_.back().from] |= kEntrance;
  }
  for (const Cell source : sources) set_out(terrain.shape.index(source), 0);
}

/// Queues the steps out of a source. `mark` is added to each.
void CorridorQueue::set_out(std::size_t index, Arrival mark) {
  if (states_[index] >= kEntrance) enter_links(mark + (index * 4));
  queue_exits(mark + (index * 4), states_[index] % kReached);
  states_[index] = kReached;
}

/// `at` has no direction.
void CorridorQueue::queue_exits(Arrival at, int exits) {
  if (tail_ + 4 > queue_.size()) queue_.resize(2 * queue_.size());
  for (int goes = 0; goes < 4; ++goes) {
    if ((exits >> goes & 1) == 0) continue;
    queue_[tail_++] = later_by(at, 1) + (std::int64_t{index_steps_[goes]} * 4) + goes;
  }
}

void CorridorQueue::enter_links(Arrival arrival) {
  states_[index_of(arrival)] -= kEntrance;
  for (const IndexLink& link : links_) {
    if (link.from != index_of(arrival)) continue;
    under_way_.push({later_by(0, steps_of(arrival) + link.length), link});
  }
  due_ = under_way_.front().rank;
}

/// Takes the link that is due. The queue holds no earlier arrival, and none more than a step later,
/// so it stays in order. Returns false if `arrive` ends the search.
template <class Arrive>
bool CorridorQueue::leave_link(Arrive arrive) {
  const auto [time, link] = under_way_.pop();
  due_ = under_way_.empty() ? kNever : under_way_.front().rank;
  Arrival arrival = time + (link.to * 4);
  if (states_[link.to] >= kEntrance) enter_links(arrival);
  const int state = arrive(arrival, states_[link.to]);
  if (state >= kReached) return true;
  states_[link.to] = kReachedByLink;
  taken_.push_back(link);
  if (state != kStop) queue_exits(arrival, state);
  return state != kStop;
}

/// Moves the only two arrivals that there are, which may be one, on along straight corridors. Here
/// the branches can be predicted, so a step need not wait for the one before.
template <bool kHasLinks, class Arrive>
void CorridorQueue::run_straight(Arrival& first, Arrival& second, Arrive arrive) {
  const auto exits_along = [](Arrival arrival) { return (arrival & 2) == 0 ? 0b0011 : 0b1100; };
  std::uint8_t* const states = states_.data();
  Arrival a = first;
  Arrival b = second;
  const Arrival step_a = onward_[exits_along(a)][a & 3].steps[0];
  const Arrival step_b = onward_[exits_along(b)][b & 3].steps[0];
  for (const int along_a = exits_along(a), along_b = exits_along(b);
       states[index_of(a)] == along_a && states[index_of(b)] == along_b; a += step_a, b += step_b) {
    if (a != b && index_of(a) == index_of(b)) break;  // They meet.
    if (kHasLinks && a >= due_) break;
    arrive(a, states[index_of(a)]);
    if (a != b) arrive(b, states[index_of(b)]);
  }
  first = a;
  second = b;
}

/// A load waits for the addresses of the stores before it, so all the loads come first. Returns the
/// new tail, or null if `arrive` ends the search.
template <int kGroup, bool kHasLinks, class Arrive>
inline auto CorridorQueue::take_group(const Arrival* head, Arrival* tail,
                                      std::span<std::uint8_t> states, Arrive arrive) -> Arrival* {
  std::array<Arrival, kGroup> arrivals;
  std::array<const Onward*, kGroup> onward;
  for (int i = 0; i < kGroup; ++i) arrivals[i] = head[i];
  for (int i = 0; i < kGroup; ++i) {
    if (kHasLinks && states[index_of(arrivals[i])] >= kEntrance) [[unlikely]] {
      enter_links(arrivals[i]);
    }
    const int state = arrive(arrivals[i], states[index_of(arrivals[i])]);
    if (state == kStop) return nullptr;
    onward[i] = &onward_[state][arrivals[i] & 3];
  }
  for (int i = 0; i < kGroup; ++i) {
    const auto& [steps, count] = *onward[i];
    const auto [first, second, third] = steps;
    Arrival* const to = std::exchange(tail, tail + count);
    to[0] = arrivals[i] + first;
    to[1] = to[0] + second;
    to[2] = to[0] + third;
  }
  return tail;
}

/// Takes arrivals until the queue is empty or its array is full, or until a link is due. Returns
/// false if `arrive` ends the search.
template <bool kHasUnitSteps, bool kHasLinks, class Arrive>
inline bool CorridorQueue::take_round(Arrive arrive) {
  constexpr int kWideGroup = kHasUnitSteps ? 4 : 3;  // as many as the registers hold
  const std::span<std::uint8_t> states{states_};
  Arrival* head = queue_.data();
  Arrival* tail = queue_.data() + tail_;
  const auto is_early = [&] { return !kHasLinks || *head < due_; };
  [[maybe_unused]] Arrival recent_turns = ~Arrival{0};  // two bits for each group
  [[maybe_unused]] Arrival last = 0;
  for (const Arrival* end = &queue_.back() - (3 * kWideGroup);
       tail != nullptr && head < tail && tail < end && is_early();) {
    if (tail - head >= kWideGroup) {
      tail = take_group<kWideGroup, kHasLinks>(std::exchange(head, head + kWideGroup), tail, states,
                                               arrive);
      continue;
    }
    if constexpr (kHasUnitSteps) {
      const Arrival turned = std::exchange(last, *head) ^ *head;
      recent_turns = (recent_turns << 2) | (turned & 3) | static_cast<Arrival>(tail - head > 2);
      if (static_cast<std::uint16_t>(recent_turns) == 0) {
        run_straight<kHasLinks>(*head, tail[-1], arrive);
        if (!is_early()) break;
      }
    }
    tail = tail - head == 1
               ? take_group<1, kHasLinks>(head++, tail, states, arrive)
               : take_group<2, kHasLinks>(std::exchange(head, head + 2), tail, states, arrive);
  }
  if (tail == nullptr) return false;
  tail_ = tail - head;
  std::memmove(queue_.data(), head, tail_ * sizeof(Arrival));
  return true;
}

/// Calls `arrive(arrival, state)`, which may change both, and returns the state to go on from.
template <bool kHasUnitSteps, bool kHasLinks, class Arrive>
void CorridorQueue::drain(Arrive arrive) {
  for (bool goes_on = true; goes_on && (tail_ > 0 || due_ != kNever);) {
    if (2 * tail_ > queue_.size()) queue_.resize(2 * queue_.size());
    const bool is_link_due = kHasLinks && (tail_ == 0 || queue_[0] >= due_);
    goes_on = is_link_due ? leave_link(arrive) : take_round<kHasUnitSteps, kHasLinks>(arrive);
  }
}

template <class Arrive>
void CorridorQueue::drain_unit_steps(Arrive arrive) {
  if (links_.empty()) {
    drain<true, false>(arrive);
  } else {
    drain<true, true>(arrive);
  }
}

void CorridorQueue::flood(const Terrain& terrain, std::span<const Cell> sources, bool reverse,
                          std::span<std::int32_t> field) {
  begin(terrain, sources, reverse);
  write_unreached(field);
  for (const Cell source : sources) field[terrain.shape.index(source)] = 0;
  if (!terrain.has_unit_steps()) {
    flood_with_costs(terrain, reverse, field);
    return;
  }
  drain_unit_steps([distances = field.data()](Arrival arrival, std::uint8_t& state) {
    std::int32_t& distance = distances[index_of(arrival)];
    distance = std::min(distance, steps_of(arrival));
    return std::exchange(state, kReached);
  });
}

/// In a maze without loops the order of arrivals does not matter. Where there are loops, a lower
/// arrival corrects the cells behind it. So the search advances by stretches of distance, as in
/// U. Meyer and P. Sanders, "Delta-stepping", 2003, and shortens them while corrections are many.
void CorridorQueue::flood_with_costs(const Terrain& terrain, bool reverse,
                                     std::span<std::int32_t> field) {
  costs_.resize(field.size());
  write_tiles(terrain.shape, costs_, Reading<std::int32_t>{.cutoff = kUnreachable},
              [&](Cell tile) { return terrain.costs.integers(tile); });
  if (reverse) {
    for (Arrival& arrival : std::span{queue_}.first(tail_)) {
      arrival = later_by(arrival, costs_[index_of(arrival) - index_steps_[arrival & 3]] - 1);
    }
  }

  const auto longest =
      static_cast<std::int32_t>(32 * (terrain.costs.least() + terrain.costs.greatest()));
  for (std::int32_t stretch = longest / 32, horizon = stretch;
       offer_links(reverse, field.data()) || tail_ > 0; horizon += stretch) {
    const bool went_well = advance_to(horizon, reverse, field.data());
    stretch = went_well ? std::min(longest, stretch + (stretch / 4) + 1) : (stretch + 1) / 2;
    queue_.resize(std::max(queue_.size(), later_.size()));
    std::ranges::copy(later_, queue_.begin());
    tail_ = later_.size();
    later_.clear();
  }
}

/// With costs, links are looked at between the stretches. Returns true if any lowered a distance.
bool CorridorQueue::offer_links(bool reverse, std::int32_t* distances) {
  bool has_lowered = false;
  for (const auto& [from, to, length] : links_) {
    if (distances[from] == kUnreachable) continue;
    const std::int32_t offered = distances[from] + (length * costs_[reverse ? from : to]);
    if (offered >= distances[to]) continue;
    distances[to] = offered;
    queue_exits(later_by(to * 4, offered + (reverse ? costs_[to] - 1 : 0)), states_[to]);
    has_lowered = true;
  }
  return has_lowered;
}

/// An arrival counts the cost of its last step as 1 until it is taken. Returns true if at most a
/// quarter of the distances that it gave were corrections.
bool CorridorQueue::advance_to(std::int32_t horizon, bool reverse, std::int32_t* distances) {
  std::int64_t balance = 0;
  drain<false, false>([&, horizon, distances, on_entering = reverse ? 0 : -1,
                       costs = costs_.data()](Arrival& arrival, std::uint8_t exits) {
    const std::int32_t extra = costs[index_of(arrival)] - 1;
    const std::int32_t offered = steps_of(arrival) + (extra & on_entering);
    if (offered > horizon) {
      later_.push_back(arrival);
      return 0;
    }
    const std::int32_t known = distances[index_of(arrival)];
    const auto is_lower = static_cast<int>(offered < known);
    distances[index_of(arrival)] = std::min(known, offered);
    balance += (4 * static_cast<int>(known == kUnreachable)) - (3 * is_lower);
    arrival = later_by(arrival, extra);
    return exits * is_lower;
  });
  return balance >= 0;
}

/// A lone goal may send out a wave of its own. The two first meet after half the distance, rounded
/// up, and the cells' colours on a chessboard tell whether it was rounded.
std::int32_t CorridorQueue::find(const Terrain& terrain, Cell start, std::span<const Cell> goals,
                                 std::vector<Cell>* path) {
  constexpr Arrival kFromGoal = Arrival{1} << 63;
  const Shape shape = terrain.shape;
  begin(terrain, {&start, 1}, false);
  // Straight corridors are run faster while there are only two fronts.
  const bool from_both_ends = goals.size() == 1 && links_.empty() &&
                              20 * terrain.texture.corners > terrain.texture.open_cells;
  if (from_both_ends) set_out(shape.index(goals[0]), kFromGoal);
  for (const Cell goal : goals) states_[shape.index(goal)] = kReachedFromGoal;
  Arrival last = 0;
  drain_unit_steps([&](Arrival arrival, std::uint8_t& state) {
    const unsigned before = state;
    const unsigned own = kReached + (4 * static_cast<unsigned>(arrival / kFromGoal));
    if ((before ^ own) / 4 == 1) {
      last = arrival;
      return kStop;
    }
    // Written as arithmetic, since a branch here could not be predicted.
    state = before + ((before < kReached) * (own + (arrival & 3) - before));
    return static_cast<int>(before);
  });
  if (last == 0) return -1;

  const std::int32_t own_steps = steps_of(last & ~kFromGoal);
  const std::int32_t other_steps =
      from_both_ends ? own_steps - (colour_of(start) ^ colour_of(goals[0])) : 0;
  if (path != nullptr && !links_.empty()) {
    if (states_[index_of(last)] != kReachedByLink) states_[index_of(last)] = last & 3;
    walk_home_by_links(shape, index_of(last), start, *path);
  } else if (path != nullptr) {
    path->resize(own_steps + other_steps + 1);
    const std::ptrdiff_t homeward = last >= kFromGoal ? 1 : -1;
    Cell* const meeting = path->data() + (last >= kFromGoal ? other_steps : own_steps);
    *meeting = shape.cell(index_of(last));
    walk_home(index_of(last), other_steps, meeting, -homeward);
    states_[index_of(last)] = last & 3;
    walk_home(index_of(last), own_steps, meeting, homeward);
  }
  return own_steps + other_steps;
}

/// Goes back `steps` from the cell at `index` and `place`, writing each `stride` after the last.
void CorridorQueue::walk_home(std::size_t index, std::int32_t steps, Cell* place,
                              std::ptrdiff_t stride) const {
  for (Cell cell = *place; steps > 0; --steps) {
    const int came = states_[index] & 3;
    index -= index_steps_[came];
    *(place += stride) = cell = cell - offset(static_cast<Direction>(came));
  }
}

void CorridorQueue::walk_home_by_links(Shape shape, std::size_t index, Cell start,
                                       std::vector<Cell>& path) const {
  path.clear();
  for (Cell cell = shape.cell(index); path.emplace_back(cell) != start;) {
    if (states_[index] == kReachedByLink) {
      index = std::ranges::find(taken_, index, &IndexLink::to)->from;
      cell = shape.cell(index);
    } else {
      const int came = states_[index] & 3;
      index -= index_steps_[came];
      cell = cell - offset(kAllDirections[came]);
    }
  }
  std::ranges::reverse(path);
}

}  // namespace leewave::detail
