#include "runtime/agent/selector.h"

namespace conatus::engine {

void gather_sub_plans(TriggerKind kind, const Term& literal, Frame& frame, bool with_outer_scopes,
                      std::vector<Candidate>& candidates) {
  Frame* scope = &frame;
  while (scope != nullptr && scope->role == Frame::Role::body) scope = scope->caller;
  while (scope != nullptr) {
    for (const auto& plan : scope->plan().sub_plans) {
      if (PlanLibrary::is_relevant(*plan, kind, literal))
        candidates.push_back(
            {Term::pointer(Tag::object, static_cast<Object*>(plan.get()), false), share(scope)});
    }
    const Plan* outer = with_outer_scopes ? scope->plan().parent : nullptr;
    if (outer == nullptr) return;
    while (scope != nullptr && &scope->plan() != outer) scope = scope->caller;
  }
}

void assign(FrameReference& frame, const Candidate& candidate) {
  const Plan& plan = plan_of(candidate.code);
  // The slots of a variable trigger's plan start with its own variables, and not with arguments.
  const bool takes_arguments = is_literal(plan.head);
  if (frame->capacity < plan.slot_count || !takes_arguments ||
      frame->arity != arguments_of(frame->goal).size()) {
    FrameReference copy = takes_arguments
                              ? frame_for(frame->literal(), frame->annotations, plan.slot_count)
                              : make_frame(plan.slot_count, frame->literal(), frame->annotations);
    copy->answer = takes_arguments || !frame->answer.is_empty() ? frame->answer : copy->goal;
    copy->fresh = takes_arguments ? frame->fresh : 0;
    copy->is_open = frame->is_open;
    frame = std::move(copy);
  }
  frame->assign(candidate.code);
  Renaming renaming;
  for (const auto& [outer, own] : plan.inherited_slots)
    frame->slots()[own] = renaming(candidate.scope->slots()[outer]);
}

bool Selector::next_listed(const PlanLibrary& plans, absl::FunctionRef<void(const Plan&)> on_try) {
  if (!listed_) {
    listed_ = std::make_unique<Listed>();
    const Term literal = frame_->literal();
    if (relevant_.has_sub_plans && intention_ != nullptr && intention_->top)
      gather_sub_plans(kind_, literal, *intention_->top, true, listed_->candidates);
    plans.for_candidates(kind_, literal, [&](const Sequence::Entry& entry) {
      const Plan& plan = plan_of(entry.payload);
      if (entry.order > passed_ && (plan.has_key || !event_ || !event_->is_signal))
        listed_->candidates.push_back({entry.payload});
    });
    cursor_ = {};
    relevant_.others_from = before_all;
  }
  while (listed_->tried < listed_->candidates.size()) {
    const Candidate& candidate = listed_->candidates[listed_->tried++];
    on_try(plan_of(candidate.code));
    assign(frame_, candidate);
    if (fits(frame_->plan())) return true;
  }
  return false;
}

Event& Selector::event() {
  if (!event_) {
    event_ = event_for(*frame_, *intention_, kind_, replaces_caller_);
  } else if (event_->literal.is_empty()) {
    event_->literal = frame_->goal;
    event_->annotations = frame_->annotations;
    event_->answer = frame_->answer;
  }
  return *event_;
}

std::unique_ptr<Event> Selector::take_event() {
  static_cast<void>(event());
  std::unique_ptr<Event> taken = std::move(event_);
  static_cast<void>(take_frame());
  return taken;
}

std::unique_ptr<Event> event_for(const Frame& goal, Intention& intention, TriggerKind kind,
                                 bool replaces_caller) {
  const Step* step = intention.top ? intention.top->step() : nullptr;
  return std::unique_ptr<Event>(
      new Event{.intention = &intention,
                .literal = goal.literal(),
                .annotations = goal.annotations,
                .answer = goal.answer,
                .origin = step != nullptr && step->span.file != nullptr ? &step->span : nullptr,
                .fresh = goal.fresh,
                .kind = kind,
                .replaces_caller = replaces_caller});
}

}  // namespace conatus::engine
