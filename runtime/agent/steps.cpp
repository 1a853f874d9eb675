// Runs one formula of a plan's body.
#include "runtime/agent/agent.h"
#include "runtime/compile/compiler.h"
#include "runtime/logic/profile.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

std::unique_ptr<Failure> failure_from(const TermError& error) {
  const auto* from_action = dynamic_cast<const ActionError*>(&error);
  auto failure = make_failure(
      from_action != nullptr ? from_action->kind() : KnownName("internal_action"), error.what());
  if (from_action != nullptr) failure->argument = from_action->argument();
  return failure;
}

// A goal's variables are its own, so that a failure leaves the caller's unbound. Most are empty
// slots, which need nothing renamed. `is_private` ends up false if the goal has others.
[[gnu::always_inline]] inline Term build_goal(const Step& step, const Bindings& bindings,
                                              bool& is_private) {
  if (step.literal.is_ground()) return step.literal;
  Compound& pattern = step.literal.compound();
  CompoundBuilder goal(Form::structure, pattern.size);
  std::uint64_t lone = step.recurs ? 0 : step.lone_slots;
  goal.add_ground(step.literal[0]);
  for (const Term* argument = pattern.begin() + 1; argument != pattern.end();
       ++argument, lone >>= 1U) {
    if (bindings.add_if_ground(goal, *argument)) continue;
    if ((lone & 1U) != 0 && bindings.slot(*argument).is_empty()) {
      goal.add(Term::variable(argument->slot_name()));
    } else {
      Term value = bindings.build_resolved(*argument);
      is_private = is_private && value.is_ground();
      goal.add(std::move(value));
    }
  }
  return goal.finish();
}

// Puts the variables that were made for empty slots into those slots after all.
Term link_outputs(Term goal, const Step& step, const Bindings& bindings) {
  for (std::size_t index = 1; index < goal.compound().size; ++index) {
    const Term& pattern = step.literal[index];
    if (pattern.is_slot() && bindings.slot(pattern).is_empty())
      bindings.slot(pattern) = goal[index];
  }
  return goal;
}

// The usual `X = A + B`, whose binding is final and so needs no trail. Gives whether it was that.
[[gnu::always_inline]] inline bool assign_number(const Instruction& instruction,
                                                 const Bindings& bindings) {
  if (!instruction.left.is_slot()) return false;
  Term* target = &bindings.slot(instruction.left);
  if (target->is_variable()) target = &target->cell().value;
  if (!target->is_empty()) return false;
  const double value = bindings.number(instruction.right);
  if (std::isnan(value)) return false;
  target->fill(Term(value));
  return true;
}

// Makes undoing the loop's query also undo whatever the coming round binds.
void guard_round(const Step& loop, Frame& frame, Unifier& unifier) {
  for (const std::uint32_t index : loop.loop_slots) {
    Term& slot = frame.slots()[index];
    if (slot.is_empty()) {
      unifier.remember_slot(slot);
    } else if (!slot.value().is_ground()) {
      any_variable(slot, [&](const Term& variable) {
        unifier.remember_cell(variable);
        return false;
      });
    }
  }
}

// The step's annotations, if they are ground and need no sorting. Otherwise no value.
[[gnu::always_inline]] inline Term build_annotations(const Step& step, const Bindings& bindings) {
  if (step.sorted_annotations.is_ground()) return step.sorted_annotations;
  const Term list = bindings.build_resolved(step.sorted_annotations);
  return list.is_ground() ? Annotations::of(list).packed() : Term();
}

// Whether a last call can take the frame's place without anything being lost.
bool is_replaceable(const Frame& frame) {
  const Frame* end = frame.role == Frame::Role::handler ? frame.extras->resumes : frame.caller;
  for (const Frame* each = &frame; each != end; each = each->caller) {
    if (each->extras &&
        (each->extras->deadline || each->extras->question || each->extras->is_scope))
      return false;
    if (each->is_atomic && (end == nullptr || !end->is_atomic) && each != &frame) return false;
  }
  return true;
}

}  // namespace

