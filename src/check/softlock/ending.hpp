// What is known of the state in which a game is stuck for good.
#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <vector>

#include "check/softlock/layered_graph.hpp"
#include "check/softlock/layouts.hpp"

namespace leewave::detail {

/// A player who cannot win, and plays on, ends up among states that lead only to each other. There
/// every key in reach is taken, every latch set, every fragile floor broken, and no block can be
/// pushed for good. An Ending is a guess at one such state, made a choice at a time, and the nodes
/// that the player is then sure to be able to get to: its `area`.
class Ending {
 public:
  /// What all the endings of a level share.
  struct Setting {
    /// `played` must outlive this.
    Setting(const Game& played, std::size_t most_states);

    const Game& game;
    LayeredGraph nodes;
    std::deque<Layouts> yards;
    Adjacency<std::int32_t> keys_of_name;
  };

  /// Something that is either so or not in the end: that a key is taken or a door paid for; or else
  /// a fact about a variable, or that `least` keys of a name are held.
  struct Choice {
    std::int32_t zone = kNone;
    Fact fact;
  };

  /// Of the states that follow `origin`, with an empty area. Both must outlive this.
  Ending(const Setting& setting, const GameState& origin);

  /// The keys taken and the doors paid for; and the zones that are never entered.
  const ZoneSet& used() const { return used_; }
  const ZoneSet& barred() const { return barred_; }
  const IndexSet& area() const { return area_; }
  /// The barred doors that the player can walk up to, and so cannot afford.
  std::span<const std::int32_t> closed_doors() const { return closed_doors_; }

  /// Puts the player at a node, once.
  void begin_at(std::int32_t node);
  /// Makes the area as large as it is sure to be. False if that shows that there is no such ending,
  /// or once `is_refuted` says so, which is asked as each node is added.
  template <class IsRefuted>
  bool grow(IsRefuted is_refuted) {
    while (is_possible_ && (spread_ < order_.size() || follow_frontier())) {
      if (spread_ < order_.size() && is_refuted()) return false;
      if (spread_ < order_.size()) spread_from(order_[spread_++]);
    }
    return is_possible_;
  }
  /// Heeds that no play gets beyond `best_case`. False if there is then no such ending.
  bool stay_within(const BestCase& best_case);
  /// What to choose next; nothing if no choice could make the area larger, or win the game.
  std::optional<Choice> next_choice() const;
  void choose(const Choice& choice, bool is_so);

 private:
  using Edge = LayeredGraph::Edge;
  using Course = LayeredGraph::Course;

  /// It means nothing for a name whose keys doors use up.
  struct Keys {
    std::int32_t taken = 0;
    /// Those that may or may not be.
    std::int32_t lying = 0;
    /// What has been chosen about their number.
    std::int32_t least = 0;
    std::int32_t most = std::numeric_limits<std::int32_t>::max();
  };

  const ZoneGraph& graph() const { return setting_->game.graph(); }
  bool is_decided(std::int32_t zone) const {
    return used_.contains(zone) || barred_.contains(zone);
  }
  Truth holds(std::int32_t name, std::int32_t count) const {
    const Keys& keys = keys_[name];
    return truth_of(std::min(keys.most, keys.taken + keys.lying) >= count,
                    std::max(keys.least, keys.taken) >= count);
  }
  void heed_count(std::int32_t name);
  Truth truth(std::int32_t node, const Fact& fact) const;
  Truth is_open(const Edge& edge) const;
  void decide(std::int32_t zone, bool is_used);
  void enter(std::int32_t node);
  void raise(const Edge& edge);
  bool follow(const Edge& edge);
  void spread_from(std::int32_t node);
  bool follow_frontier();
  std::optional<Choice> choice_about(const Fact& fact) const;
  std::optional<Choice> choice_about(const Edge& edge) const;
  bool leads_out_of_yard(std::int32_t node) const;

  const Setting* setting_;
  const GameState* origin_;
  bool is_possible_ = true;
  ZoneSet used_;
  ZoneSet barred_;
  std::vector<Keys> keys_;  // of each name
  std::int32_t keys_left_;
  bool has_exit_ = false;
  std::vector<Truth> has_risen_;   // of each variable that rises once
  std::vector<IndexSet> layouts_;  // of each yard
  IndexSet area_;
  std::vector<std::int32_t> order_;    // the area
  std::size_t spread_ = 0;             // the nodes whose edges have been looked at
  std::vector<const Edge*> frontier_;  // edges from the area that may or may not be open
  std::vector<std::int32_t> closed_doors_;
};

}  // namespace leewave::detail
