// The one plan selector. It offers the plans for an event in order, each in the event's own frame,
// and the interpreter runs their triggers and contexts.
#pragma once

#include <memory>
#include <vector>

#include "runtime/agent/event_queue.h"
#include "runtime/agent/plan_library.h"

namespace conatus::engine {

// A plan that may handle an event.
struct Candidate {
  Term code;
  FrameReference scope;  // For a sub-plan, the frame of the plan around it.
};

// Adds the sub-plans that a plan in `frame` sees: its own, then those of each plan that it is
// written inside, if `with_outer_scopes`.
void gather_sub_plans(TriggerKind kind, const Term& literal, Frame& frame, bool with_outer_scopes,
                      std::vector<Candidate>& candidates);
// Readies a goal's frame, or else a larger copy of it, to try the candidate.
void assign(FrameReference& frame, const Candidate& candidate);

class Selector {
 public:
  [[nodiscard]] bool is_active() const { return frame_ != nullptr; }
  [[nodiscard]] Frame& frame() const { return *frame_; }
  [[nodiscard]] TriggerKind kind() const { return kind_; }
  [[nodiscard]] const RelevantPlans& relevant() const { return relevant_; }
  [[nodiscard]] bool replaces_caller() const { return replaces_caller_; }

  // For the goal of an intention's step, whose arguments are in the frame.
  [[gnu::always_inline]] void start(const PlanLibrary& plans, const RelevantPlans& relevant,
                                    FrameReference&& frame, Intention& intention, TriggerKind kind,
                                    bool replaces_caller) {
    intention_ = &intention;
    kind_ = kind;
    replaces_caller_ = replaces_caller;
    begin(plans, relevant, std::move(frame));
  }
  [[gnu::always_inline]] void start(const PlanLibrary& plans, std::unique_ptr<Event> event) {
    intention_ = event->intention;
    kind_ = event->kind;
    replaces_caller_ = event->replaces_caller;
    const RelevantPlans relevant = plans.look_up(kind_, Key(event->literal));
    FrameReference frame =
        frame_for(std::move(event->literal), std::move(event->annotations), relevant.slot_count);
    frame->answer.fill(std::move(event->answer));
    frame->fresh = event->fresh;
    event_ = std::move(event);
    begin(plans, relevant, std::move(frame));
  }

  // Gives the frame the next plan that its arguments do not rule out, if there is one.
  // `on_try(plan)` is told of each plan that it looks at.
  template <typename OnTry>
  [[nodiscard, gnu::always_inline]] bool next(const PlanLibrary& plans, const OnTry& on_try) {
    while (!cursor_.done() && version_ == plans.version()) {
      const Sequence::Entry& entry = cursor_.take();
      if (entry.order > relevant_.others_from) break;
      passed_ = entry.order;
      const Plan& plan = plan_of(entry.payload);
      on_try(plan);
      if (!fits(plan)) continue;
      frame_->assign(entry.payload);
      return true;
    }
    return (relevant_.others_from != RelevantPlans::no_others || version_ != plans.version()) &&
           next_listed(plans, on_try);
  }

  // The event, which for a step's goal is made only now.
  [[nodiscard]] Event& event();
  // If the event is a question, its frame is now to answer it.
  void pass_on_question() {
    if (event_ && event_->message) frame_->more().question = std::move(event_->message);
  }
  // Each of these ends the selection.
  [[nodiscard, gnu::always_inline]] FrameReference take_frame() {
    event_.reset();
    listed_.reset();
    return std::move(frame_);
  }
  [[nodiscard]] std::unique_ptr<Event> take_event();
  // For the program's own choice among the answers, each of which has a copy of the frame.
  void replace_frame(FrameReference frame) { frame_ = std::move(frame); }

 private:
  template <typename>
  friend struct Layout;

  struct Listed {
    std::vector<Candidate> candidates;
    std::size_t tried = 0;
  };
  static constexpr std::int64_t before_all = std::numeric_limits<std::int64_t>::min();

  [[gnu::always_inline]] void begin(const PlanLibrary& plans, const RelevantPlans& relevant,
                                    FrameReference&& frame) {
    relevant_ = relevant;
    version_ = plans.version();
    passed_ = before_all;
    cursor_.start(relevant.named, frame->values());
    frame_.swap(frame);
  }
  [[nodiscard, gnu::always_inline]] bool fits(const Plan& plan) const {
    return !plan.rules_out(frame_->slots()) &&
           (!frame_->has_rare_arguments || plan.can_take(frame_->slots()));
  }
  // Once plans come from more than one sequence, or that one has changed, it lists the rest.
  bool next_listed(const PlanLibrary& plans, absl::FunctionRef<void(const Plan&)> on_try);

  FrameReference frame_;
  std::unique_ptr<Event> event_;
  std::unique_ptr<Listed> listed_;
  Intention* intention_ = nullptr;
  RelevantPlans relevant_;
  Cursor cursor_;
  std::int64_t version_ = 0;  // The plan library's, at the start.
  std::int64_t passed_ = 0;   // The order of the last plan that the cursor gave.
  TriggerKind kind_ = TriggerKind::goal_added;
  bool replaces_caller_ = false;
};

// The event for a goal that has to wait its turn, or to be shown.
[[nodiscard]] std::unique_ptr<Event> event_for(const Frame& goal, Intention& intention,
                                               TriggerKind kind, bool replaces_caller);

}  // namespace conatus::engine
