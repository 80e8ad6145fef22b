// How the blocks of one yard can lie, and how they can lie at the end of a game.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "level/zones/free_areas.hpp"

namespace leewave::detail {

/// It plays the yard by itself, with everything else as open as it can be, and numbers the layouts
/// that it meets. So it takes the same time whatever the other yards hold. For one agent.
class Layouts {
 public:
  /// Gives up past `most_states` pairs of a layout and a zone. `game` must outlive this.
  Layouts(const Game& game, std::int32_t yard, std::size_t most_states);

  /// False if it gave up, and then the rest of the class is not to be used.
  bool are_known() const { return are_known_; }
  /// Those that may follow the state's.
  IndexSet after(const GameState& state) const;
  /// Those in which an agent may be in the zone.
  const IndexSet& met_at(std::int32_t zone) const { return met_at_[zone]; }
  /// Those in which an agent can be in the zone, and be able to undo all that it does next. Null
  /// for a zone that is no place.
  const IndexSet* at_rest(std::int32_t zone) const {
    return places_[zone] == kNone ? nullptr : &at_rest_[places_[zone]];
  }
  /// Those in which a fact about one of the yard's variables holds.
  const IndexSet& where(const Fact& fact) const;

 private:
  /// The values of the yard's variables.
  using Layout = std::u32string;
  using Edges = std::vector<std::pair<std::int32_t, std::int32_t>>;

  void find_places();
  ZoneFlood flood_outside(std::int32_t zone) const;
  std::vector<std::int32_t> places_ahead(std::int32_t zone) const;
  bool is_about_yard(const ZoneLink& link) const;
  void find_where_met();
  Layout layout_of(const GameState& state) const;
  std::int32_t number(Layout layout);
  std::int32_t node_of(std::int32_t layout, std::int32_t place) const {
    return (layout * static_cast<std::int32_t>(zones_.size())) + place;
  }
  Truth truth(const Layout& layout, const Fact& fact) const;
  std::int32_t layout_after(std::int32_t layout, const ZoneLink& link);
  bool play(std::size_t most_states);
  void expand(std::int32_t node, const std::vector<std::int32_t>& outside);
  void reach(std::int32_t node);
  void find_rest();

  const Game& game_;
  const ZoneGraph& graph_;
  std::int32_t yard_;
  Budget::Lease lease_;
  std::vector<std::int32_t> variables_;
  std::vector<std::int32_t> slots_;  // of each variable in a layout, or kNone
  std::vector<std::int32_t> zones_;  // of each place: the ends of the links that are about the yard
  std::vector<std::int32_t> places_;  // of each zone, or kNone
  std::unordered_map<Layout, std::int32_t> numbers_;
  std::vector<const Layout*> layouts_;
  std::vector<bool> is_reached_;  // of each node, which is a layout and a place
  std::vector<std::int32_t> open_;
  Edges edges_;       // that may be taken
  Edges sure_edges_;  // to a node from another, which can be taken whatever else is so
  Edges pushes_;      // between layouts
  Adjacency<std::int32_t> next_layouts_;
  std::vector<IndexSet> met_at_;                                             // of each zone
  std::vector<IndexSet> at_rest_;                                            // of each place
  mutable std::vector<std::vector<std::pair<Fact, IndexSet>>> known_facts_;  // of each slot
  bool are_known_ = false;
};

}  // namespace leewave::detail
