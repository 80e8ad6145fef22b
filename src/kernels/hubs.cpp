#include "kernels/hubs.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>

#include "bits/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/hubs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace leewave::detail::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t kUnranked = ~0U;
/// How early the steps of a node are fetched.
constexpr std::uint32_t kRanksAhead = 12;
constexpr std::uint32_t kNoWord = kNoHub<std::uint32_t>;

HWY_INLINE std::uint32_t least_lane(Words words) {
  return hn::GetLane(hn::MinOfLanes(WordTag{}, words));
}

/// Offers the labels of the node at `rank` to its neighbours. One that gains waits for its own
/// turn, and one that is new gets the next rank. Returns the number of ranks given.
template <class Label>
HWY_INLINE std::uint32_t offer_labels(const HubSpread<Label>& job, std::uint32_t rank,
                                      std::uint32_t ranked) {
  const Tag<Label> d;
  const std::uint32_t node = job.order[rank];
  const std::uint32_t soon = job.first[job.order[std::min(rank + kRanksAhead, ranked - 1)]];
  hwy::Prefetch(job.ends + soon);
  hwy::Prefetch(job.lengths + soon);
  constexpr int kVectors = kGroupSize / kLanesOf<Label>;
  std::array<Vector<Label>, kVectors> own{};
  for (int i = 0; i < kVectors; ++i)
    own[i] = hn::Load(d, &job.patterns[node].lanes[i * kLanesOf<Label>]);
  for (std::size_t step = job.first[node], end = job.first[node + 1]; step < end; ++step) {
    const std::uint32_t next = job.ends[step] - job.begin;
    if (next >= job.size) continue;
    const auto length = hn::Set(d, job.lengths[step]);
    Label* labels = job.patterns[next].lanes.data();
    auto gains = hn::Gt(hn::Load(d, labels), hn::Add(own[0], length));
    for (int i = 1; i < kVectors; ++i) {
      gains = hn::Or(gains,
                     hn::Gt(hn::Load(d, labels + (i * kLanesOf<Label>)), hn::Add(own[i], length)));
    }
    if (hn::AllFalse(d, gains)) continue;
    for (int i = 0; i < kVectors; ++i, labels += kLanesOf<Label>) {
      hn::Store(hn::Min(hn::Load(d, labels), hn::Add(own[i], length)), d, labels);
    }
    const std::uint32_t place = std::min(job.ranks[next], ranked);
    job.ranks[next] = place;
    job.order[ranked] = next;
    ranked += place == ranked ? 1 : 0;
    job.waiting[place / 64] |= std::uint64_t{1} << place % 64;
  }
  return ranked;
}

/// Gives each waiting node of the first `words` words its turn, outwards or inwards. False if none
/// was waiting.
template <class Label>
HWY_INLINE bool pass(const HubSpread<Label>& job, std::uint32_t words, bool outwards,
                     std::uint32_t& ranked) {
  bool has_worked = false;
  for (std::uint32_t i = 0; i < words; ++i) {
    const std::uint32_t word = outwards ? i : words - 1 - i;
    // From a copy of the word, so that the next node is known before this one's offers are made.
    for (std::uint64_t bits = 0; bits != 0 || (bits = job.waiting[word]) != 0;) {
      const int bit = outwards ? std::countr_zero(bits) : 63 - std::countl_zero(bits);
      bits ^= std::uint64_t{1} << bit;
      job.waiting[word] &= ~(std::uint64_t{1} << bit);
      ranked = offer_labels(job, (word * 64) + bit, ranked);
      has_worked = true;
    }
  }
  return has_worked;
}