[[gnu::always_inline]] inline bool Agent::take_turn(Intention& intention, bool resuming) {
  Frame& frame = *intention.top;
  if (frame.step == nullptr) {
    advance(intention, nullptr);
  } else {
    bool is_due = true;
    if (Profile* profile = worker().profile) [[unlikely]] {
      profile->enter(frame.plan);
      profile->row().steps += resuming ? 0 : 1;
      if (worker().monitor != nullptr && !resuming) {
        worker().monitor->before_step(*this, intention);
        // A person may have ended the goal at that stop, and the frame with it.
        is_due = intention.state == Intention::State::running;
      }
    }
    try {
      if (is_due && frame.depth > worker().limits.depth && !resuming) [[unlikely]]
        refuse_depth();
      if (is_due && !execute(intention, frame, resuming)) return false;
    } catch (const TermError& error) {
      worker().query->abandon();
      worker().unifier.undo(0);
      if (intention.state == Intention::State::running) fail(intention, failure_from(error));
    } catch (...) {
      fail_step_over_limit(intention);
    }
  }
  if (extras_) {
    extras_->is_unsettled = !extras_->scopes.empty() || extras_->waits.has_unpredictable() ||
                            extras_->condition_readings.any();
  }
  release_current();
  return true;
}

[[gnu::always_inline]] inline bool Agent::execute(Intention& intention, Frame& frame,
                                                  bool resuming) {
  const Step& step = *frame.step;
  switch (step.kind) {
    case StepKind::nothing:
      advance(intention, step.next);
      break;
    case StepKind::act:
      return run_action(intention, frame);
    case StepKind::unify: {
      Unifier& unifier = worker().unifier;
      const Bindings bindings(frame.slots(), unifier, false);
      if (assign_number(step.query[0], bindings) ||
          run_unification(step.query[0], bindings, true)) {
        unifier.forget(0);
        advance(intention, step.next);
      } else {
        unifier.undo(0);
        fail(intention, make_failure("constraint_failed"));
      }
      break;
    }
    case StepKind::require:
    case StepKind::test:
    case StepKind::branch:
      return run_condition(intention, frame, resuming);
    case StepKind::achieve:
      post_goal(intention, frame, TriggerKind::goal_added);
      break;
    case StepKind::change:
      change_beliefs(intention, frame);
      break;
    case StepKind::environment:
      return act_on_environment(intention, frame);
    case StepKind::interpret:
      return interpret(intention, frame);
    case StepKind::for_each:
    case StepKind::repeat:
      return run_loop(intention, frame, resuming);
    case StepKind::fork:
      fork(intention, frame);
      break;
    case StepKind::join:
      join(intention, frame);
      break;
  }
  return true;
}

bool Agent::run_action(Intention& intention, Frame& frame) {
  const Step& step = *frame.step;
  if (step.query[0].action->touches == Touches::serial && !worker().is_serial) {
    pause(Outcome::needs_serial, false);
    return false;
  }
  FrameReference alive = share(&frame);  // The action may end its own goal.
  Unifier& unifier = worker().unifier;
  const bool succeeded =
      engine::run_action(step.query[0], Bindings(frame.slots(), unifier, false), *this, true);
  succeeded ? unifier.forget(0) : unifier.undo(0);
  if (intention.state != Intention::State::running) return true;
  alive.reset();
  if (!succeeded) {
    fail(intention, make_failure("ia_failed"));
  } else {
    // A plan that ends by suspending itself stays, so that .resume can name its goal.
    intention.is_suspended ? carry_on(intention) : advance(intention, step.next);
  }
  return true;
}

bool Agent::act_on_environment(Intention& intention, Frame& frame) {
  if (!host_->has_environment()) {
    fail(intention, make_failure("action_failed"));
  } else if (worker().is_serial) {
    host_->act(
        *this,
        Bindings(frame.slots(), worker().unifier, false).build_resolved(frame.step->formula));
  } else {
    pause(Outcome::needs_serial, false);
    return false;
  }
  return true;
}

// Looks for the first answer to the query of the frame's step.
[[gnu::always_inline]] inline Outcome Agent::start_query(Query& query, Frame& frame,
                                                         QueryMode mode) {
  const Instruction* rest = frame.step->query.data();
  query.start(*this, rest, frame.slots(), mode);
  if (mode.live || mode.strict) return query.run();
  rest = start_condition(rest, Bindings(frame.slots(), query.unifier(), true));
  if (rest == nullptr) {
    query.abandon();
    return Outcome::exhausted;
  }
  if (rest->opcode == Opcode::succeed) return Outcome::answer;
  query.start(*this, rest, frame.slots(), mode);
  return query.run();
}

