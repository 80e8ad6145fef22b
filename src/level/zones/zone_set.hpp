// Sets of zones, and the flood that fills them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "level/zones/zones.hpp"

namespace leewave::detail {

/// A set of numbers below a given one.
class IndexSet {
 public:
  IndexSet() = default;
  explicit IndexSet(std::size_t size) : words_((size + kBits - 1) / kBits) {}

  bool contains(std::int32_t index) const { return (words_[word(index)] & bit(index)) != 0; }
  /// True if the index is new to the set.
  bool insert(std::int32_t index) {
    const bool is_new = !contains(index);
    words_[word(index)] |= bit(index);
    return is_new;
  }
  void erase(std::int32_t index) { words_[word(index)] &= ~bit(index); }
  void clear() { std::ranges::fill(words_, 0); }
  // These take a set of the same size.
  void operator|=(const IndexSet& other) { combine(other, std::bit_or{}); }
  void operator&=(const IndexSet& other) { combine(other, std::bit_and{}); }
  void operator-=(const IndexSet& other) {
    combine(other, [](std::uint32_t own, std::uint32_t theirs) { return own & ~theirs; });
  }
  /// Whether the members are in `other`: all, some or none.
  Truth are_in(const IndexSet& other) const {
    std::uint32_t inside = 0;
    std::uint32_t outside = 0;
    for (std::size_t at = 0; at < words_.size(); ++at) {
      inside |= words_[at] & other.words_[at];
      outside |= words_[at] & ~other.words_[at];
    }
    return truth_of(inside != 0, outside == 0);
  }
  bool is_empty() const { return are_in(*this) == Truth::no; }
  std::span<const std::uint32_t> words() const { return words_; }

 private:
  static constexpr std::uint32_t kBits = 32;

  static std::size_t word(std::int32_t index) { return static_cast<std::uint32_t>(index) / kBits; }
  static std::uint32_t bit(std::int32_t index) {
    return 1U << (static_cast<std::uint32_t>(index) % kBits);
  }
  template <class Combine>
  void combine(const IndexSet& other, Combine both) {
    std::ranges::transform(words_, other.words_, words_.begin(), both);
  }

  std::vector<std::uint32_t> words_;
};

class ZoneSet : public IndexSet {
 public:
  ZoneSet() = default;
  /// An empty set, with room for every zone of the graph.
  explicit ZoneSet(const ZoneGraph& graph) : IndexSet(graph.size()) {}
  ZoneSet(const ZoneGraph& graph, std::span<const std::int32_t> zones) : ZoneSet{graph} {
    for (const std::int32_t zone : zones) insert(zone);
  }
};

enum class Along : std::uint8_t { links, links_backwards };

/// The zones that a breadth-first search has found, as a set and in the order of finding.
class ZoneFlood {
 public:
  explicit ZoneFlood(const ZoneGraph& graph) : graph_{&graph}, found_{graph} {}

  bool contains(std::int32_t zone) const { return found_.contains(zone); }
  const ZoneSet& set() const { return found_; }
  std::span<const std::int32_t> zones() const { return order_; }

  void clear() {
    for (const std::int32_t zone : order_) found_.erase(zone);
    order_.clear();
    next_ = 0;
  }
  void add(std::int32_t zone) {
    if (found_.insert(zone)) order_.push_back(zone);
  }

  /// Goes on from the zones added since the last call, along each link to a new zone for which
  /// `follow(zone_left, link)` is true. Returns the number of links that it looked at.
  template <class Follow>
  std::size_t spread(Along along, Follow follow) {
    std::size_t work = 1;
    for (; next_ < order_.size(); ++next_) {
      const std::int32_t zone = order_[next_];
      const auto links =
          along == Along::links ? graph_->links_from(zone) : graph_->links_into(zone);
      work += links.size();
      for (const ZoneLink& link : links) {
        if (!contains(link.zone) && follow(zone, link)) add(link.zone);
      }
    }
    return work;
  }

 private:
  const ZoneGraph* graph_;
  ZoneSet found_;
  std::vector<std::int32_t> order_;
  std::size_t next_ = 0;
};

}  // namespace leewave::detail
