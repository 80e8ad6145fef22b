// What is left of a network after its reductions, and the states of play on it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "route/bit_rows.hpp"
#include "route/network/network.hpp"
#include "route/reduce/reduction.hpp"
#include "route/techniques.hpp"

namespace leewave::detail {

/// A set of bits, for the checkpoints that have been visited and then for the consumable doors that
/// have been opened. After it comes a word for each agent, with its node.
using State = std::span<const Word>;

/// An agent walks to a node, by the shortest way that is open.
struct Move {
  std::int32_t agent = 0;
  std::int32_t node = 0;
};

/// Moves after which only the `finish` is left to pay. Its cost includes that, but not the
/// reduction's fixed cost.
struct Plan {
  double cost = kInfinity;
  std::vector<Move> moves;
};

/// A checkpoint is a node whose first visit matters: it is required, or has keys that open
/// something.
class Puzzle {
 public:
  /// The bits that a visit to a node sets, or kNone.
  struct Bits {
    std::int32_t checkpoint = kNone;
    std::int32_t door = kNone;
  };

  /// The reduction must outlive the puzzle.
  Puzzle(const Reduction& reduction, const Techniques& techniques);

  /// Its keys are only those that open something.
  const Network& network() const { return network_; }
  bool suits(Technique technique) const { return technique.serves(network_.properties); }
  std::int32_t agents() const { return static_cast<std::int32_t>(network_.starts.size()); }
  /// The node of each required checkpoint. These have the lowest bits.
  std::span<const std::int32_t> required() const { return required_; }
  Bits bits(std::int32_t node) const { return places_[node].bits; }
  /// True if a visit to another checkpoint sets this one's bit too.
  bool shares_bit(std::int32_t node) const { return places_[node].shares_bit; }
  /// The bit of a consumable door; kNone for any other.
  std::int32_t door_bit(std::int32_t door) const { return door_bits_[door]; }
  bool is_required(std::int32_t node) const {
    return bits(node).checkpoint != kNone && bits(node).checkpoint < std::ssize(required_);
  }
  /// The first of the agents that may come to the node.
  std::int32_t team(std::int32_t node) const { return places_[node].team; }
  /// True if the nodes differ, and every route visits the first before the second.
  bool precedes(std::int32_t first, std::int32_t second) const {
    return first != second &&
           reduction_.landmarks().precedes(places_[first].origin, places_[second].origin);
  }
  bool is_alone(std::int32_t agent) const { return reduction_.is_alone(agent); }
  /// False if only one of the agents pays its `finish`, as when the goal has an exit.
  bool all_agents_finish() const { return network_.goal == Goal::keys || agents() == 1; }
  /// True if no door or guard is left.
  bool is_open() const { return is_open_; }

  /// No route costs less than this from any state. Folded branches can make it negative.
  double least_finish() const;

  std::int32_t bit_count() const { return bit_count_; }
  std::size_t state_words() const { return set_words_ + network_.starts.size(); }
  std::vector<Word> initial_state() const;
  std::int32_t position(State state, std::int32_t agent) const {
    return static_cast<std::int32_t>(state[set_words_ + agent]);
  }
  /// With no door left, agents need nothing from each other, so those of a team may as well take
  /// their turns in order. This is true once a later one has moved.
  bool has_had_turn(State state, std::int32_t agent) const;
  bool takes_turns() const { return takes_turns_; }
  void apply(Move move, std::span<Word> state) const {
    const Bits set = bits(move.node);
    if (set.checkpoint != kNone) add_bit(state, set.checkpoint);
    if (set.door != kNone) add_bit(state, set.door);
    state[set_words_ + move.agent] = static_cast<Word>(move.node);
  }

  /// Appends the edges of the original network that one of this network's stands for.
  void append_legs(std::int32_t agent, std::int32_t edge, std::vector<Leg>& legs) const;

 private:
  struct Place {
    std::int32_t origin;
    std::int32_t team;
    Bits bits;
    bool shares_bit = false;
  };

  bool is_chain_link(std::int32_t origin) const;
  std::vector<std::int32_t> choose_nodes(const Techniques& techniques);
  void number_optional_checkpoints(const Techniques& techniques);
  void join_nodes(const std::vector<std::int32_t>& renamed);

  const Reduction& reduction_;
  Network network_;
  std::vector<Place> places_;
  std::vector<std::int32_t> required_;
  std::vector<std::int32_t> door_bits_;
  std::vector<std::int32_t> chains_;  // the original edges of each walk, and then kNone
  std::int32_t bit_count_ = 0;
  std::size_t set_words_ = 0;
  bool is_open_ = true;
  bool takes_turns_ = false;
};

}  // namespace leewave::detail
