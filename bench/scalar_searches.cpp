#include "scalar_searches.hpp"

#include <algorithm>

#include "leewave/field.hpp"

namespace leewave::bench {
namespace {

/// Calls `label(cell, distance)` in breadth-first order, and clears `unseen` as it goes.
template <class Label>
void flood_without_branches(std::uint8_t* unseen, std::int32_t pitch, std::int32_t source,
                            std::int32_t* queue, Label label) {
  std::int32_t* back = queue;
  *back++ = source;
  unseen[source] = 0;
  for (std::int32_t distance = 0; queue != back; ++distance) {
    for (const std::int32_t* const ring_end = back; queue != ring_end; ++queue) {
      const std::int32_t cell = *queue;
      label(cell, distance);
      for (const std::int32_t next : {cell - pitch, cell - 1, cell + 1, cell + pitch}) {
        *back = next;
        back += unseen[next];
        unseen[next] = 0;
      }
    }
  }
}

}  // namespace

ScalarSearches::ScalarSearches(Shape shape, std::span<const std::uint8_t> costs)
    : pitch_{shape.cols + 2},
      costs_(Shape{shape.rows + 2, pitch_}.size()),
      clean_(costs_.size(), -1),
      queue_(costs_.size() + 1),
      toward_(4 * costs_.size()),
      away_(4 * costs_.size()) {
  for (std::size_t i = 0; i < costs.size(); ++i) {
    costs_[place(shape.cell(i))] = costs[i];
    if (costs[i] != 0) clean_[place(shape.cell(i))] = kUnreachable;
  }
  labels_ = clean_;
}

std::int32_t* ScalarSearches::spread(std::int32_t* labels, std::int32_t from, std::int32_t until) {
  const std::int32_t pitch = pitch_;
  std::int32_t* back = queue_.data();
  *back++ = from;
  labels[from] = 0;
  for (const std::int32_t* front = queue_.data(); front != back && *front != until; ++front) {
    const std::int32_t cell = *front;
    const std::int32_t label = labels[cell] + 1;
    for (const std::int32_t next : {cell - pitch, cell - 1, cell + 1, cell + pitch}) {
      if (labels[next] != kUnreachable) continue;
      labels[next] = label;
      *back++ = next;
    }
  }
  return back;
}

void ScalarSearches::queue_field(Cell source) {
  field_ = clean_;
  spread(field_.data(), place(source), -1);
}

void ScalarSearches::branchless_field(Cell source) {
  field_ = clean_;
  unseen_ = costs_;
  flood_without_branches(unseen_.data(), pitch_, place(source), queue_.data(),
                         [field = field_.data()](std::int32_t cell, std::int32_t distance) {
                           field[cell] = distance;
                         });
}

/// No step is shorter than a bucket is wide, so the cells of one bucket need no order.
template <std::int32_t kWidth, class Steps>
void ScalarSearches::fill_buckets(Cell source, Steps steps) {
  field_ = clean_;
  std::int32_t* const field = field_.data();
  std::size_t queued = 0;
  const auto bucket_of = [](std::int32_t label) { return static_cast<unsigned>(label) / kWidth; };
  const auto improve = [&](std::int32_t cell, std::int32_t label) {
    const std::int32_t old = field[cell];
    if (label >= old) return;
    field[cell] = label;
    if (bucket_of(label) == bucket_of(old)) return;
    buckets_[bucket_of(label) % buckets_.size()].push_back(cell);
    ++queued;
  };
  improve(place(source), 0);
  for (unsigned now = 0; queued > 0; ++now) {
    std::vector<std::int32_t>& bucket = buckets_[now % buckets_.size()];
    for (const std::int32_t cell : bucket) {
      if (bucket_of(field[cell]) == now) steps(cell, field[cell], improve);
    }
    queued -= bucket.size();
    bucket.clear();
  }
}

void ScalarSearches::octile_field(Cell source) {
  constexpr std::int32_t kDiagonal = 3363;
  fill_buckets<kOctileUnit>(source, [open = costs_.data(), pitch = pitch_](
                                        std::int32_t cell, std::int32_t label, auto improve) {
    for (const std::int32_t step : {-pitch, -1, 1, pitch})
      improve(cell + step, label + kOctileUnit);
    for (const std::int32_t beside : {cell - pitch, cell + pitch}) {
      if (open[beside] == 0) continue;
      if (open[cell - 1] != 0) improve(beside - 1, label + kDiagonal);
      if (open[cell + 1] != 0) improve(beside + 1, label + kDiagonal);
    }
  });
}

void ScalarSearches::weighted_field(Cell source) {
  fill_buckets<1>(source, [costs = costs_.data(), pitch = pitch_](
                              std::int32_t cell, std::int32_t label, auto improve) {
    for (const std::int32_t next : {cell - pitch, cell - 1, cell + 1, cell + pitch}) {
      improve(next, label + costs[next]);
    }
  });
}

std::int32_t ScalarSearches::field_at(Cell cell) const {
  return field_[place(cell)] < 0 ? kUnreachable : field_[place(cell)];
}

std::int32_t ScalarSearches::read_and_reset(std::int32_t goal, const std::int32_t* touched_end) {
  const std::int32_t distance = labels_[goal];
  for (const std::int32_t* cell = queue_.data(); cell != touched_end; ++cell) {
    labels_[*cell] = kUnreachable;
  }
  return distance;
}

std::int32_t ScalarSearches::queue_distance(Cell start, Cell goal) {
  return read_and_reset(place(goal), spread(labels_.data(), place(start), place(goal)));
}

std::int32_t ScalarSearches::two_stack_distance(Cell start, Cell goal) {
  constexpr std::int32_t kRow = 1 << 16;  // The stacks hold row and column in one number.
  const std::int32_t pitch = pitch_;
  const std::int32_t target = place(goal);
  std::int32_t* const labels = labels_.data();
  std::int32_t* touched = queue_.data();
  std::int32_t* toward_base = toward_.data();
  std::int32_t* away_base = away_.data();
  std::int32_t* toward = toward_base;
  std::int32_t* away = away_base;
  labels[*touched++ = place(start)] = 0;
  *toward++ = (start.row * kRow) + start.col;
  while (toward != toward_base) {
    const std::int32_t packed = *--toward;
    const Cell here{packed >> 16, packed & (kRow - 1)};
    const std::int32_t cell = ((here.row + 1) * pitch) + here.col + 1;
    if (cell == target) break;
    const std::int32_t label = labels[cell] + 1;
    const auto try_step = [&](std::int32_t next, std::int32_t next_packed, bool is_nearer) {
      if (labels[next] <= label) return;
      if (labels[next] == kUnreachable) *touched++ = next;
      labels[next] = label;
      *(is_nearer ? toward : away)++ = next_packed;
    };
    try_step(cell - pitch, packed - kRow, goal.row < here.row);
    try_step(cell + pitch, packed + kRow, goal.row > here.row);
    try_step(cell - 1, packed - 1, goal.col < here.col);
    try_step(cell + 1, packed + 1, goal.col > here.col);
    if (toward != toward_base) continue;
    std::swap(toward_base, away_base);
    std::swap(toward, away);
  }
  return read_and_reset(target, touched);
}

void queue_small_fields(Shape shape, std::span<const std::uint8_t> masks,
                        std::span<const Cell> sources, std::span<std::int32_t> out) {
  constexpr int kPitch = 64;
  std::array<std::uint8_t, std::size_t{34} * kPitch> unseen{};
  std::array<std::int32_t, 1025> queue{};
  for (std::size_t map = 0; map < sources.size(); ++map) {
    for (int row = 0; row < shape.rows; ++row) {
      std::copy_n(&masks[(map * shape.size()) + shape.index({row, 0})], shape.cols,
                  &unseen[((row + 1) * kPitch) + 1]);
    }
    std::int32_t* const field = &out[map * shape.size()];
    std::fill_n(field, shape.size(), kUnreachable);
    flood_without_branches(
        unseen.data(), kPitch, ((sources[map].row + 1) * kPitch) + sources[map].col + 1,
        queue.data(), [=](unsigned cell, std::int32_t distance) {
          field[(((cell / kPitch) - 1) * shape.cols) + (cell % kPitch) - 1] = distance;
        });
  }
}

}  // namespace leewave::bench
