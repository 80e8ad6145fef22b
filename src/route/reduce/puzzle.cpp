#include "route/reduce/puzzle.hpp"

#include <algorithm>

namespace leewave::detail {

Puzzle::Puzzle(const Reduction& reduction, const Techniques& techniques) : reduction_{reduction} {
  const Network& original = reduction.network();
  network_.doors = original.doors;
  network_.names = original.names;
  network_.goal = original.goal;
  network_.whole_costs = original.whole_costs;
  network_.properties = original.properties;
  network_.symmetric = original.symmetric;

  const std::vector<std::int32_t> renamed = choose_nodes(techniques);
  join_nodes(renamed);
  for (const std::int32_t start : original.starts) network_.starts.push_back(renamed[start]);
  network_.keys.reserve(original.keys.size());
  for (std::int32_t key = 0; key < std::ssize(original.keys); ++key) {
    const std::int32_t node = renamed[reduction.home(key)];
    const std::int32_t name = original.keys[key].name;
    if (node != kNone && reduction.is_asked_for(name)) network_.keys.push_back({node, name});
  }

  bit_count_ = static_cast<std::int32_t>(required_.size());
  number_optional_checkpoints(techniques);
  door_bits_.reserve(network_.doors.size());
  for (const Lock& door : network_.doors) {
    door_bits_.push_back(door.spends ? bit_count_++ : kNone);
  }
  for (std::int32_t node = 0; node < network_.size(); ++node) {
    const std::int32_t door = network_.nodes[node].door;
    if (door == kNone) continue;
    places_[node].bits.door = door_bits_[door];
    is_open_ = false;
  }
  set_words_ = words_for(bit_count_);
  takes_turns_ = is_open_ && techniques.agents_take_turns.serves(network_.properties);
}

// If one key opens every door of its name for good, it makes no difference which of the copies was
// fetched, and no other is worth a visit after that. So the copies share a bit.
void Puzzle::number_optional_checkpoints(const Techniques& techniques) {
  struct Name {
    bool one_is_enough = true;
    std::int32_t first_node = kNone;
  };
  const auto is_numbered = [&](const Network::Key& key) {
    return bits(key.node).checkpoint != kNone;
  };
  if (std::ranges::all_of(network_.keys, is_numbered)) return;
  std::vector<Name> names(network_.names,
                          {techniques.merge_spare_keys.serves(network_.properties)});
  for (const Lock& door : network_.doors) {
    if (door.spends || door.count > 1) names[door.name].one_is_enough = false;
  }
  for (const Network::Key& key : network_.keys) {
    if (is_numbered(key)) continue;
    Place& place = places_[key.node];
    Name& name = names[key.name];
    // A start may hold keys of several names.
    const bool may_share = name.one_is_enough && !reduction_.site(place.origin).is_start;
    if (may_share && name.first_node != kNone) {
      place.bits.checkpoint = bits(name.first_node).checkpoint;
      place.shares_bit = places_[name.first_node].shares_bit = true;
    } else {
      place.bits.checkpoint = bit_count_++;
      if (may_share) name.first_node = key.node;
    }
  }
}

double Puzzle::least_finish() const {
  double least = 0;
  for (const Node& node : network_.nodes) least = std::min(least, node.finish);
  return least * agents();
}

bool Puzzle::has_had_turn(State state, std::int32_t agent) const {
  const std::vector<std::int32_t>& starts = network_.starts;
  for (std::int32_t later = agents() - 1; takes_turns_ && later > agent; --later) {
    if (position(state, later) != starts[later] && team(starts[later]) == team(starts[agent])) {
      return true;
    }
  }
  return false;
}

// A node that is nothing but a place between two others is only ever walked through, so its edges
// can be joined.
bool Puzzle::is_chain_link(std::int32_t origin) const {
  const Network& original = reduction_.network();
  const Reduction::Site& site = reduction_.site(origin);
  const double plain_finish = needs_exit(original.goal) ? kInfinity : 0;
  if (site.edges_in != 2 || site.edges_out != 2 || site.is_start || site.door != kNone ||
      site.finish < plain_finish || !original.nodes[origin].relays ||
      reduction_.opens_something(origin)) {
    return false;
  }
  std::int32_t other = kNone;
  for (const Edge& out : original.edges_from(origin)) {
    if (!reduction_.site(out.to).remains) continue;
    const auto entrances = original.edges_from(out.to);
    const auto in = std::ranges::find(entrances, origin, &Edge::to);
    if (out.to == other || in == entrances.end() || out.is_guarded() || in->is_guarded()) {
      return false;
    }
    other = out.to;
  }
  return true;
}

/// Returns the new index of each original node, or kNone.
std::vector<std::int32_t> Puzzle::choose_nodes(const Techniques& techniques) {
  const Network& original = reduction_.network();
  std::vector<std::int32_t> renamed(original.size(), kNone);
  places_.reserve(original.size());
  network_.nodes.reserve(original.size());
  required_.reserve(original.keys.size());
  for (std::int32_t origin = 0; origin < original.size(); ++origin) {
    const Reduction::Site& site = reduction_.site(origin);
    if (!site.remains) continue;
    // Keys that open nothing, and that every route passes on its way to another required node, are
    // picked up without any planning.
    const auto is_on_the_way = [&] {
      return techniques.drop_keys_on_the_way.serves(network_.properties) &&
             !reduction_.opens_something(origin) && reduction_.precedes_required(origin, false);
    };
    const bool is_required = site.is_required && !site.is_start && !is_on_the_way();
    if (!is_required && techniques.contract_chains.serves(network_.properties) &&
        is_chain_link(origin))
      continue;

    renamed[origin] = network_.size();
    places_.push_back({origin, site.team});
    if (is_required) {
      places_.back().bits.checkpoint = static_cast<std::int32_t>(required_.size());
      required_.push_back(network_.size());
    }
    const Node& node = original.nodes[origin];
    network_.nodes.push_back({site.finish, node.entry, site.door, node.relays});
  }
  return renamed;
}

void Puzzle::join_nodes(const std::vector<std::int32_t>& renamed) {
  const Network& original = reduction_.network();
  network_.edges.reserve(original.edges.size());
  chains_.reserve(2 * original.edges.size());
  network_.first_edge.reserve(places_.size() + 1);
  network_.first_edge.push_back(0);
  for (std::int32_t from = 0; from < network_.size(); ++from) {
    for (const Edge& first : original.edges_from(places_[from].origin)) {
      if (!reduction_.site(first.to).remains) continue;
      const auto walk = static_cast<std::int32_t>(chains_.size());
      const Edge* last = &first;
      double cost = first.cost;
      chains_.push_back(original.index_of(first));
      while (renamed[last->to] == kNone) {
        last = &*std::ranges::find_if(original.edges_from(last->to), [&](const Edge& next) {
          return next.to != last->from && reduction_.site(next.to).remains;
        });
        cost += last->cost;
        chains_.push_back(original.index_of(*last));
      }
      chains_.push_back(kNone);
      if (renamed[last->to] == from) continue;
      network_.edges.push_back({from, renamed[last->to], cost, walk, first.guards});
      is_open_ = is_open_ && !first.is_guarded();
    }
    network_.first_edge.push_back(static_cast<std::int32_t>(network_.edges.size()));
  }
}

std::vector<Word> Puzzle::initial_state() const {
  std::vector<Word> state(state_words());
  for (std::int32_t agent = 0; agent < agents(); ++agent) {
    apply({agent, network_.starts[agent]}, state);
  }
  return state;
}

void Puzzle::append_legs(std::int32_t agent, std::int32_t edge, std::vector<Leg>& legs) const {
  for (std::int32_t at = network_.edges[edge].walk; chains_[at] != kNone; ++at) {
    legs.push_back({agent, chains_[at]});
  }
}

}  // namespace leewave::detail
