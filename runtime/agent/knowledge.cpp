#include "runtime/agent/knowledge.h"

#include <ranges>

#include "runtime/agent/events.h"
#include "runtime/agent/message_handlers.h"
#include "runtime/agent/overruns.h"
#include "runtime/agent/subscriptions.h"
#include "runtime/compile/compiler.h"
#include "runtime/syntax/parser.h"
#include "runtime/syntax/population_table.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"

namespace conatus::engine::knowledge {
namespace {

// Each file numbers its unlabelled plans from one, so such a label gives way when two clash.
Term without_label(const Term& plan) {
  return relabelled(plan, add_annotations(known("nolabel"), annotations_of(plan[label_part])));
}

void add_to_library(Agent& agent, const Term& plan, bool at_front) {
  agent.plans().add(plan, at_front);
  agent.worker().attention = true;
  if (agent.turns().has_had_turn) subscriptions::add_wanted(agent, false);
  if (plan_of(plan).kind < TriggerKind::goal_state) return;
  for (const Intention* intention : agent.intentions().all()) {
    for (Frame* frame = intention->top.get(); frame != nullptr; frame = frame->caller)
      frame->is_watched = frame->has_trigger();
  }
}

void add_rule(Agent& agent, const Term& code, bool at_front) {
  agent.plans().add_features(rule_of(code).features);
  subscriptions::look_at(agent, Key(rule_of(code).head));
  agent.beliefs().add_rule(code, at_front);
  note_new_rules(agent);
}

void add_code(Agent& agent, const Term& plan, bool at_front) {
  if (plan_of(plan).features.message_plans) reveal_message_handlers(agent, known("kqml_received"));
  const Term& label = plan_of(plan).label();
  if (!agent.plans().labelled(label).is_empty()) {
    throw TermError("another plan already has the label " + abridged(without_annotations(label)));
  }
  add_to_library(agent, plan, at_front);
}

// Gives no value, and reports why, if a function in the clause fails.
Term evaluate(Agent& agent, const Program::Clause& clause) {
  if (clause.pattern.is_ground()) return clause.pattern;
  try {
    return events::checked_literal(resolve(instantiate(clause.pattern, clause.slot_count), &agent));
  } catch (const TermError& error) {
    agent.report(syntax::error(clause.span, error.what()));
  } catch (...) {
    agent.report(syntax::error(clause.span, overruns::current_failure(agent)->message));
  }
  return {};
}

void add_beliefs_of(Agent& agent, const Program& program) {
  for (const Term& belief : std::views::reverse(program.written_beliefs)) {
    if (belief.is_object()) {
      add_rule(agent, belief, true);
    } else if (const Term literal = evaluate(agent, {belief, 0, {program.file, 0, 0}});
               !literal.is_empty()) {
      add_belief(agent, literal, true);
    }
  }
}

// If it was made from a row of a table.
std::vector<Fact> facts_of_row(const Agent& agent) {
  const syntax::PopulationTable* table = agent.options().table.get();
  std::vector<Fact> facts;
  if (table == nullptr) return facts;
  const std::uint64_t row = agent.number - agent.options().first_number;
  if (row >= table->rows) return facts;
  auto name = table->beliefs.begin();
  for (const syntax::PopulationTable::Cell& cell : table->row(row)) {
    Term value;
    if (const auto* number = std::get_if<double>(&cell)) value = Term(*number);
    if (const auto* text = std::get_if<std::string>(&cell)) value = Term::string(*text);
    if (const auto* atom = std::get_if<Atom>(&cell)) value = Term::atom(atom->name);
    if (!value.is_empty()) facts.push_back(Fact::of(make_structure(Term::atom(*name), value)));
    ++name;
  }
  return facts;
}

void add_goals(Agent& agent, std::span<const Program::Clause> goals) {
  for (const Program::Clause& goal : goals) {
    if (const Term literal = evaluate(agent, goal); !literal.is_empty())
      events::raise(agent, TriggerKind::goal_added, literal, &goal.span);
  }
}

}  // namespace

void note_new_rules(Agent& agent) {
  if (AgentExtras* extras = agent.extras()) {
    extras->waits.distrust_topics();
    extras->scopes.distrust_topics();
  }
  agent.worker().attention = true;
}

void start(Agent& agent) {
  const Program& program = agent.program();
  agent.turns().has_started = true;
  // Events are kept even if no plan wants them yet.
  if (agent.options().requeues_events) agent.plans().add_features({.changes_plans = true});
  const auto announce = [&](const Fact& fact) {
    events::raise_belief(agent, TriggerKind::belief_added, Key(fact.literal), fact);
  };
  std::vector<Fact> given;
  for (const Program::Clause& belief : agent.options().beliefs) {
    if (const Term literal = evaluate(agent, belief); !literal.is_empty())
      given.push_back(Fact::of(literal));
  }
  std::vector<Fact> own = facts_of_row(agent);
  std::ranges::for_each(own, announce);
  std::ranges::for_each(given, announce);
  program.calculates_beliefs || agent.policy_for(&binding::Hooks::beliefs) != nullptr
      ? add_beliefs_of(agent, program)
      : void(std::ranges::for_each(program.announced, announce));
  for (Fact& fact : std::views::reverse(given)) store(agent, Key(fact.literal), fact, false);
  // At the front, so that a belief in the source is only a default for an empty cell.
  for (Fact& fact : own) store(agent, Key(fact.literal), fact, true);
  add_goals(agent, agent.options().goals);
  add_goals(agent, program.goals);
}

void begin_first_turn(Agent& agent) {
  if (!agent.turns().has_started) start(agent);
  agent.turns().has_had_turn = true;
  subscriptions::add_wanted(agent, true);
}

void add_fact(Agent& agent, Fact fact, bool at_front) {
  const Key key(fact.literal);
  subscriptions::look_at(agent, key);
  if (store(agent, key, fact, at_front))
    events::raise_belief(agent, TriggerKind::belief_added, key, std::move(fact));
}

void add_belief(Agent& agent, const Term& belief, bool at_front) {
  if (!belief.has_form(Form::rule))
    return add_fact(agent, Fact::of(renamed(events::checked_literal(belief))), at_front);
  const Abstraction rule = abstract(belief);
  add_rule(
      agent,
      Term::object(Compiler(agent.library(), rule.variables.size()).rule({rule.pattern}).release()),
      at_front);
}

void remove_belief(Agent& agent, const Term& belief, Unifier& unifier) {
  if (belief.has_form(Form::rule)) {
    if (agent.beliefs().remove_rule(belief, unifier)) note_new_rules(agent);
    return;
  }
  const Key key(events::checked_literal(belief));
  subscriptions::look_at(agent, key);
  std::optional<Fact> removed = agent.beliefs().remove(key, Fact::of(belief), unifier);
  if (removed && confirm_removal(agent, key, *removed))
    events::raise_belief(agent, TriggerKind::belief_removed, key, std::move(*removed));
}

std::size_t abolish(Agent& agent, const Term& pattern, Unifier& unifier) {
  subscriptions::look_at(agent, pattern);
  std::size_t count = 0;
  for (Fact& fact : agent.beliefs().abolish(pattern, unifier)) {
    const Key key(fact.literal);
    if (!confirm_removal(agent, key, fact)) continue;
    events::raise_belief(agent, TriggerKind::belief_removed, key, std::move(fact));
    ++count;
  }
  return count;
}

void add_plan(Agent& agent, const Term& plan, const Term& source, bool at_front) {
  agent.note_work(100);
  const Abstraction added = abstract(plan);
  const Term annotations = make_pair(make_structure(known("source"), source), Term::nil());
  const auto compile = [&](const Term& pattern, std::size_t slot_count) {
    return Term::object(Compiler(agent.library(), slot_count).plan({pattern}).release());
  };
  const Term existing = agent.plans().equal_to(added.pattern);
  if (existing.is_empty()) {
    const Term& label = added.pattern[label_part];
    const bool clashes = is_made_up(label) && !agent.plans().labelled(label).is_empty();
    const Term pattern = clashes ? without_label(added.pattern) : added.pattern;
    return add_code(agent,
                    compile(agent.plans().with_label(pattern, annotations), added.variables.size()),
                    at_front);
  }
  agent.worker().attention = true;
  const Plan& old = plan_of(existing);
  const Term label = add_annotations(old.label(), annotations);
  if (!equal(label, old.label()))
    agent.plans().replace(existing, compile(relabelled(old.source, label), old.slot_count));
}

void remove_plan(Agent& agent, const Term& label, const Term& source) {
  reveal_message_handlers(agent, label.has_form(Form::plan) ? label[label_part] : label);
  const Term existing =
      label.has_form(Form::plan) && !is_literal(label[label_part])
          ? Term()
          : agent.plans().labelled(label.has_form(Form::plan) ? label[label_part] : label);
  if (existing.is_empty()) return;
  agent.worker().attention = true;
  const Plan& old = plan_of(existing);
  std::vector<Term> rest = Items(annotations_of(old.label())).to_vector();
  const std::size_t removed = std::erase_if(rest, [&](const Term& each) {
    return is_source(each) && equal(arguments_of(each)[0], source);
  });
  if (removed == 0) return;
  if (std::ranges::none_of(rest, is_source)) return agent.plans().remove(existing);
  const Term pattern = relabelled(old.source, with_annotations(old.label(), make_list(rest)));
  agent.plans().replace(
      existing, Term::object(Compiler(agent.library(), old.slot_count).plan({pattern}).release()));
}

void reveal_message_handlers(Agent& agent, const Term& literal) {
  if (names_message_handler(literal)) add_message_handlers(agent.plans(), agent.library(), nullptr);
}

bool is_made_up(const Term& label) {
  return is_literal(label) && functor_of(label).text().starts_with("p__");
}

bool adopt_plan(Agent& agent, const Term& code, bool at_front) {
  const Plan& plan = plan_of(code);
  const Term clash = agent.plans().labelled(plan.label());
  if (clash.is_empty()) {
    add_to_library(agent, code, at_front);
  } else if (!is_same_plan(plan_of(clash).source, plan.source)) {
    if (!is_made_up(plan.label())) return false;
    const Term pattern = agent.plans().with_label(without_label(plan.source), Term::nil());
    add_to_library(
        agent, Term::object(Compiler(agent.library(), plan.slot_count).plan({pattern}).release()),
        at_front);
  }
  return true;
}

void include(Agent& agent, const Program& module) {
  agent.plans().add_features({.always_serial = module.plans.features().always_serial});
  if (module.plans.has_message_handlers()) reveal_message_handlers(agent, known("kqml_received"));
  for (const Term& code : module.plans.all()) {
    if (!adopt_plan(agent, code, false)) add_code(agent, code, false);  // Which says why not.
  }
  add_beliefs_of(agent, module);
  add_goals(agent, module.goals);
}

void forget_program_beliefs(Agent& agent) {
  for (const Sequence* sequence : agent.program().beliefs.sequences()) {
    const Key key((*sequence)[sequence->first()].head);
    while (agent.beliefs().find(key)->size() > 0)
      agent.beliefs().erase(key, agent.beliefs().find(key)->first());
  }
}

void clone_from(Agent& agent, Agent& original) {
  agent.turns().has_started = true;
  forget_program_beliefs(agent);
  for (const Sequence* sequence : original.beliefs().sequences()) {
    for (Cursor cursor(*sequence); !cursor.done(); cursor.advance()) {
      const Sequence::Entry& entry = cursor.entry();
      Term head = detached(entry.head);
      Term payload = entry.payload;
      if (entry.is_code() && payload.is_counted()) {
        const Rule& rule = rule_of(entry.payload);
        payload = Term::object(
            Compiler(agent.library(), rule.slot_count).rule({detached(rule.source)}).release());
      } else {
        payload = detached(entry.payload);
      }
      const Key key(head);
      agent.beliefs().insert(key, std::move(head), std::move(payload), false);
    }
  }
  agent.plans().add_features(original.plans().features());
  if (original.plans().has_message_handlers()) agent.plans().note_message_handlers();
  const std::vector<Term> wanted = original.plans().all(true);
  if (std::ranges::equal(wanted, agent.plans().all(true),
                         [](const Term& left, const Term& right) { return left.is(right); })) {
    return;
  }
  for (const Term& code : agent.plans().all(true)) agent.plans().remove(code);
  for (const Term& code : wanted) {
    const Plan& plan = plan_of(code);
    if (!code.is_counted()) {
      agent.plans().add(code, false);
      continue;
    }
    std::unique_ptr<Plan> copy =
        Compiler(agent.library(), plan.slot_count).plan({detached(plan.source)});
    copy->is_message_handler = plan.is_message_handler;
    agent.plans().add(Term::object(copy.release()), false);
  }
}

Term parse(Agent& agent, std::string_view text,
           std::optional<syntax::Node> (*parser)(std::string_view, std::string&)) {
  constexpr std::size_t steps_per_byte = 2;
  meter::tick(steps_per_byte * text.size());
  agent.note_work(40 * text.size());
  std::string problem;
  if (const std::optional<syntax::Node> node = parser(text, problem)) {
    syntax::Diagnostics diagnostics;
    Converter converter(agent.library(), agent.program().functions, Lifetime::counted, diagnostics);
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

}  // namespace conatus::engine::knowledge
