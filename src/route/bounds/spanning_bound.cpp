#include "route/bounds/spanning_bound.hpp"

#include <algorithm>
#include <cmath>

namespace leewave::detail {

SpanningBound::SpanningBound(const Puzzle& puzzle, const CheckpointDistances& distances,
                             Budget& budget)
    : puzzle_{puzzle},
      distances_{distances},
      budget_{budget},
      count_{puzzle.required().size()},
      edge_costs_(count_ * count_),
      end_costs_(count_),
      entry_costs_(count_),
      teams_(puzzle.agents()),
      most_saved_{-puzzle.least_finish()} {
  for (std::int32_t agent = 0; agent < puzzle.agents(); ++agent) {
    teams_[puzzle.team(puzzle.network().starts[agent])].agents.push_back(agent);
  }
  for (Team& team : teams_) {
    if (team.agents.empty()) continue;
    team.checkpoints.reserve(count_);
    team.edges.reserve(count_);
  }
  find_edge_costs();
}

// An edge of the forest has no direction, so it costs the cheaper of the two. What it costs to
// enter a checkpoint is counted apart, once, as it is all that makes the two differ on most
// terrain.
void SpanningBound::find_edge_costs() {
  const std::span<const std::int32_t> checkpoints = puzzle_.required();
  for (std::size_t checkpoint = 0; checkpoint < count_; ++checkpoint) {
    entry_costs_[checkpoint] = puzzle_.network().nodes[checkpoints[checkpoint]].entry;
  }
  // For an agent that is alone, one checkpoint comes first if there is no way to it from the other.
  const auto precedes = [&](std::size_t first, std::size_t second) {
    return distances_.from(checkpoints[second])[first] == kInfinity;
  };
  std::vector<std::size_t> later;
  for (std::size_t from = 0; from < count_; ++from) {
    const std::int32_t team = puzzle_.team(checkpoints[from]);
    const std::span<const double> distances = distances_.from(checkpoints[from]);
    double* const costs = &edge_costs_[from * count_];
    later.clear();
    for (std::size_t to = 0; to < count_; ++to) {
      costs[to] = distances[to] - entry_costs_[to];
      if (precedes(from, to) && puzzle_.team(checkpoints[to]) == team) later.push_back(to);
    }
    if (teams_[team].agents.size() > 1) continue;
    // An agent that is alone cannot end at a checkpoint that another follows, nor skip one in
    // between.
    end_costs_[from] = later.empty() ? distances_.to_finish(checkpoints[from]) : kInfinity;
    if (budget_.spent(later.size() * later.size())) return;
    for (const std::size_t to : later) {
      const auto is_between = [&](std::size_t checkpoint) { return precedes(checkpoint, to); };
      if (std::ranges::any_of(later, is_between)) costs[to] = kInfinity;
    }
  }
  for (std::size_t a = 0; a < count_; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      double& forth = edge_costs_[(a * count_) + b];
      double& back = edge_costs_[(b * count_) + a];
      forth = back = std::min(forth, back);
    }
  }
}

/// Prim's algorithm. Each checkpoint that is not yet in the tree is held with its cheapest edge to
/// it.
void SpanningBound::span(Team& team) {
  std::vector<Piece>& edges = team.edges;
  edges.clear();
  team.ends.clear();
  team.forests.clear();
  if (team.checkpoints.empty()) return;

  const bool is_alone = team.agents.size() == 1;
  double forest = 0;
  for (const std::int32_t checkpoint : team.checkpoints) {
    forest += entry_costs_[checkpoint] - (2.0 * penalties_[checkpoint]);
    const Piece end{end_costs_[checkpoint] + penalties_[checkpoint], checkpoint};
    if (!is_alone || team.ends.empty()) team.ends.push_back(end);
    if (is_alone && end.cost < team.ends[0].cost) team.ends[0] = end;
    edges.push_back({kInfinity, checkpoint, checkpoint});
  }
  std::int32_t newest = edges.back().checkpoint;
  edges.pop_back();
  for (std::size_t outside = edges.size(); outside > 0; --outside) {
    const double* const costs = &edge_costs_[newest * count_];
    const double penalty = penalties_[newest];
    std::size_t nearest = 0;
    double least = kInfinity;
    for (std::size_t at = 0; at < outside; ++at) {
      Piece& edge = edges[at];
      const double cost = costs[edge.checkpoint] + (penalty + penalties_[edge.checkpoint]);
      edge.other = cost < edge.cost ? newest : edge.other;
      edge.cost = std::min(edge.cost, cost);
      nearest = edge.cost < least ? at : nearest;
      least = std::min(least, edge.cost);
    }
    newest = edges[nearest].checkpoint;
    if (is_alone) forest += least;
    std::swap(edges[nearest], edges[outside - 1]);
  }
  budget_.spent(edges.size() * edges.size() / 4);
  team.forests.push_back(forest);
  if (is_alone) return;
  std::ranges::sort(edges);
  std::ranges::sort(team.ends);
  // Taking a very dear edge off the whole tree again would leave none of the cheap ones' digits.
  for (const Piece& edge : edges) team.forests.push_back(forest += edge.cost);
}