/// Label correcting, in breadth-first order. Far from the hubs, that order suits all lanes at once.
/// Near them it does not, so the nodes so far are settled before the front moves on, and a
/// correction seldom has far to go.
template <class Label>
HWY_INLINE void spread(const HubSpread<Label> job) {
  const Tag<Label> d;
  for (std::uint32_t node = 0; node < job.size; ++node) {
    for (std::uint32_t lane = 0; lane < kGroupSize; lane += kLanesOf<Label>) {
      hn::Store(hn::Set(d, kNoHub<Label>), d, &job.patterns[node].lanes[lane]);
    }
  }
  const std::uint32_t all_words = (job.size + 63) / 64;
  std::fill_n(job.ranks, job.size, kUnranked);
  std::fill_n(job.waiting, all_words, 0);
  for (std::uint32_t hub = 0; hub < job.hubs; ++hub) {
    job.patterns[job.first_hub + hub].lanes[hub] = 0;
    job.order[hub] = job.first_hub + hub;
    job.ranks[job.first_hub + hub] = hub;
  }
  job.waiting[0] = (1U << job.hubs) - 1;
  std::uint32_t ranked = job.hubs;
  for (std::uint32_t words = 0; words * 64 < ranked;) {
    words = std::min(all_words, words + 1 + (words / 8));
    for (int turn = 0; pass(job, words, turn % 2 == 0, ranked);) ++turn;
  }
}

/// Lower bounds for the groups from `group` on: the sums of the two bases, where both cells have
/// the group.
HWY_INLINE Words bounds_at(const HubRow& from, const HubRow& to, std::uint32_t group,
                           std::uint32_t count, Words low_bits) {
  const WordTag d;
  const auto base = [&](const HubRow& row) HWY_ATTR {
    return hn::Add(hn::LoadU(d, static_cast<const std::uint32_t*>(row.anchors) + group),
                   hn::And(hn::LoadU(d, row.entries + group), low_bits));
  };
  const auto is_shared =
      hn::And(hn::Eq(hn::LoadU(d, from.groups + group), hn::LoadU(d, to.groups + group)),
              hn::Gt(hn::Set(d, count - group), lane_numbers(d)));
  return hn::IfThenElse(is_shared, hn::Add(base(from), base(to)), hn::Set(d, kNoWord));
}

}  // namespace

bool spread_integers(const HubSpread<std::uint32_t>& job) {
  spread(job);
  const WordTag d;
  const Words none = hn::Set(d, kNoWord);
  Words seen = hn::Zero(d);
  for (std::uint32_t node = 0; node < job.size; ++node) {
    std::uint32_t* labels = job.patterns[node].lanes.data();
    Words least = none;
    for (std::uint32_t lane = 0; lane < kGroupSize; lane += kWordLanes) {
      least = hn::Min(least, hn::Load(d, labels + lane));
    }
    least = hn::MinOfLanes(d, least);
    job.bases[node] = hn::GetLane(least);
    for (std::uint32_t lane = 0; lane < kGroupSize; lane += kWordLanes) {
      const Words label = hn::Load(d, labels + lane);
      seen = hn::Or(seen, label);
      hn::Store(hn::IfThenElse(hn::Eq(label, none), hn::Sub(none, hn::And(least, none)),
                               hn::Sub(label, least)),
                d, labels + lane);
    }
  }
  return hn::AllFalse(d, hn::TestBit(seen, hn::Set(d, kNoWord / 2)));
}

bool spread_reals(const HubSpread<double>& job) {
  spread(job);
  for (std::uint32_t node = 0; node < job.size; ++node) {
    job.bases[node] = *std::ranges::min_element(job.patterns[node].lanes);
  }
  return true;
}