bool Agent::run_condition(Intention& intention, Frame& frame, bool resuming) {
  const Step& step = *frame.step;
  FrameReference alive = share(&frame);
  Query& query = *worker().query;
  const QueryMode mode = {.strict = step.kind == StepKind::require};
  const Outcome outcome = resuming ? query.run() : start_query(query, frame, mode);
  if (outcome > Outcome::exhausted) [[unlikely]] {
    pause(outcome, true);
    extras_->pause->frame = share(&frame);
    return false;
  }
  if (outcome == Outcome::answer) query.accept(frame.plan->slot_count);
  if (intention.state != Intention::State::running) return true;
  alive.reset();
  if (step.kind == StepKind::branch) {
    advance(intention, outcome == Outcome::answer ? step.inner : step.otherwise);
  } else if (outcome == Outcome::answer) {
    advance(intention, step.next);
  } else if (step.kind == StepKind::test) {
    post_goal(intention, frame, TriggerKind::test_added);
  } else {
    fail(intention, make_failure(is_literal(step.formula) ? KnownName("ia_failed")
                                                          : KnownName("constraint_failed")));
  }
  return true;
}

bool Agent::run_loop(Intention& intention, Frame& frame, bool resuming) {
  const Step& step = *frame.step;
  const FrameReference alive = share(&frame);
  std::unique_ptr<Loop>& loop = frame.more().loop;
  const bool is_new = !loop || loop->step != &step;
  if (is_new) {
    const std::uint32_t epoch = poll_search_ ? poll_search_->epoch() : 0;
    loop.reset(new Loop{{}, &step, worker().borrow_query(), std::move(loop), epoch});
  }
  Query& query = *loop->query;
  const bool starts = is_new || (step.kind == StepKind::repeat && !resuming);
  if (starts) query.abandon();
  const Outcome outcome =
      starts ? start_query(query, frame, {.live = step.kind == StepKind::for_each}) : query.run();
  if (outcome > Outcome::exhausted) [[unlikely]] {
    pause(outcome, false);
    extras_->pause->frame = share(&frame);
    return false;
  }
  if (intention.state != Intention::State::running) return true;
  if (outcome == Outcome::answer) {
    ++loop->rounds;
    guard_round(step, frame, query.unifier());
    advance(intention, step.inner);
    return true;
  }
  worker().give_back(std::move(loop->query));
  loop = std::move(loop->outer);
  advance(intention, step.next);
  return true;
}

// The literal or rule that the frame's step is about.
Term Agent::subject_of(Frame& frame) {
  const Step& step = *frame.step;
  Term subject = Bindings(frame.slots(), worker().unifier, false).build_resolved(step.formula);
  if (Key::exists_for(subject) || step.kind == StepKind::test ||
      (step.kind == StepKind::change && subject.has_form(Form::rule))) {
    return subject;
  }
  if (is_unknown(subject) || is_literal(subject)) {
    throw ActionError("body_var_without_value", abridged(step.formula) + " has no value here");
  }
  throw ActionError(
      subject.has_form(Form::body) ? KnownName("body_var_with_op")
                                   : KnownName("body_var_not_literal"),
      "'" + std::string(spelling(step.prefix)) + "' needs a literal, but got " + abridged(subject));
}

[[gnu::noinline]] void Agent::post_goal(Intention& intention, Frame& frame, TriggerKind kind) {
  const Step& step = *frame.step;
  if (step.prefix == Prefix::spawn) require_room_for_intentions(1);
  const Bindings bindings(frame.slots(), worker().unifier, false);
  Term annotations = build_annotations(step, bindings);
  bool is_private =
      !annotations.is_empty() && (step.literal.is_plain() || step.literal.is_ground());
  Term goal = is_private ? build_goal(step, bindings, is_private) : Term();
  const bool has_shortcut = plans_.allows(step.shortcut);
  if (has_shortcut && step.shortcut.is_direct &&
      (is_private || (step.recurs && !goal.is_empty())) && step.annotations.is_nil() &&
      call_directly(intention, frame, goal)) {
    return;
  }
  std::unique_ptr<Event> event(new Event{.literal = std::move(goal),
                                         .annotations = Annotations::unpack(std::move(annotations)),
                                         .origin = step.span.file != nullptr ? &step.span : nullptr,
                                         .shortcut = has_shortcut ? &step.shortcut : nullptr,
                                         .kind = kind});
  const bool is_complete = is_private && !step.recurs && kind == TriggerKind::goal_added;
  if (!is_complete && !complete_goal(*event, frame, is_private))
    return fail(intention, make_failure("test_goal_failed"));
  if (step.prefix != Prefix::spawn) event->intention = &intention;
  post(std::move(event));
  if (step.prefix == Prefix::spawn) advance(intention, step.next);
}