SpanningBound::Piece SpanningBound::link_from(const Team& team, std::int32_t node) const {
  const std::int32_t own = puzzle_.bits(node).checkpoint;
  if (puzzle_.is_required(node) && !has_bit(state_, own)) {
    return {penalties_[own] - entry_costs_[own], own};
  }
  const std::span<const double> distances = distances_.from(node);
  Piece link;
  for (const std::int32_t checkpoint : team.checkpoints) {
    const double cost = distances[checkpoint] - entry_costs_[checkpoint] + penalties_[checkpoint];
    if (cost < link.cost) link = {cost, checkpoint};
  }
  return link;
}

/// The team's bound, from its spanning tree and the places of its agents, one of which may have
/// moved. It leaves the pieces that it chose in the team.
double SpanningBound::join(Team& team, Move moved) {
  const auto position = [&](std::int32_t agent) {
    return agent == moved.agent ? moved.node : puzzle_.position(state_, agent);
  };
  team.links.clear();
  team.paths = 0;
  if (team.agents.size() == 1) {
    const std::int32_t node = position(team.agents[0]);
    if (team.checkpoints.empty()) return distances_.to_finish(node);
    const auto is_lost = [&](std::int32_t checkpoint) {
      return distances_.from(node)[checkpoint] == kInfinity;
    };
    if (!puzzle_.network().is_two_way() && std::ranges::any_of(team.checkpoints, is_lost))
      return kInfinity;
    team.links.push_back(link_from(team, node));
    team.paths = 1;
    return team.forests[0] + team.links[0].cost + team.ends[0].cost;
  }

  // Whichever agent finishes does so from where it stands, or from a checkpoint.
  double finish = kInfinity;
  bool has_had_turn = false;
  for (auto agent = team.agents.rbegin(); agent != team.agents.rend(); ++agent) {
    const std::int32_t node = position(*agent);
    finish = std::min(finish, distances_.to_finish(node));
    if (!has_had_turn) team.links.push_back(link_from(team, node));
    if (puzzle_.takes_turns() && node != puzzle_.network().starts[*agent]) has_had_turn = true;
  }
  for (const std::int32_t checkpoint : team.checkpoints) {
    finish = std::min(finish, distances_.to_finish(puzzle_.required()[checkpoint]));
  }
  budget_.spent(team.agents.size() * (team.checkpoints.size() + 1));
  if (team.checkpoints.empty()) return finish;

  // The cheapest forest of m trees is the spanning tree without its m - 1 dearest edges.
  std::ranges::sort(team.links);
  double best = kInfinity;
  double links_and_ends = 0;
  for (std::size_t paths = 1; paths <= std::min(team.links.size(), team.checkpoints.size());
       ++paths) {
    links_and_ends += team.links[paths - 1].cost + team.ends[paths - 1].cost;
    const double value = team.forests[team.checkpoints.size() - paths] + links_and_ends;
    if (value < best) {
      best = value;
      team.paths = paths;
    }
  }
  return best + finish;
}

