// Tells when an agent goes round a loop in its turn.
#pragma once

#include <algorithm>
#include <vector>

#include "runtime/agent/frame.h"

namespace conatus::engine {

// Every endless loop comes by one of these.
[[nodiscard]] inline bool may_turn_loop(const Step* step) {
  return step != nullptr && (step->kind == StepKind::repeat || step->kind == StepKind::achieve ||
                             step->kind == StepKind::test);
}

class LoopWatch {
 public:
  [[nodiscard]] bool is_on() const { return is_on_; }
  // Until the turn ends, which is to be after that many repeats.
  void start(int repeats) {
    is_on_ = true;
    repeats_left_ = repeats;
  }
  void stop() {
    is_on_ = false;
    seen_.clear();
  }

  // Of the step that the frame is about to run: whether it has run already.
  [[nodiscard]] bool is_repeat(const Frame& frame) {
    constexpr std::size_t most_seen = 64;
    const Step* step = frame.step();
    if (!may_turn_loop(step) && (step == nullptr || step->kind != StepKind::for_each)) return false;
    if (seen_.size() == most_seen || std::ranges::count(seen_, step, &Seen::step) > 0) return true;
    seen_.push_back({step, frame.code});
    return false;
  }
  // Gives whether that was the last.
  [[nodiscard]] bool count_repeat() { return --repeats_left_ <= 0; }
  // The next repeat is the last. But a `for` that sends each time round is not polling.
  void note_sending() {
    repeats_left_ = 1;
    std::erase_if(seen_, [](const Seen& each) { return each.step->kind == StepKind::for_each; });
  }

 private:
  struct Seen {
    const Step* step;
    Term code;  // So that no other step gets its address.
  };

  std::vector<Seen> seen_;
  int repeats_left_ = 0;
  bool is_on_ = false;
};

}  // namespace conatus::engine
