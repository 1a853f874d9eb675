// Changes to beliefs and plans, and the events that follow from them.
#include <ranges>

#include "runtime/agent/agent.h"
#include "runtime/agent/message_handlers.h"
#include "runtime/compile/compiler.h"
#include "runtime/syntax/parser.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

std::unique_ptr<Event> make_event(TriggerKind kind, Fact fact) {
  auto event = std::make_unique<Event>();
  event->kind = kind;
  event->literal = std::move(fact.literal);
  event->annotations = std::move(fact.annotations);
  return event;
}

// Each file numbers its unlabelled plans from one, so such a label gives way when two clash.
bool is_made_up(const Term& label) {
  return is_literal(label) && functor_of(label).text().starts_with("p__");
}

Term without_label(const Term& plan) {
  return relabelled(plan, add_annotations(known("nolabel"), annotations_of(plan[label_part])));
}

Term checked_literal(Term term) {
  if (!Key::exists_for(term)) throw TermError("expected a literal, but got " + abridged(term));
  return term;
}

}  // namespace

void Agent::post_with_care(std::unique_ptr<Event> event) {
  if (plans_.features().meta_events) note_state(event->kind, event->whole(), "pending");
  notice(event->kind, event->literal, event->annotations);
  Intention* intention = event->intention;
  if (intention == nullptr) return events_.push(std::move(event));
  intention->state = Intention::State::posted;
  intention->event = event.get();
  if (intention->is_suspended) return hold(std::move(event));
  intention == atomic_ ? events_.push_front(std::move(event)) : events_.push(std::move(event));
}

void Agent::raise(TriggerKind kind, const Term& literal, const syntax::Span* origin) {
  std::unique_ptr<Event> event = make_event(kind, Fact::of(renamed(checked_literal(literal))));
  event->origin = origin;
  post(std::move(event));
}

void Agent::raise_belief(TriggerKind kind, const Key& key, Fact fact) {
  if (!may_want_event(plans_, kind, key, fact.literal)) {
    if (extras_) notice(kind, fact.literal, fact.annotations);
    return;
  }
  if (!fact.is_ground()) fact = Fact::of(renamed(fact.whole()));
  post(make_event(kind, std::move(fact)));
}

void Agent::schedule(Time delay, TriggerKind kind, const Term& literal) {
  const Term event = renamed(checked_literal(literal));
  Fact fact = {without_annotations(event), Annotations::of(annotations_of(event))};  // No source.
  extras().waits.set_timer(host_->now() + delay, {.event = make_event(kind, std::move(fact))});
}

void Agent::add_fact(Fact fact, bool at_front) {
  const Key key(fact.literal);
  if (beliefs().add(key, fact, at_front))
    raise_belief(TriggerKind::belief_added, key, std::move(fact));
}

void Agent::add_rule(const Term& code, bool at_front) {
  plans_.add_features(rule_of(code).features);
  beliefs().add_rule(code, at_front);
  if (extras_) extras_->waits.distrust_topics();
}

void Agent::add_belief(const Term& belief, bool at_front) {
  if (!belief.has_form(Form::rule))
    return add_fact(Fact::of(renamed(checked_literal(belief))), at_front);
  const Abstraction rule = abstract(belief);
  add_rule(Term::object(Compiler(library(), rule.variables.size()).rule({rule.pattern}).release()),
           at_front);
}

void Agent::remove_belief(const Term& belief, Unifier& unifier) {
  if (belief.has_form(Form::rule)) {
    if (beliefs().remove_rule(belief, unifier) && extras_) extras_->waits.distrust_topics();
    return;
  }
  const Key key(checked_literal(belief));
  if (std::optional<Fact> removed = beliefs().remove(key, Fact::of(belief), unifier)) {
    raise_belief(TriggerKind::belief_removed, key, std::move(*removed));
  }
}

void Agent::abolish(const Term& pattern, Unifier& unifier) {
  for (Fact& fact : beliefs().abolish(pattern, unifier)) {
    const Key key(fact.literal);
    raise_belief(TriggerKind::belief_removed, key, std::move(fact));
  }
}

void Agent::add_code(const Term& plan, bool at_front) {
  if (plan_of(plan).features.message_plans) reveal_message_handlers(known("kqml_received"));
  const Term& label = plan_of(plan).label();
  if (!plans_.labelled(label).is_empty()) {
    throw TermError("another plan already has the label " + abridged(without_annotations(label)));
  }
  plans_.add(plan, at_front);
}

void Agent::add_plan(const Term& plan, const Term& source, bool at_front) {
  note_work(100);
  const Abstraction added = abstract(plan);
  const Term annotations = make_pair(make_structure(known("source"), source), Term::nil());
  const auto compile = [&](const Term& pattern, std::size_t slot_count) {
    return Term::object(Compiler(library(), slot_count).plan({pattern}).release());
  };
  const Term existing = plans_.equal_to(added.pattern);
  if (existing.is_empty()) {
    const Term& label = added.pattern[label_part];
    const bool clashes = is_made_up(label) && !plans_.labelled(label).is_empty();
    const Term pattern = clashes ? without_label(added.pattern) : added.pattern;
    return add_code(compile(plans_.with_label(pattern, annotations), added.variables.size()),
                    at_front);
  }
  const Plan& old = plan_of(existing);
  const Term label = add_annotations(old.label(), annotations);
  if (!equal(label, old.label()))
    plans_.replace(existing, compile(relabelled(old.source, label), old.slot_count));
}