double SpanningBound::prepare(State state, std::span<const float> penalties) {
  state_ = state;
  penalties_ = penalties;
  for (Team& team : teams_) team.checkpoints.clear();
  for_each_missing(state, count_, [&](std::int32_t checkpoint) {
    teams_[puzzle_.team(puzzle_.required()[checkpoint])].checkpoints.push_back(checkpoint);
  });
  total_ = 0;
  for (Team& team : teams_) {
    if (team.agents.empty()) continue;
    span(team);
    team.value = join(team, {kNone, kNone});
    total_ += team.value;
  }
  if (puzzle_.network().whole_costs) measure_rounding();
  return rounding_.lowered(total_);
}

/// Only penalties and endings are negative, so only they let a partial sum exceed the whole. Each
/// penalty is taken off twice, and each piece adds at most two.
void SpanningBound::measure_rounding() {
  float largest = 0;
  bool are_whole = true;
  for (const float penalty : penalties_) {
    largest = std::max(largest, std::abs(penalty));
    are_whole = are_whole && penalty == std::trunc(penalty);
  }
  const std::size_t pieces = count_ + teams_.size();
  const double negative = (4.0 * static_cast<double>(pieces) * largest) + most_saved_;
  // `after` takes one team's share out of the total.
  const double others = teams_.size() > 1 ? std::abs(total_) : 0;
  rounding_ = {
      .grain = are_whole ? 1.0 : 0.0, .terms = 4 * pieces, .excess = (2 * negative) + others};
}

double SpanningBound::after(Move move) {
  Team& team = teams_[puzzle_.team(move.node)];
  return rounding_.lowered((total_ - team.value) + join(team, move));
}

/// Each checkpoint's number of pieces beyond two. All are zero if the pieces form a route.
void SpanningBound::count_degrees() {
  degrees_.assign(count_, 0);
  for (const Team& team : teams_) {
    if (team.checkpoints.empty()) continue;
    for (const std::int32_t checkpoint : team.checkpoints) degrees_[checkpoint] -= 2;
    for (const Piece& edge : std::span{team.edges}.first(team.checkpoints.size() - team.paths)) {
      ++degrees_[edge.checkpoint];
      ++degrees_[edge.other];
    }
    for (std::size_t path = 0; path < team.paths; ++path) {
      ++degrees_[team.links[path].checkpoint];
      ++degrees_[team.ends[path].checkpoint];
    }
  }
}

double SpanningBound::tune(State state, std::span<float> penalties, double target, double enough,
                           Effort effort) {
  // Some of the last direction is kept, which damps the zigzag of plain subgradient steps.
  constexpr float kMomentum = 0.5F;
  // From about here on, the rounding of fractions costs the bound more than they gain it.
  constexpr double kMostForFractions = 0x1p36;
  const bool wants_whole = puzzle_.network().whole_costs && std::abs(target) > kMostForFractions;
  aim_.assign(penalties.begin(), penalties.end());
  direction_.assign(count_, 0);
  double best = -kInfinity;
  bool last_was_best = false;
  int idle = 0;
  for (int round = 0; round == 0 || (round < effort.rounds && !budget_.spent(count_)); ++round) {
    trial_ = aim_;
    if (wants_whole)
      std::ranges::transform(aim_, trial_.begin(), [](float aim) { return std::round(aim); });
    const double value = prepare(state, trial_);
    last_was_best = value > best;
    if (last_was_best) {
      best = value;
      std::ranges::copy(trial_, penalties.begin());
      idle = 0;
    } else if (++idle == effort.patience) {
      effort.step /= 2;
      idle = 0;
    }
    if (best >= enough) break;

    count_degrees();
    if (std::ranges::all_of(degrees_, [](std::int32_t degree) { return degree == 0; })) break;
    double norm = 0;
    for (std::size_t checkpoint = 0; checkpoint < count_; ++checkpoint) {
      direction_[checkpoint] =
          static_cast<float>(degrees_[checkpoint]) + (kMomentum * direction_[checkpoint]);
      norm += static_cast<double>(direction_[checkpoint]) * direction_[checkpoint];
    }
    const double step = effort.step * (target - value) / std::max(norm, 1.0);
    for (std::size_t checkpoint = 0; checkpoint < count_; ++checkpoint) {
      aim_[checkpoint] += static_cast<float>(step * direction_[checkpoint]);
    }
  }
  penalties_ = penalties;
  return last_was_best ? best : prepare(state, penalties);
}

}  // namespace leewave::detail