// The rest of a goal that is decorated, or shares variables with its frame. Gives false for a test
// goal that no plan could answer.
bool Agent::complete_goal(Event& event, Frame& frame, bool is_private) {
  const Step& step = *frame.step;
  const Bindings bindings(frame.slots(), worker().unifier, false);
  Term goal = std::move(event.literal);
  if (goal.is_empty()) {
    goal = step.has_key ? bindings.build_resolved(step.formula) : subject_of(frame);
    event.annotations = Annotations::self();
  } else if (!is_private) {
    goal = link_outputs(std::move(goal), step, bindings);
  }
  if (event.kind == TriggerKind::test_added &&
      (!Key::exists_for(goal) || !has_plans_in_scope(event.kind, goal, &frame))) {
    return false;
  }
  if (step.recurs && options_->replaces_last_calls &&
      (step.has_key || Key(goal) == Key(frame.literal)) &&
      (!frame.extras || is_replaceable(frame)) &&
      (frame.role != Frame::Role::handler || !plans_.has_meta_plans())) {
    event.answer = frame.answer_to_pass_on();
    event.replaces_caller = true;
  } else if (!is_private && !goal.is_ground()) {
    if (step.prefix != Prefix::spawn) frame.more().posted = goal;
    goal = event.answer = renamed(goal);
  }
  if (is_decorated(goal) && !goal[annotations_part].is_nil())
    event.annotations = Annotations::with_source(goal[annotations_part]);
  event.literal = is_decorated(goal) ? without_annotations(goal) : std::move(goal);
  return true;
}

// With nothing else to do, waiting a turn for an event that no plan wants changes nothing.
[[gnu::always_inline]] inline bool Agent::is_alone(const Intention& intention) const {
  return !extras_ &&
         (atomic_ == &intention || (events_.empty() && runnable_.empty() && mailbox_.empty()));
}

[[gnu::noinline]] void Agent::change_beliefs(Intention& intention, Frame& frame) {
  const Step& step = *frame.step;
  const Bindings bindings(frame.slots(), worker().unifier, false);
  Term annotations = build_annotations(step, bindings);
  if (annotations.is_empty()) {
    return change_beliefs(intention, step,
                          step.has_key ? bindings.build_resolved(step.formula) : subject_of(frame));
  }
  Fact fact = {bindings.build_resolved(step.literal), Annotations::unpack(std::move(annotations))};
  // Most changes keep a variable's value in a belief that nothing reacts to.
  if (step.prefix == Prefix::replace && !step.shortcut.is_noticed && plans_.allows(step.shortcut) &&
      step.annotations.is_nil() && fact.literal.is_ground() && is_alone(intention) &&
      options_->beliefs_share_focus && beliefs().replace_only(step.key, fact.literal)) {
    frame.step = step.next;
    return make_runnable(intention);
  }
  change_beliefs(intention, step.key, std::move(fact));
}

void Agent::change_beliefs(Intention& intention, const Step& step, const Term& subject) {
  if (!subject.has_form(Form::rule))
    return change_beliefs(intention, Key(subject), Fact::of(subject));
  Unifier& unifier = worker().unifier;
  step.removes() ? remove_belief(subject, unifier)
                 : add_belief(subject, step.prefix != Prefix::add_last);
  unifier.forget(0);
  advance(intention, step.next);
}

void Agent::change_beliefs(Intention& intention, const Key& key, Fact fact) {
  const Step& step = *intention.top->step;
  Unifier& unifier = worker().unifier;
  const Prefix prefix = step.prefix;
  if (prefix == Prefix::add_apart || prefix == Prefix::remove_apart) require_room_for_intentions(1);
  if (step.removes()) {
    std::optional<Fact> removed = beliefs().remove(key, fact, unifier);
    unifier.forget(0);
    if (!removed) return advance(intention, step.next);
    return announce(intention, TriggerKind::belief_removed, key, std::move(*removed));
  }
  if (!fact.is_ground()) fact = Fact::of(renamed(fact.whole()));
  if (prefix == Prefix::replace) {
    if (Term old = fact.literal;
        fact.annotations.packed().is("self") && beliefs().replace_only(key, old)) {
      if (extras_ || may_want_event(plans_, TriggerKind::belief_removed, key, old)) {
        raise_belief(TriggerKind::belief_removed, key, {std::move(old), Annotations::self()});
      }
      return announce(intention, TriggerKind::belief_added, key, std::move(fact));
    }
    if (std::optional<Fact> removed = beliefs().remove_replaced(key, fact, unifier)) {
      raise_belief(TriggerKind::belief_removed, key, std::move(*removed));
    }
  }
  if (!beliefs().add(key, fact, prefix != Prefix::add_last)) return advance(intention, step.next);
  announce(intention, TriggerKind::belief_added, key, std::move(fact));
}

