// Finds the plan for an event, and puts it on an intention.
#include <ranges>

#include "runtime/agent/agent.h"
#include "runtime/agent/introspection.h"
#include "runtime/logic/profile.h"
#include "runtime/term/list.h"

namespace conatus::engine {
namespace {

bool match_annotations(const Bindings& bindings, const Term& wanted, const Annotations& present) {
  const Term& first = wanted.is_pair() ? wanted[0] : wanted;
  if (present.packed().is_atom() && first.is_structure() && first.compound().size == 2 &&
      wanted[1].is_nil()) {
    return first[0].is("source") && bindings.match(first[1], present.packed());
  }
  // Each annotation with a name that occurs once can be matched where it is.
  const Term& list = present.packed();
  const Term* rest = &wanted;
  const Term* taken = nullptr;
  for (; rest->is_pair() && list.is_pair() && (*rest)[0].is_structure(); rest = &(*rest)[1]) {
    const Term* only = only_annotation_named(list, (*rest)[0][0]);
    if (only == nullptr || std::exchange(taken, only) == only) break;
    if (!bindings.match((*rest)[0], *only)) return false;
  }
  return rest->is_nil() ||
         bindings.unifier().unify_annotations(bindings.build_resolved(wanted), present.list());
}

}  // namespace

[[gnu::noinline]] bool Agent::handle(std::unique_ptr<Event> event) {
  if (event->message && event->literal.is("kqml_received")) [[unlikely]] {
    if (!plans_.features().message_plans) {
      obey(std::move(event->message));
      return false;
    }
    reveal_message_handlers(event->literal);
    present(*event);
  }
  current_ = event->intention;
  if (current_ != nullptr) current_->state = Intention::State::running;
  const bool is_usual = worker().profile == nullptr &&
                        ((event->shortcut != nullptr && plans_.allows(*event->shortcut)) ||
                         (plans_.is_plain() && !plans_.has_variable_triggers(event->kind)));
  Selection selection = Selection::none;
  worker().selecting = event.get();
  try {
    selection = is_usual ? select_directly(*event) : select_among_candidates(*event);
  } catch (...) {
    selection = fail_selection_over_limit(*event);
  }
  worker().selecting = nullptr;
  if (selection != Selection::selected) return conclude(std::move(event), selection);
  release_current();
  return false;
}

Agent::Selection Agent::select_among_candidates(Event& event) {
  if (worker().monitor != nullptr) worker().monitor->before_selection(*this, event);
  std::unique_ptr<Event> echo;
  if (plans_.features().sub_plans && current_ == nullptr &&
      event.kind <= TriggerKind::belief_removed) {
    echo.reset(
        new Event{.literal = event.literal, .annotations = event.annotations, .kind = event.kind});
  }
  gather_candidates(event);
  const Selection selection =
      plans_.features().selects_options ? select_by_rule(event) : select(event, nullptr);
  if (echo) react_in_scopes(*echo);
  return selection;
}

bool Agent::conclude(std::unique_ptr<Event> event, Selection selection) {
  if (selection == Selection::paused) [[unlikely]] {
    extras_->pause->event = std::move(event);
    return false;
  }
  bool takes_another = false;
  const bool was_abandoned = current_ != nullptr && current_->state != Intention::State::running;
  if (selection == Selection::none && !was_abandoned) {
    if (worker().monitor != nullptr) worker().monitor->after_selection(*this, nullptr);
    const bool is_belief = event->kind <= TriggerKind::belief_removed;
    if (event->message && event->kind == TriggerKind::goal_added) {
      ignore(*event->message, "ask_failed", "no +!kqml_received plan takes it");
    } else if (is_belief && current_ != nullptr) {
      current_->top->step = current_->top->step->next;
      make_runnable(*current_);
    } else if (is_belief && options_->requeues_events && !event->is_signal) {
      events_.push(std::move(event));
    } else if (!plans_.has_message_handlers() && event->kind == TriggerKind::goal_added &&
               functor_of(event->literal).is("kqml_received")) {
      reveal_message_handlers(event->literal);
      post(std::move(event));
    } else if (is_belief || event->is_signal || event->kind >= TriggerKind::goal_state) {
      takes_another = true;
    } else {
      fail_without_plan(*event,
                        has_plans_in_scope(event->kind, event->literal,
                                           current_ != nullptr ? current_->top.get() : nullptr));
    }
  }
  release_current();
  return takes_another;
}

void Agent::gather_candidates(const Event& event) {
  std::vector<Candidate>& candidates = worker().candidates;
  candidates.clear();
  if (plans_.features().sub_plans && current_ != nullptr && current_->top) [[unlikely]] {
    gather_sub_plans(event.kind, event.literal, *current_->top, true, candidates);
  }
  plans_.for_candidates(event.kind, Key(event.literal), event.literal, [&](const Term& code) {
    candidates.push_back({code, &plan_of(code), nullptr});
  });
}

// A plan sees its own sub-plans, then those of each plan that it is written inside.
void Agent::gather_sub_plans(TriggerKind kind, const Term& literal, Frame& frame,
                             bool with_outer_scopes, std::vector<Candidate>& candidates) {
  Frame* scope = &frame;
  while (scope != nullptr && scope->role == Frame::Role::body) scope = scope->caller;
  while (scope != nullptr) {
    for (const auto& plan : scope->plan->sub_plans) {
      if (PlanLibrary::is_relevant(*plan, kind, literal)) {
        candidates.push_back({scope->code, plan.get(), scope});
      }
    }
    const Plan* outer = with_outer_scopes ? scope->plan->parent : nullptr;
    if (outer == nullptr) return;
    while (scope != nullptr && scope->plan != outer) scope = scope->caller;
  }
}

// A belief's event also goes to the sub-plans of every goal in progress.
void Agent::react_in_scopes(const Event& event) {
  if (!extras_) return;
  std::vector<FrameReference> scopes;
  for (const FrameReference& scope : std::views::reverse(extras_->scopes))
    scopes.push_back(share(scope.get()));
  Unifier& unifier = worker().unifier;
  for (const FrameReference& scope : scopes) {
    std::vector<Candidate> candidates;
    if (!scope->has_ended) gather_sub_plans(event.kind, event.literal, *scope, false, candidates);
    for (const Candidate& candidate : candidates) {
      FrameReference frame = frame_for(candidate);
      const std::size_t mark = unifier.mark();
      const Plan& plan = *candidate.plan;
      const bool applies =
          matches(plan, event, *frame, unifier) &&
          (plan.context.empty() || run_nested(plan.context, frame->slots(), [] { return false; }));
      applies ? unifier.forget(mark) : unifier.undo(mark);
      if (!applies) continue;
      Intention& reaction = new_intention();
      frame->role = Frame::Role::reaction;
      frame->literal = event.literal;
      frame->annotations = event.annotations;
      frame->stand_on(share(scope.get()).release());
      frame->is_atomic = plan.is_atomic;
      reaction.top = std::move(frame);
      prepare(reaction);
      make_runnable(reaction);
      break;
    }
  }
}

[[gnu::always_inline]] inline FrameReference Agent::frame_for(const Candidate& candidate) {
  FrameReference frame(Frame::make(*candidate.plan, candidate.code));
  if (candidate.scope != nullptr) [[unlikely]] {
    Renaming renaming;
    for (const std::uint32_t slot : candidate.plan->inherited_slots) {
      frame->slots()[slot] = renaming(candidate.scope->slots()[slot]);
    }
  }
  return frame;
}

// Walks the library itself, which is safe when no context can change it.
[[gnu::always_inline]] inline Agent::Selection Agent::select_directly(Event& event) {
  const bool is_known = event.shortcut != nullptr && plans_.allows(*event.shortcut);
  const Sequence* plans =
      is_known ? event.shortcut->plans : plans_.named(event.kind, Key(event.literal));
  if (plans == nullptr) return Selection::none;
  const Term* arguments = arguments_of(event.literal).data();
  const std::int64_t version = plans_.version();
  for (Cursor cursor(*plans, event.literal); !cursor.done(); cursor.advance()) {
    const Term& code = cursor.entry().payload;
    const Plan& plan = plan_of(code);
    if (plan.rules_out(arguments)) continue;
    const Selection selection = attempt(event, FrameReference(Frame::make(plan, code)));
    if (selection == Selection::selected) return selection;
    if (selection == Selection::paused) [[unlikely]] {
      for (; version == plans_.version() && !cursor.done(); cursor.advance()) {
        extras_->pause->candidates.push_back(
            {cursor.entry().payload, &plan_of(cursor.entry().payload), nullptr});
      }
      return selection;
    }
    if (version != plans_.version()) [[unlikely]]
      break;  // A formula in a variable did change it.
  }
  return Selection::none;
}

// Tries the worker's candidates. With `resumed`, the first one's context is under way.
Agent::Selection Agent::select(Event& event, FrameReference resumed) {
  const std::vector<Candidate>& candidates = worker().candidates;
  Profile* profile = worker().profile;
  for (auto candidate = candidates.begin(); resumed || candidate != candidates.end(); ++candidate) {
    if (profile != nullptr) {
      profile->enter(candidate->plan);
      profile->row().tried += resumed ? 0U : 1U;
    }
    const Selection selection = resumed ? run_context(event, std::move(resumed))
                                        : attempt_slowly(event, frame_for(*candidate));
    if (selection == Selection::paused)
      extras_->pause->candidates.assign(candidate, candidates.end());
    if (selection == Selection::selected && profile != nullptr) {
      ++profile->row().used;
      if (worker().monitor != nullptr) worker().monitor->after_selection(*this, candidate->plan);
    }
    if (selection != Selection::none || candidate == candidates.end()) return selection;
  }
  return Selection::none;
}

[[gnu::always_inline]] inline Agent::Selection Agent::attempt(Event& event, FrameReference frame) {
  const Plan& plan = *frame->plan;
  Query& query = *worker().query;
  Unifier& unifier = query.unifier();
  unifier.set_evaluator(this);
  const Instruction* rest = plan.context.data();
  bool applies = matches(plan, event, *frame, unifier);
  if (applies && rest != nullptr) {
    rest = start_condition(rest, Bindings(frame->slots(), unifier, false));
    applies = rest != nullptr;
    if (applies && rest->opcode != Opcode::succeed) {
      query.start(*this, rest, frame->slots(), {.disposable = true});
      return run_context(event, std::move(frame));
    }
  }
  applies ? unifier.forget(0) : unifier.undo(0);
  if (!applies) return Selection::none;
  intend(event, std::move(frame));
  return Selection::selected;
}

[[gnu::noinline]] Agent::Selection Agent::attempt_slowly(Event& event, FrameReference frame) {
  return attempt(event, std::move(frame));
}

Agent::Selection Agent::run_context(Event& event, FrameReference frame) {
  Query& query = *worker().query;
  const Outcome outcome = query.run();
  if (outcome > Outcome::exhausted) [[unlikely]] {
    pause(outcome, true);
    extras_->pause->frame = std::move(frame);
    return Selection::paused;
  }
  if (outcome == Outcome::answer) query.accept(frame->plan->slot_count);
  // The context may have dropped the intention, or ended the goal. Then no other plan is tried.
  if (current_ != nullptr && current_->state != Intention::State::running) [[unlikely]]
    return Selection::selected;
  if (outcome == Outcome::exhausted) return Selection::none;
  intend(event, std::move(frame));
  return Selection::selected;
}

[[gnu::always_inline]] inline bool Agent::matches(const Plan& plan, const Event& event,
                                                  Frame& frame, Unifier& unifier) {
  const Bindings bindings(frame.slots(), unifier, false);
  try {
    if (!plan.has_key) [[unlikely]]
      return !event.is_signal && bindings.match(plan.head, event.whole());
    const Term* argument = arguments_of(event.literal).data();
    for (const Term& pattern : plan.arguments) {
      if (!bindings.match(pattern, *argument++)) return false;
    }
    return plan.annotations.is_nil() ||
           match_annotations(bindings, plan.annotations, event.annotations);
  } catch (const TermError& error) {
    warn(error, {.span = plan.trigger_span});
    return false;
  }
}

// The program's select__option rule is asked about every answer of every context.
Agent::Selection Agent::select_by_rule(Event& event) {
  struct Option {
    FrameReference frame;
    Term event;  // [Literal, Annotations | Answer], as this answer binds them.
  };
  std::vector<Option> options;
  for (const Candidate& candidate : std::vector(worker().candidates)) {
    const FrameReference frame = frame_for(candidate);
    const auto keep = [&] {
      Renaming renaming;
      Option& option = options.emplace_back(frame_for(candidate));
      std::ranges::transform(frame->values(), option.frame->slots(), std::ref(renaming));
      option.event = renaming(make_pair(
          event.literal, make_pair(event.annotations.packed(),
                                   event.answer.is_empty() ? event.literal : event.answer)));
      return true;
    };
    Unifier unifier(this);
    if (matches(*candidate.plan, event, *frame, unifier)) {
      candidate.plan->context.empty() ? keep()
                                      : run_nested(candidate.plan->context, frame->slots(), keep);
    }
    unifier.undo(0);
  }
  std::erase_if(options, [&](const Option& option) {
    const Term question =
        make_structure(known("select__option"), make_trigger(event.kind, renamed(event.whole())),
                       Term(current_ != nullptr ? static_cast<double>(current_->id) : -1),
                       renamed(snapshot(option.frame->plan->source, option.frame->values())),
                       bindings_term(*option.frame));
    const Sequence* rules = beliefs().find(Key(question));
    return rules != nullptr && rules->size() > 0 && !solve(question, nullptr, [] { return false; });
  });
  if (options.empty()) return Selection::none;
  Option& chosen = options.front();
  const Plan* plan = chosen.frame->plan;
  event.literal = chosen.event[0];
  event.annotations = Annotations::unpack(chosen.event[1][0]);
  event.answer = chosen.event[1][1];
  if (current_ == nullptr || current_->state == Intention::State::running)
    intend(event, std::move(chosen.frame));
  if (worker().monitor != nullptr) worker().monitor->after_selection(*this, plan);
  return Selection::selected;
}

[[gnu::always_inline]] inline void Agent::intend(Event& event, FrameReference frame) {
  Intention& intention = current_ != nullptr ? *current_ : new_intention();
  frame->literal.fill(std::move(event.literal));
  frame->annotations = std::move(event.annotations);
  frame->answer.fill(std::move(event.answer));
  if (plans_.features().meta_events) [[unlikely]]
    note_state(event.kind, frame->whole(), "executing");
  if (event.replaces_caller) {
    Frame& replaced = *intention.top;
    if (replaced.extras || plans_.features().meta_events) [[unlikely]] {
      unwind(intention,
             replaced.role == Frame::Role::handler ? replaced.extras->resumes : replaced.caller,
             "achieved");
    } else {
      intention.top.reset(std::exchange(replaced.caller, nullptr));
    }
  }
  if (intention.failure) [[unlikely]] {
    frame->role = Frame::Role::handler;
    frame->more().resumes = std::exchange(intention.failure, nullptr)->resumes;
  }
  if (event.message && event.kind == TriggerKind::test_added)
    frame->more().question = std::move(event.message);
  frame->stand_on(intention.top.release());
  intention.top = std::move(frame);
  const Frame& top = *intention.top;
  const Features features = plans_.features();
  if (features.sub_plans || !top.annotations.packed().is_atom() ||
      (features.failure_plans && !top.literal.is_ground())) [[unlikely]] {
    prepare(intention);
  }
  make_runnable(intention);
}

// What only some frames need when they start.
void Agent::prepare(Intention& intention) {
  Frame& frame = *intention.top;
  const Plan& plan = *frame.plan;
  if (!plan.sub_plans.empty() || !plan.goal_condition.empty()) {
    frame.more().is_scope = true;
    frame.extras->sharing = {intention.id, last_intention_};
    extras().scopes.push_back(share(&frame));
    extras_->is_unsettled = true;
  }
  if (!frame.is(TriggerKind::goal_added) && !frame.is(TriggerKind::test_added)) return;

  const Term* deadline = find_annotation(frame.annotations.packed(), "hard_deadline");
  if (deadline != nullptr && arguments_of(*deadline)[0].is_number()) {
    const Time due = host_->now() + from_milliseconds(arguments_of(*deadline)[0].number());
    frame.more().deadline = extras().waits.set_timer(due, {.deadline = &frame});
    frame.extras->sole_owner = &intention;
    intention.is_sole_owner = true;
  }
  // A failure plan must not see what the failed plan bound.
  if (!frame.literal.is_ground() && plans_.features().failure_plans &&
      (plans_.features().sub_plans ||
       plans_.has_plans(failure_of(plan.kind), Key(frame.literal), frame.literal))) {
    frame.more().original =
        renamed(frame.has_plain_goal() ? frame.literal : frame.goal_and_answer());
  }
}

}  // namespace conatus::engine
