#include "runtime/agent/introspection.h"

#include <algorithm>

#include "runtime/agent/goals.h"
#include "runtime/agent/knowledge.h"
#include "runtime/syntax/parser.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

bool fits_goal(const Term& pattern, const Term& literal, const Annotations& annotations) {
  const bool is_bare = Key::exists_for(pattern) && annotations_of(pattern).is_nil();
  return Unifier().unifiable(pattern, renamed(is_bare ? literal : annotations.on(literal)));
}

}  // namespace

Term to_trigger(Agent& agent, const Term& term) {
  if (term.has_form(Form::trigger)) return term;
  if (term.is_string()) return knowledge::parse(agent, term.text(), syntax::parse_trigger);
  if (term.has_form(Form::body) && has_steps(term) && !has_steps(term[1])) {
    const auto prefix = operator_of<Prefix>(term);
    if (prefix == Prefix::add) return make_trigger(TriggerKind::belief_added, term[0]);
    if (prefix == Prefix::remove) return make_trigger(TriggerKind::belief_removed, term[0]);
  }
  throw ActionError("wrong_arguments",
                    "expected a trigger such as {+!goal}, but got " + abridged(term));
}

Term to_plan(Agent& agent, const Term& term) {
  if (term.has_form(Form::plan)) return term;
  if (term.is_string()) return knowledge::parse(agent, term.text(), syntax::parse_plan_string);
  if (!term.has_form(Form::trigger) && !term.has_form(Form::body)) {
    throw ActionError("wrong_arguments",
                      "expected a plan such as {+!goal <- action}, but got " + abridged(term));
  }
  return make_compound(Form::plan, 0, known("nolabel"), to_trigger(agent, term), known("true"),
                       Term::nil(), empty_body());
}

Term plan_term(const Plan& plan) { return instantiate(plan.source, plan.slot_count); }

std::vector<Term> relevant_plans(Agent& agent, const Term& trigger) {
  // Any source will do, unless one is named.
  Term literal = trigger[0];
  if (std::ranges::none_of(Items(annotations_of(literal)), is_source)) {
    literal = add_annotations(
        literal, make_pair(make_structure(known("source"), Term::variable()), Term::nil()));
  }
  const auto kind = operator_of<TriggerKind>(trigger);
  knowledge::reveal_message_handlers(agent, literal);
  std::vector<Term> found;
  const auto consider = [&](const Term& code) {
    meter::tick();
    if (plan_of(code).kind != kind) return;
    Term plan = plan_term(plan_of(code));
    if (Unifier().unifiable(plan[trigger_part][0], literal)) found.push_back(std::move(plan));
  };
  if (Key::exists_for(literal)) {
    agent.plans().for_candidates(kind, literal,
                                 [&](const Sequence::Entry& entry) { consider(entry.payload); });
  } else {
    std::ranges::for_each(agent.plans().all(), consider);
  }
  return found;
}

Term without_own_source(const Term& literal) {
  if (!is_decorated(literal)) return literal;
  std::vector<Term> kept = Items(annotations_of(literal)).to_vector();
  std::erase_if(
      kept, [](const Term& each) { return is_source(each) && arguments_of(each)[0].is("self"); });
  return with_annotations(literal, make_list(kept));
}

Term goal_of(const Frame& frame) { return renamed(frame.whole()); }

Term goal_of(const Event& event) { return renamed(event.whole()); }

Frame* outermost_goal(const Intention& intention, const Term& pattern) {
  Frame* found = nullptr;
  for (Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    meter::tick();
    if (frame->is_intended_goal() && may_fit(pattern, frame->goal) &&
        fits_goal(pattern, frame->literal(), frame->annotations))
      found = frame;
    if (frame->role == Frame::Role::reaction) break;
  }
  return found;
}

std::vector<const Event*> scheduled_events(const Agent& agent) {
  if (agent.extras() == nullptr) return {};
  return agent.extras()->waits.scheduled_events();
}

void for_intentions_with(Agent& agent, const Term& pattern,
                         absl::FunctionRef<void(Intention&, Frame&)> visit) {
  for (Intention* intention : agent.intentions().with_goal(pattern)) {
    if (intention->state == Intention::State::ended) continue;
    if (Frame* goal = outermost_goal(*intention, pattern)) visit(*intention, *goal);
  }
}

void for_events_with(Agent& agent, const Term& pattern, absl::FunctionRef<void(Event&)> visit) {
  std::vector<std::pair<Event*, const Intention*>> matches;
  for (Event* event : agent.events().goals_like(pattern)) {
    meter::tick();
    if (event->is_goal() && may_fit(pattern, event->literal) &&
        fits_goal(pattern, event->literal, event->annotations)) {
      matches.emplace_back(event, event->intention);
    }
  }
  // An event goes out of turn only with its intention, which lasts until the step is over.
  for (const auto& [event, owner] : matches) {
    if (owner == nullptr || (owner->state == Intention::State::posted && owner->event == event &&
                             event->kind == TriggerKind::goal_added)) {
      visit(*event);
    }
  }
}

std::size_t drop_desires(Agent& agent, const Term& pattern) {
  std::size_t count = 0;
  for_events_with(agent, pattern, [&](Event& event) {
    goals::drop(agent, event);
    ++count;
  });
  for_intentions_with(agent, pattern, [&](Intention& intention, Frame& /*goal*/) {
    goals::drop(agent, intention);
    ++count;
  });
  return count;
}

Term bindings_term(const Frame& frame, const Bindings& variables) {
  std::vector<Term> entries;
  std::vector<bool> seen(frame.plan().slot_count);
  any_variable(frame.plan().source, [&](const Term& slot) {
    const Term& value = frame.values()[slot.slot_index()].value();
    if (!seen[slot.slot_index()] && slot.slot_name() != 0 && !value.is_empty() &&
        !value.is_variable()) {
      entries.push_back(make_structure(known("map"), variables.build(slot), renamed(value)));
    }
    seen[slot.slot_index()] = true;
    return false;
  });
  return make_list(entries);
}

Term bindings_term(const Frame& frame) {
  std::vector<Term> variables(frame.plan().slot_count);
  Unifier unifier;
  return bindings_term(frame, Bindings(variables.data(), unifier, false));
}

Term reason_for_waiting(const Intention& intention) {
  if (!intention.wait) return Term::atom("suspend_ia");
  const Wait& wait = *intention.wait;
  if (wait.kind == Wait::Kind::answer) return Term::atom("waiting_ask");
  if (wait.kind == Wait::Kind::action) return Term::atom("action");
  if (wait.kind == Wait::Kind::goal_condition) return Term::atom("wait_goal_condition");
  const Term reason = make_structure(Term::atom("wait"), Term(static_cast<double>(intention.id)));
  Term awaited = wait.kind == Wait::Kind::event ? wait.awaited[0] : wait.awaited;
  if (wait.kind == Wait::Kind::time) {
    const Time length = wait.timer ? wait.timer->first - wait.since : Time();
    awaited = make_structure(Term::atom("time"), Term(to_milliseconds(length)));
  }
  return with_annotations(reason, make_pair(renamed(awaited), Term::nil()));
}

}  // namespace conatus::engine