[[gnu::always_inline]] inline void Agent::announce(Intention& intention, TriggerKind kind,
                                                   const Key& key, Fact fact) {
  Frame& frame = *intention.top;
  const Step& step = *frame.step;
  if (step.prefix == Prefix::add_apart || step.prefix == Prefix::remove_apart ||
      !options_->beliefs_share_focus) {
    raise_belief(kind, key, std::move(fact));
    return advance(intention, step.next);
  }
  if (is_alone(intention) && !may_want_event(plans_, kind, key, fact.literal)) {
    frame.step = step.next;
    return make_runnable(intention);
  }
  if (!fact.is_ground()) fact = Fact::of(renamed(fact.whole()));
  auto event = std::make_unique<Event>();
  event->kind = kind;
  event->intention = &intention;
  event->literal = std::move(fact.literal);
  event->annotations = std::move(fact.annotations);
  event->answer = Term::nil();
  post(std::move(event));
}

// Runs what a variable holds, in a frame whose slots are that code's variables.
bool Agent::interpret(Intention& intention, Frame& frame) {
  const Term formula =
      Bindings(frame.slots(), worker().unifier, false).build_quoted(frame.step->formula);
  if (is_unknown(formula)) {
    throw ActionError("body_var_without_value",
                      abridged(frame.step->formula) + " has no value here");
  }
  if (!is_literal(formula) && !formula.has_form(Form::body) && !formula.has_form(Form::formula)) {
    throw ActionError("body_var_not_literal", abridged(formula) + " cannot be run");
  }
  const Abstraction body = abstract(formula);
  const Term code =
      Term::object(Compiler(library(), body.variables.size()).body(body.pattern).release());
  Frame* inner = Frame::make(plan_of(code), code);
  std::ranges::copy(body.variables, inner->slots());
  inner->role = Frame::Role::body;
  inner->literal = Term::nil();
  inner->stand_on(intention.top.release());
  intention.top.reset(inner);
  // Its first formula takes the variable's own turn.
  if (inner->step != nullptr && inner->step->kind != StepKind::interpret)
    return execute(intention, *inner, false);
  advance(intention, inner->step);
  return true;
}

void Agent::fork(Intention& intention, Frame& frame) {
  const std::vector<const Step*>& branches = frame.step->branches;
  require_room_for_intentions(branches.size() - 1);
  frame.more().open_branches = static_cast<std::uint32_t>(branches.size());
  frame.extras->has_lost_branch = false;
  if (!frame.extras->is_scope) frame.extras->sharing = {intention.id, last_intention_};
  if (std::exchange(intention.is_sole_owner, false)) {
    for (Frame* each = &frame; each != nullptr; each = each->caller) {
      if (each->extras) each->extras->sole_owner = nullptr;
      if (each->role == Frame::Role::branch) break;  // An earlier fork did the rest.
    }
  }
  const FrameReference parent = share(&frame);
  for (const Step* const& first : branches) {
    Frame* branch = Frame::make(*frame.plan, frame.code);
    Renaming renaming;
    std::ranges::transform(frame.values(), branch->slots(), std::ref(renaming));
    branch->role = Frame::Role::branch;
    branch->step = first;
    branch->literal = Term::nil();
    branch->stand_on(share(&frame).release());
    Intention& runner = &first == branches.data() ? intention : new_intention();
    runner.top.reset(branch);
    make_runnable(runner);
  }
}

void Agent::join(Intention& intention, Frame& frame) {
  Frame& parent = *frame.caller;
  if (parent.step->races) {
    drop_others_on(parent, intention);
  } else if (parent.extras->open_branches > 1) {
    --parent.extras->open_branches;
    return end(intention);
  } else if (parent.extras->has_lost_branch) {
    return drop(intention);
  }
  parent.extras->open_branches = 0;
  Unifier& unifier = worker().unifier;
  for (std::size_t index = 0; index < frame.plan->slot_count; ++index) {
    Term& slot = parent.slots()[index];
    const Term& value = frame.slots()[index];
    if (slot.is_empty()) {
      slot = resolve(value);
    } else if (!slot.is_ground() && !value.is_empty()) {
      static_cast<void>(unifier.try_unify(slot, resolve(value)));
    }
  }
  unifier.forget(0);
  const Step* next = frame.step->next;
  intention.top = share(&parent);
  advance(intention, next);
}

}  // namespace conatus::engine
