#include "level/zones/dominators.hpp"

#include <algorithm>
#include <optional>

namespace leewave::detail {

Dominators::Dominators(const Game& game) : game_{game}, number_of_(game.graph().size(), kRoot) {
  visits_.reserve(number_of_.size() + 1);
}

void Dominators::number_visits(std::span<const std::int32_t> starts, const ZoneSet& dead_ends) {
  std::ranges::fill(number_of_, kRoot);
  visits_.assign(1, {});
  for (const std::int32_t start : starts) stack_.emplace_back(start, kRoot);
  while (!stack_.empty()) {
    const auto [zone, parent] = stack_.back();
    stack_.pop_back();
    if (is_reached(zone)) continue;
    number_of_[zone] = static_cast<std::int32_t>(visits_.size());
    visits_.push_back({.zone = zone, .dominator = parent, .semi = parent, .ancestor = parent});
    if (dead_ends.contains(zone)) continue;
    for (const ZoneLink& link : game_.graph().links_from(zone)) {
      if (!is_reached(link.zone)) stack_.emplace_back(link.zone, number_of_[zone]);
    }
  }
  for (const std::int32_t start : starts) visits_[number_of_[start]].semi = kRoot;
}

/// Among `from` and those of its ancestors that come after the visit `after`. It halves the way up.
std::int32_t Dominators::least_semi(std::int32_t from, std::int32_t after) {
  std::int32_t least = from;
  for (; from > after; from = visits_[from].ancestor) {
    Visit& visit = visits_[from];
    if (visit.ancestor > after) {
      visit.least_semi = std::min(visit.least_semi, visits_[visit.ancestor].least_semi);
      visit.ancestor = visits_[visit.ancestor].ancestor;
    }
    least = std::min(least, visit.least_semi);
  }
  return least;
}

void Dominators::find(std::span<const std::int32_t> starts, const ZoneSet& dead_ends) {
  number_visits(starts, dead_ends);
  game_.budget().spend(8 * visits_.size());
  for (auto number = static_cast<std::int32_t>(visits_.size()) - 1; number > kRoot; --number) {
    Visit& visit = visits_[number];
    for (const ZoneLink& link : game_.graph().links_into(visit.zone)) {
      if (!is_reached(link.zone) || dead_ends.contains(link.zone)) continue;
      visit.semi = std::min(visit.semi, least_semi(number_of_[link.zone], number));
    }
    visit.least_semi = visit.semi;
  }
  for (Visit& visit : visits_) {
    while (visit.dominator > visit.semi) visit.dominator = visits_[visit.dominator].dominator;
  }
}

std::int32_t Dominators::shared_by(std::span<const std::int32_t> zones) const {
  std::optional<std::int32_t> shared;
  for (const std::int32_t zone : zones) {
    if (!is_reached(zone)) continue;
    std::int32_t own = number_of_[zone];
    if (!shared) shared = own;
    while (own != *shared && *shared != kRoot) {
      std::int32_t& later = own > *shared ? own : *shared;
      later = visits_[later].dominator;
    }
  }
  return visits_[shared.value_or(kRoot)].zone;
}

}  // namespace leewave::detail
