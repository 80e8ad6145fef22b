// A first-in, first-out queue of nodes, in which none waits twice at once.
#pragma once

#include <cstdint>
#include <vector>

namespace leewave::detail {

class WorkQueue {
 public:
  explicit WorkQueue(std::size_t nodes)
      : head_{static_cast<std::int32_t>(nodes)}, tail_{head_}, next_(nodes + 1, kIdle) {}

  bool empty() const { return tail_ == head_; }

  void push(std::int32_t node) {
    if (next_[node] != kIdle) return;
    next_[tail_] = node;
    next_[node] = head_;
    tail_ = node;
  }

  std::int32_t pop() {
    const std::int32_t node = next_[head_];
    next_[head_] = next_[node];
    next_[node] = kIdle;
    if (tail_ == node) tail_ = head_;
    return node;
  }

 private:
  static constexpr std::int32_t kIdle = -1;

  // A ring through the waiting nodes, and through one more entry that marks its two ends.
  std::int32_t head_;
  std::int32_t tail_;
  std::vector<std::int32_t> next_;
};

}  // namespace leewave::detail