void Agent::remove_plan(const Term& label, const Term& source) {
  reveal_message_handlers(label.has_form(Form::plan) ? label[label_part] : label);
  const Term existing =
      label.has_form(Form::plan) && !is_literal(label[label_part])
          ? Term()
          : plans_.labelled(label.has_form(Form::plan) ? label[label_part] : label);
  if (existing.is_empty()) return;
  const Plan& old = plan_of(existing);
  std::vector<Term> rest = Items(annotations_of(old.label())).to_vector();
  const std::size_t removed = std::erase_if(rest, [&](const Term& each) {
    return is_source(each) && equal(arguments_of(each)[0], source);
  });
  if (removed == 0) return;
  if (std::ranges::none_of(rest, is_source)) return plans_.remove(existing);
  const Term pattern = relabelled(old.source, with_annotations(old.label(), make_list(rest)));
  plans_.replace(existing,
                 Term::object(Compiler(library(), old.slot_count).plan({pattern}).release()));
}

// Gives no value, and reports why, if a function in the clause fails.
Term Agent::evaluate(const Program::Clause& clause) {
  if (clause.pattern.is_ground()) return clause.pattern;
  try {
    return checked_literal(resolve(instantiate(clause.pattern, clause.slot_count), this));
  } catch (const TermError& error) {
    report(syntax::error(clause.span, error.what()));
  } catch (...) {
    report(syntax::error(clause.span, overrun()->message));
  }
  return {};
}

void Agent::add_beliefs_of(const Program& program) {
  for (const Term& belief : std::views::reverse(program.written_beliefs)) {
    if (belief.is_object()) {
      add_rule(belief, true);
    } else if (const Term literal = evaluate({belief, 0, {program.file, 0, 0}});
               !literal.is_empty()) {
      add_belief(literal, true);
    }
  }
}

void Agent::add_goals(std::span<const Program::Clause> goals) {
  for (const Program::Clause& goal : goals) {
    if (const Term literal = evaluate(goal); !literal.is_empty())
      raise(TriggerKind::goal_added, literal, &goal.span);
  }
}

void Agent::reveal_message_handlers(const Term& literal) {
  if (names_message_handler(literal)) add_message_handlers(plans_, library(), nullptr);
}

void Agent::include(const Program& module) {
  if (module.plans.has_message_handlers()) reveal_message_handlers(known("kqml_received"));
  for (const Term& code : module.plans.all()) {
    const Plan& plan = plan_of(code);
    const Term clash = plans_.labelled(plan.label());
    if (clash.is_empty()) {
      plans_.add(code, false);
    } else if (!is_same_plan(plan_of(clash).source, plan.source)) {
      if (!is_made_up(plan.label())) add_code(code, false);
      const Term unlabelled = without_label(plan.source);
      plans_.add(Term::object(Compiler(library(), plan.slot_count)
                                  .plan({plans_.with_label(unlabelled, Term::nil())})
                                  .release()),
                 false);
    }
  }
  add_beliefs_of(module);
  add_goals(module.goals);
}

void Agent::imitate(Agent& original) {
  has_started_ = true;
  for (const Sequence* sequence : program_->beliefs.sequences()) {
    const Key key((*sequence)[sequence->first()].head);
    while (beliefs().find(key)->size() > 0) beliefs().erase(key, beliefs().find(key)->first());
  }
  for (const Sequence* sequence : original.beliefs().sequences()) {
    for (Cursor cursor(*sequence); !cursor.done(); cursor.advance()) {
      const Sequence::Entry& entry = cursor.entry();
      Term head = detached(entry.head);
      Term payload = entry.payload;
      if (entry.is_code() && payload.is_counted()) {
        const Rule& rule = rule_of(entry.payload);
        payload = Term::object(
            Compiler(library(), rule.slot_count).rule({detached(rule.source)}).release());
      } else {
        payload = detached(entry.payload);
      }
      const Key key(head);
      beliefs().insert(key, std::move(head), std::move(payload), false);
    }
  }
  plans_.add_features(original.plans_.features());
  if (original.plans_.has_message_handlers()) plans_.note_message_handlers();
  const std::vector<Term> wanted = original.plans_.all(true);
  if (std::ranges::equal(wanted, plans_.all(true),
                         [](const Term& left, const Term& right) { return left.is(right); })) {
    return;
  }
  for (const Term& code : plans_.all(true)) plans_.remove(code);
  for (const Term& code : wanted) {
    const Plan& plan = plan_of(code);
    if (!code.is_counted()) {
      plans_.add(code, false);
      continue;
    }
    std::unique_ptr<Plan> copy = Compiler(library(), plan.slot_count).plan({detached(plan.source)});
    copy->is_message_handler = plan.is_message_handler;
    plans_.add(Term::object(copy.release()), false);
  }
}

Term Agent::parse(std::string_view text,
                  std::optional<syntax::Node> (*parser)(std::string_view, std::string&)) {
  constexpr std::size_t steps_per_byte = 2;
  meter::tick(steps_per_byte * text.size());
  note_work(40 * text.size());
  std::string problem;
  if (const std::optional<syntax::Node> node = parser(text, problem)) {
    syntax::Diagnostics diagnostics;
    Converter converter(library(), program_->functions, Lifetime::counted, diagnostics);
    const Term pattern = converter.term(*node);
    if (diagnostics.empty()) {
      check_pattern_depth(pattern);
      return pattern.has_slots() ? instantiate(pattern, converter.slot_count()) : pattern;
    }
    problem = diagnostics[0].message;
  }
  syntax::check_bounds(text);
  throw TermError("cannot read " + abridged(Term::string(text)) + ": " + problem);
}

}  // namespace conatus::engine
