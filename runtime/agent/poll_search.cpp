#include "runtime/agent/poll_search.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <bit>

#include "runtime/term/order.h"

namespace conatus::engine {
namespace {

// Goals that call each other last pile up frames that have nothing left to do.
bool is_spent(const Frame& frame) {
  return frame.role == Frame::Role::plan && !frame.extras && frame.step() != nullptr &&
         frame.step()->next == nullptr && !frame.is_open;
}

bool makes_choice(const Frame& frame, const PlanLibrary& plans) {
  const auto decides = [](const std::unique_ptr<Step>& step) {
    return step->kind == StepKind::branch || step->kind == StepKind::test;
  };
  const Sequence* alternatives = plans.named(frame.plan().kind, Key(frame.goal));
  return (alternatives != nullptr && alternatives->size() > 1) ||
         std::ranges::any_of(frame.plan().steps, decides);
}

}  // namespace

bool RunState::record(std::int64_t& budget, absl::FunctionRef<bool(RunState&)> describe) {
  clear();
  is_recording_ = true;
  return walk(budget, describe);
}

bool RunState::matches(std::int64_t& budget, absl::FunctionRef<bool(RunState&)> describe) {
  is_recording_ = false;
  return walk(budget, describe) && next_word_ == words_.size() && next_term_ == terms_.size();
}

bool RunState::walk(std::int64_t& budget, absl::FunctionRef<bool(RunState&)> describe) {
  next_word_ = next_term_ = next_code_ = 0;
  variables_.clear();
  budget_ = budget;
  const bool is_whole = describe(*this);
  budget = budget_;
  return is_whole;
}

void RunState::clear() {
  words_.clear();
  terms_.clear();
  codes_.clear();
}

bool RunState::add(std::uint64_t word) {
  if (is_recording_) words_.push_back(word);
  const std::size_t place = next_word_++;
  return place < words_.size() && words_[place] == word;
}

bool RunState::add_ground(const Term& term) {
  if (is_recording_) terms_.push_back(term);
  const std::size_t place = next_term_++;
  return place < terms_.size() && identical(terms_[place], term, budget_);
}

bool RunState::add_code(const Term& code) {
  if (is_recording_) codes_.push_back(code);
  const std::size_t place = next_code_++;
  return place < codes_.size() && codes_[place].is(code);
}

bool RunState::add(const Term& term) {
  enum Mark : std::uint8_t { ground, variable, compound };
  absl::InlinedVector<const Term*, 16> pending = {&term};
  while (!pending.empty()) {
    const Term& part = pending.back()->value();
    pending.pop_back();
    if (part.is_variable()) {
      const auto number = static_cast<std::size_t>(std::ranges::find(variables_, &part.cell()) -
                                                   variables_.begin());
      if (number == variables_.size()) variables_.push_back(&part.cell());
      budget_ -= static_cast<std::int64_t>(number / 16);
      if (!add(variable) || !add(number)) return false;
    } else if (part.is_compound() && !part.is_ground()) {
      Compound& parts = part.compound();
      if (--budget_ < 0 || !add(compound) || !add(static_cast<std::uint64_t>(parts.form)) ||
          !add(parts.detail) || !add(parts.size))
        return false;
      for (const Term& inner : parts) pending.push_back(&inner);
    } else if (!add(ground) || !add_ground(part)) {
      return false;
    }
  }
  return true;
}

// A `for` has its next answers fixed by when it began, and by how many it has had.
bool RunState::add(const FrameExtras& extras) {
  for (const Loop* loop = extras.loop.get(); loop != nullptr; loop = loop->outer.get()) {
    if (loop->rounds > 0 && !(add(loop->epoch) && add(loop->rounds))) return false;
  }
  return add(extras.posted) && add(extras.original) && add(extras.open_branches) &&
         add(extras.has_lost_branch ? 1 : 0) &&
         add(extras.resumes != nullptr ? extras.resumes->depth : 0) &&
         add(Term(extras.deadline ? to_seconds(extras.deadline->first) : 0));
}

bool RunState::add(const Frame& frame) {
  static const FrameExtras none;
  budget_ -= 4;
  return budget_ >= 0 && add(frame.pc) && add_code(frame.code) && add(frame.literal()) &&
         std::ranges::all_of(frame.values(), [&](const Term& value) { return add(value); }) &&
         add(frame.annotations.packed()) && add(frame.answer) &&
         add(static_cast<std::uint64_t>(frame.role)) && add(frame.has_failed ? 1 : 0) &&
         add(frame.extras ? *frame.extras : none);
}

// More spent frames are no change. But recursion with no way out is left to the limit on depth.
bool RunState::add(const Intention& intention) {
  constexpr std::uint32_t nearest = 8;
  constexpr std::uint32_t spent_per_unit = 64;
  std::uint32_t spent = 0;
  bool has_way_out = false;
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (frame == intention.top.get() || !is_spent(*frame)) {
      if (!add(*frame)) return false;
    } else if (++spent <= nearest) {
      has_way_out = has_way_out || makes_choice(*frame, *plans_);
    } else if (spent % spent_per_unit == 0 && --budget_ < 0) {
      return false;
    }
  }
  return add(has_way_out ? 0 : spent) && add(static_cast<std::uint64_t>(intention.state));
}

bool RunState::add(const Event& event) {
  return --budget_ >= 0 && add(static_cast<std::uint64_t>(event.kind)) && add(event.literal) &&
         add(event.annotations.packed()) && add(event.answer) &&
         add(event.message ? event.message->id : 0) &&
         (event.intention == nullptr || add(*event.intention));
}

void PollSearch::count_cycles(int cycles) {
  constexpr std::int64_t cycles_per_unit = 16;
  if (is_active_) return;
  cycles_since_search_ += cycles;
  if (cycles_since_search_ < next_budget_ * cycles_per_unit) return;
  cycles_since_search_ = 0;
  budget_ = next_budget_;
  is_active_ = true;
  has_restarted_ = false;
}

void PollSearch::charge_cycle(std::int64_t most_budget) {
  if (is_proven_ || --budget_ > 0) return;
  // With no change in sight, the loop may just be too long for the budget.
  next_budget_ = has_restarted_ ? std::max(next_budget_ / 2, least_budget)
                                : std::min(2 * next_budget_, most_budget);
  is_active_ = false;
  stride_ = 0;
  anchor_.clear();
}

void PollSearch::restart() {
  // A loop that was a poll a moment ago usually still is.
  if (std::exchange(is_proven_, false)) budget_ = 2 * next_budget_;
  has_restarted_ = true;
  ++epoch_;
  stride_ = 0;
  readings_ = {};
}

void PollSearch::sample(const Versions& versions, absl::FunctionRef<bool(RunState&)> describe) {
  if (std::exchange(versions_, versions) != versions) return restart();
  if (stride_ > 0 && anchor_.matches(budget_, describe)) {
    is_proven_ = true;
    anchor_.clear();
  } else if (stride_ == 0 || --samples_left_ == 0) {
    stride_ = anchor_.record(budget_, describe) ? std::max(2 * stride_, 2U) : 0;
    samples_left_ = stride_;
  }
}

}  // namespace conatus::engine
