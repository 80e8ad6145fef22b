#include "route/reduce/landmarks.hpp"

#include <algorithm>

#include "route/network/work_queue.hpp"

namespace leewave::detail {
namespace {

/// The sets take two bits for each pair of nodes.
constexpr std::int32_t kMostTrackedNodes = 4096;

/// Returns true if `set` lost a member.
bool keep_only(std::span<Word> set, std::span<const Word> allowed) {
  Word lost = 0;
  for (std::size_t word = 0; word < set.size(); ++word) {
    lost |= set[word] & ~allowed[word];
    set[word] &= allowed[word];
  }
  return lost != 0;
}

void unite(std::span<Word> set, std::span<const Word> more) {
  for (std::size_t word = 0; word < set.size(); ++word) set[word] |= more[word];
}

void assign(std::span<Word> set, std::span<const Word> value) {
  for (std::size_t word = 0; word < set.size(); ++word) set[word] = value[word];
}

}  // namespace

/// Sets only shrink once they are first filled, so a queue of the changed nodes reaches the end.
class Landmarks::Finder {
 public:
  Finder(const Network& network, Landmarks& out)
      : network_{network},
        out_{out},
        sets_(network.names + 2, out.tracked_ ? network.size() : 0),
        names_(network.names),
        places_(network.size()),
        queue_{network.nodes.size()} {
    entries_.reserve(network.keys.size() + network.doors.size());
    for (const Network::Key& key : network.keys) {
      places_[key.node].name = key.name;
      ++names_[key.name].copies;
      enlist(names_[key.name].keys, key.node);
    }
    const auto watch = [&](std::int32_t door, std::int32_t node) {
      if (door == kNone) return;
      Name& name = names_[network.doors[door].name];
      enlist(name.watchers, node);
      name.most_needed = std::max(name.most_needed, network.doors[door].count);
    };
    for (std::int32_t node = 0; node < network.size(); ++node) {
      watch(network.nodes[node].door, node);
    }
    for (const Edge& edge : network.edges) {
      if (!edge.is_guarded()) continue;
      for (const std::int32_t door : edge.guards) watch(door, edge.from);
    }
  }

  void run(Budget& budget) {
    for (const std::int32_t start : network_.starts) {
      places_[start].is_start = true;
      arrive(start, sets_[network_.names]);
    }
    while (!queue_.empty()) {
      const std::int32_t node = queue_.pop();
      if (budget.spent((network_.edges_from(node).size() + 1) * (sets_.words() + 1))) return;
      enter(node);
    }
  }

 private:
  struct Entry {
    std::int32_t node;
    std::int32_t next;
  };
  struct Name {
    std::int32_t copies = 0;
    std::int32_t reached = 0;
    std::int32_t most_needed = 0;
    std::int32_t keys = kNone;      // a list of the nodes that hold one
    std::int32_t watchers = kNone;  // a list of the nodes with a door or a guard that asks for it
  };
  struct Place {
    std::int32_t name = kNone;  // of the key there
    bool is_start = false;
    bool arrived = false;
  };

  void enlist(std::int32_t& list, std::int32_t node) {
    entries_.push_back({node, list});
    list = static_cast<std::int32_t>(entries_.size()) - 1;
  }

  void arrive(std::int32_t node, std::span<const Word> landmarks) {
    if (!places_[node].arrived) {
      places_[node].arrived = true;
      assign(out_.arrived_[node], landmarks);
      queue_.push(node);
    } else if (keep_only(out_.arrived_[node], landmarks)) {
      queue_.push(node);
    }
  }

  /// Adds what `door` comes after to `landmarks`. Returns false if it cannot open yet.
  bool open(std::int32_t door, std::span<Word> landmarks) const {
    if (door == kNone) return true;
    const Lock& lock = network_.doors[door];
    const Name& name = names_[lock.name];
    if (name.reached < lock.count) return false;
    if (name.copies > lock.count) {
      unite(landmarks, sets_[lock.name]);
      return true;
    }
    for (std::int32_t at = name.keys; at != kNone; at = entries_[at].next) {
      unite(landmarks, out_.visited_[entries_[at].node]);
    }
    return true;
  }

  void enter(std::int32_t node) {
    const std::span<Word> landmarks = sets_[network_.names];
    assign(landmarks, out_.arrived_[node]);
    if (!open(network_.nodes[node].door, landmarks)) return;
    if (out_.tracked_) add_bit(landmarks, node);
    if (!out_.reached(node)) assign(out_.visited_[node], landmarks);
    const bool is_news = keep_only(out_.visited_[node], landmarks) || !out_.reached(node);
    if (is_news && places_[node].name != kNone) pick_up(places_[node].name, node);
    out_.reached_[node] = 1;

    // The edges of a node that does not relay add nothing, unless one leads to an exit and
    // no further.
    const bool relays = network_.nodes[node].relays || places_[node].is_start;
    if (!relays && network_.is_two_way()) return;
    for (const Edge& edge : network_.edges_from(node)) {
      if (!edge.is_guarded()) {
        arrive(edge.to, landmarks);
        continue;
      }
      const std::span<Word> guarded = sets_[network_.names + 1];
      assign(guarded, landmarks);
      if (open(edge.guards[0], guarded) && open(edge.guards[1], guarded)) arrive(edge.to, guarded);
    }
  }

  void pick_up(std::int32_t index, std::int32_t node) {
    Name& name = names_[index];
    if (name.reached == 0) assign(sets_[index], out_.visited_[node]);
    const bool has_shrunk = keep_only(sets_[index], out_.visited_[node]);
    if (!out_.reached(node)) ++name.reached;
    if (!has_shrunk && name.reached > name.most_needed) return;
    for (std::int32_t at = name.watchers; at != kNone; at = entries_[at].next) {
      if (places_[entries_[at].node].arrived) queue_.push(entries_[at].node);
    }
  }

  const Network& network_;
  Landmarks& out_;
  BitRows sets_;  // for each name, what all its reached keys come after; then two for scratch
  std::vector<Name> names_;
  std::vector<Place> places_;
  std::vector<Entry> entries_;
  WorkQueue queue_;
};

Landmarks::Landmarks(const Network& network, Budget& budget)
    : tracked_{network.size() <= kMostTrackedNodes},
      reached_(network.size()),
      arrived_(network.size(), tracked_ ? network.size() : 0),
      visited_{arrived_} {
  Finder{network, *this}.run(budget);
}

}  // namespace leewave::detail