/// The groups with the lowest bound give a first answer. Only those whose bound is below that can
/// improve on it.
std::uint32_t least_integer(const HubRow& from, const HubRow& to,
                            const Pattern<std::uint32_t>* patterns, int shift) {
  const WordTag d;
  const Words low_bits = hn::Set(d, (1U << shift) - 1);
  const std::uint32_t most = std::min(from.count, to.count);
  Words least = hn::Set(d, kNoWord);
  std::uint32_t end = 0;
  for (; end < most && from.groups[end] == to.groups[end]; end += kWordLanes) {
    least = hn::Min(least, bounds_at(from, to, end, most, low_bits));
  }
  const std::uint32_t lowest = least_lane(least);
  if (lowest == kNoWord) return kNoWord;
  least = hn::Set(d, kNoWord);
  const auto try_groups = [&](std::uint32_t low, std::uint32_t high) HWY_ATTR {
    for (std::uint32_t first = 0; first < end; first += kWordLanes) {
      const Words bounds = bounds_at(from, to, first, most, low_bits);
      alignas(64) std::array<std::uint32_t, kGroupSize> sums;
      hn::Store(bounds, d, sums.data());
      const auto may_gain = hn::Gt(hn::Set(d, high - low), hn::Sub(bounds, hn::Set(d, low)));
      for (std::uint32_t bits = bits_from_mask(d, may_gain); bits != 0; bits &= bits - 1) {
        const int i = std::countr_zero(bits);
        const std::uint32_t* out = patterns[from.entries[first + i] >> shift].lanes.data();
        const std::uint32_t* in = patterns[to.entries[first + i] >> shift].lanes.data();
        for (std::uint32_t lane = 0; lane < kGroupSize; lane += kWordLanes) {
          const Words both = hn::Add(hn::Load(d, out + lane), hn::Load(d, in + lane));
          least = hn::Min(least, hn::Add(both, hn::Set(d, sums[i])));
        }
      }
    }
    return least_lane(least);
  };
  const std::uint32_t first = try_groups(lowest, lowest + 1);
  return first <= lowest + 1 ? first : try_groups(lowest + 1, first);
}

double least_real(const HubRow& from, const HubRow& to, const Pattern<double>* patterns,
                  int shift) {
  const Tag<double> d;
  const auto bound = [&](std::uint32_t group) {
    return static_cast<const double*>(from.anchors)[group] +
           static_cast<const double*>(to.anchors)[group];
  };
  const std::uint32_t most = std::min(from.count, to.count);
  std::uint32_t end = 0;
  std::uint32_t lowest = 0;
  for (; end < most && from.groups[end] == to.groups[end]; ++end) {
    if (bound(end) < bound(lowest)) lowest = end;
  }
  double best = kNoHub<double>;
  for (std::uint32_t i = 0; i < end; ++i) {
    const std::uint32_t group = lowest + i < end ? lowest + i : lowest + i - end;
    if (!(bound(group) < best)) continue;
    const double* out = patterns[from.entries[group] >> shift].lanes.data();
    const double* in = patterns[to.entries[group] >> shift].lanes.data();
    auto least = hn::Set(d, best);
    for (std::uint32_t lane = 0; lane < kGroupSize; lane += kLanesOf<double>) {
      least = hn::Min(least, hn::Add(hn::Load(d, out + lane), hn::Load(d, in + lane)));
    }
    alignas(64) std::array<double, kLanesOf<double>> sums;
    hn::Store(least, d, sums.data());
    best = *std::ranges::min_element(sums);
  }
  return best;
}

}  // namespace leewave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leewave::detail {

HWY_EXPORT(spread_integers);
HWY_EXPORT(spread_reals);
HWY_EXPORT(least_integer);
HWY_EXPORT(least_real);

bool spread_from_hubs(const HubSpread<std::uint32_t>& spread) {
  return LEEWAVE_DISPATCH(spread_integers)(spread);
}

bool spread_from_hubs(const HubSpread<double>& spread) {
  return LEEWAVE_DISPATCH(spread_reals)(spread);
}

std::uint32_t least_via_hubs(const HubRow& from, const HubRow& to,
                             const Pattern<std::uint32_t>* patterns, int shift) {
  return LEEWAVE_DISPATCH(least_integer)(from, to, patterns, shift);
}

double least_via_hubs(const HubRow& from, const HubRow& to, const Pattern<double>* patterns,
                      int shift) {
  return LEEWAVE_DISPATCH(least_real)(from, to, patterns, shift);
}

}  // namespace leewave::detail
#endif
