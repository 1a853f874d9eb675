#include "runtime/agent/rejection.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "runtime/agent/repeatable.h"
#include "runtime/compile/formula_compiler.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

Term both(const Term& first, const Term& second) {
  return make_compound(Form::formula, static_cast<unsigned>(Connective::conjunction), first,
                       second);
}

std::vector<const Rule*> rules_for(Agent& agent, const Term& goal) {
  std::vector<const Rule*> rules;
  const Sequence* sequence = Key::exists_for(goal) ? agent.beliefs().find(Key(goal)) : nullptr;
  if (sequence == nullptr || !sequence->has_code()) return rules;
  for (Cursor cursor(*sequence); !cursor.done(); cursor.advance()) {
    if (cursor.entry().is_code()) rules.push_back(&rule_of(cursor.entry().payload));
  }
  return rules;
}

// For a plan whose trigger and context both hold.
Rejection passed_over(Agent& agent, const Plan& plan) {
  const Term any = Term::nil();
  const std::vector<const Rule*> rules =
      rules_for(agent, make_structure(known("select__option"), any, any, any, any));
  if (rules.empty()) return {{plan.trigger_span, "applicable now, but was not selected then"}};
  Rejection rejection = {{plan.trigger_span, "applicable, but select__option did not choose it"}};
  for (const Rule* rule : rules)
    rejection.causes.push_back({0, rule->span, "only a plan that select__option accepts is used"});
  return rejection;
}

constexpr std::string_view untested = "not tested again, since it may have effects";

// A conjunct that no answer to those before it makes true, or that is not safe to test.
struct FalseConjunct {
  Term before;
  Term conjunct;
  bool is_tested = false;
  std::string text;  // With the values of the first such answer. If it is tested, a sentence.
};

// Tests a formula a conjunct at a time.
class ConjunctTester {
 public:
  explicit ConjunctTester(Agent& agent) : agent_(&agent) {}

  // Gives nothing if it holds along with the earlier ones.
  std::optional<FalseConjunct> test(const Term& conjunct) {
    const Term longer = both(so_far_, conjunct);
    // An earlier conjunct may bind a variable to any formula.
    const bool is_safe = !is_unknown(conjunct.value()) && is_repeatable(*agent_, conjunct);
    if (is_safe && agent_->solve(longer, nullptr, [] { return false; })) {
      so_far_ = longer;
      return std::nullopt;
    }
    FalseConjunct found = {so_far_, conjunct, is_safe};
    int answers = 0;
    agent_->solve(so_far_, nullptr, [&] {
      if (++answers == 1) found.text = abridged(conjunct);
      return answers < 2;
    });
    if (is_safe)
      found.text += answers > 1 ? " is false, and so for every other answer" : " is false";
    return found;
  }

 private:
  Agent* agent_;
  Term so_far_ = known("true");
};

// Follows a formula down through the rules, as deep as add() allows.
class CauseFinder {
 public:
  CauseFinder(Agent& agent, std::vector<Cause>& causes) : agent_(&agent), causes_(&causes) {}

  void explain(const FalseConjunct& found, std::size_t depth) {
    if (!found.is_tested && !has_effects_only_in_rules(found.conjunct.value())) return;
    const Term instance = first_answer(found.before, found.conjunct);
    if (instance.is_empty()) return;
    found.is_tested ? explain_false(instance, depth) : explain_rules(instance, depth, "");
  }

 private:
  // Then each rule can be tested as far as its first effect.
  [[nodiscard]] bool has_effects_only_in_rules(const Term& goal) const {
    const auto is_safe = [&](const Term& part) { return is_repeatable(*agent_, part); };
    return !rules_for(*agent_, goal).empty() && std::ranges::all_of(arguments_of(goal), is_safe) &&
           is_safe(annotations_of(goal));
  }

  // This and explain_true() need a formula that is safe to test again.
  void explain_false(const Term& term, std::size_t depth) {
    const Term& formula = term.value();
    if (is_connective(formula, Connective::negation)) {
      const Term proved = first_answer(formula[0], formula[0]);
      if (!proved.is_empty() && add(depth, {}, abridged(proved) + " is true"))
        explain_true(proved, depth + 1);
    } else if (is_connective(formula, Connective::disjunction)) {
      for (const Term& side : formula.compound()) {
        if (is_connective(side.value(), Connective::disjunction)) {
          explain_false(side, depth);
        } else {
          explain_conjuncts(side, depth, {}, "");
        }
      }
    } else if (is_connective(formula, Connective::conjunction)) {
      explain_conjuncts(formula, depth, {}, "");
    } else {
      explain_rules(formula, depth, ", but the annotations do not match");
    }
  }

  void explain_rules(const Term& goal, std::size_t depth, std::string_view if_body_holds) {
    for (const Rule* rule : rules_for(*agent_, goal)) {
      const std::string name = "the rule for " + abridged(rule_term(*rule)[0]);
      const Term body = body_for(*rule, goal);
      if (body.is_empty()) {
        add(depth, rule->span, name + " does not match");
      } else if (!explain_conjuncts(body, depth, rule->span, "in " + name + ", ")) {
        add(depth, rule->span, fmt::format("in {}, the body holds{}", name, if_body_holds));
      }
    }
  }

  // Gives false if they all hold.
  bool explain_conjuncts(const Term& formula, std::size_t depth, syntax::Span place,
                         const std::string& prefix) {
    if (is_cut_) return true;
    ConjunctTester tester(*agent_);
    for (const Located& conjunct : conjuncts_of({formula.value()})) {
      const std::optional<FalseConjunct> found = tester.test(conjunct.term);
      if (!found) continue;
      const std::string rest = found->is_tested ? "" : fmt::format(" is {}", untested);
      if (add(depth, place, fmt::format("{}{}{}", prefix, found->text, rest)))
        explain(*found, depth + 1);
      return true;
    }
    return false;
  }

  // A fact needs no explanation, so this finds only the rules that were used.
  void explain_true(const Term& formula, std::size_t depth) {
    for (const Located& conjunct : conjuncts_of({formula.value()})) {
      const Term& part = conjunct.term.value();
      if (is_connective(part, Connective::negation)) explain_false(part[0], depth);
      if (is_connective(part, Connective::disjunction)) explain_true_side(part, depth);
      for (const Rule* rule : rules_for(*agent_, part)) {
        const Term body = body_for(*rule, part);
        const Term proved = first_answer(body, body);
        if (proved.is_empty()) continue;
        if (add(depth, rule->span,
                fmt::format("{} follows from {}", abridged(part), abridged(proved))))
          explain_true(proved, depth + 1);
        break;
      }
    }
  }

  void explain_true_side(const Term& disjunction, std::size_t depth) {
    for (const Term& side : disjunction.compound()) {
      const Term proved = first_answer(side, side);
      if (proved.is_empty()) continue;
      if (is_connective(side.value(), Connective::disjunction)) {
        explain_true_side(side.value(), depth);
      } else if (add(depth, {}, abridged(proved) + " is true")) {
        explain_true(proved, depth + 1);
      }
      return;
    }
  }

  // Gives whether there is room to explain this line in turn.
  bool add(std::size_t depth, syntax::Span place, std::string text) {
    constexpr std::size_t deepest = 8;
    constexpr std::size_t most_causes = 24;
    if (is_cut_) return false;
    is_cut_ = causes_->size() >= most_causes;
    const bool has_room = !is_cut_ && depth < deepest;
    const Cause rest = {depth, {}, "…"};
    if (has_room) {
      causes_->push_back({depth, place, std::move(text)});
    } else if (causes_->back().text != rest.text) {
      causes_->push_back(rest);
    }
    return has_room;
  }

  // A copy of `shown` with the values of that answer. Empty if there is none.
  Term first_answer(const Term& formula, const Term& shown) {
    Term answer;
    if (formula.is_empty() || is_cut_) return answer;
    agent_->solve(formula, nullptr, [&] {
      answer = renamed(shown);
      return false;
    });
    return answer;
  }

  // What the rule has to prove for this goal. Empty if its head does not match.
  Term body_for(const Rule& rule, const Term& goal) {
    const Term clause = rule_term(rule);
    const Term own_goal = resolve(renamed(goal), agent_);
    const Term& written = rule.source.has_form(Form::rule) ? rule.source[0] : rule.source;
    Term body = clause[1];
    Unifier unifier;
    for (std::size_t index = 0; index < rule.arguments.size(); ++index) {
      const Term& parameter = arguments_of(clause[0])[index];
      const Term& argument = arguments_of(own_goal)[index];
      if (rule.arguments[index].is_slot() && !arguments_of(written)[index].is_slot()) {
        // Arithmetic in a head waits for the body.
        body = both(body, make_compound(Form::formula, static_cast<unsigned>(Connective::unify),
                                        argument, parameter));
      } else if (!unifier.try_unify(argument, parameter)) {
        return {};
      }
    }
    return body;
  }

  Agent* agent_;
  std::vector<Cause>* causes_;
  bool is_cut_ = false;
};

class Retester {
 public:
  Retester(Agent& agent, Term literal) : agent_(&agent), literal_(std::move(literal)) {}

  // Gives nothing if the plan applies. `culprit` is set if a conjunct is false or untested.
  std::optional<syntax::Mark> retest(const Plan& plan, std::optional<FalseConjunct>& culprit) {
    const Term source = instantiate(plan.source, plan.slot_count);
    const Term& trigger = source[trigger_part][0];
    Unifier unifier;
    if (!is_repeatable(*agent_, trigger))
      return syntax::Mark{plan.trigger_span, "not tested again, since it calls a function"};
    try {
      if (!unifier.try_unify(trigger, renamed(literal_)))
        return syntax::Mark{plan.trigger_span, mismatch(trigger)};
    } catch (const TermError& error) {
      return syntax::Mark{plan.trigger_span, error.what()};
    }
    ConjunctTester tester(*agent_);
    const std::vector<Located> conjuncts = conjuncts_of({source[context_part]});
    for (std::size_t index = 0; index < conjuncts.size(); ++index) {
      const Term& conjunct = conjuncts[index].term;
      const syntax::Span span =
          plan.conjunct_spans[std::min(index, plan.conjunct_spans.size() - 1)];
      culprit = tester.test(conjunct);
      if (!culprit) continue;
      if (culprit->is_tested) return syntax::Mark{span, culprit->text};
      const std::string_view others = index + 1 < conjuncts.size() ? " or a later condition" : "";
      return syntax::Mark{span, fmt::format("{}{} is false; {}", culprit->text, others, untested)};
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string mismatch(const Term& trigger) const {
    const std::span<const Term> expected = arguments_of(trigger);
    const Term event = renamed(literal_);
    Unifier unifier;
    std::string text = "the annotations do not match " + abridged(annotations_of(literal_));
    for (std::size_t index = 0; index < expected.size(); ++index) {
      const Term& found = arguments_of(event)[index];
      if (unifier.try_unify(expected[index], found)) continue;
      text = fmt::format("{} does not match {}", abridged(expected[index]), abridged(found));
      break;
    }
    unifier.undo(0);
    return text;
  }

  Agent* agent_;
  Term literal_;
};

}  // namespace

Rejection find_rejection(Agent& agent, const Plan& plan, const Term& literal, bool follows_rules) {
  Rejection rejection;
  std::optional<FalseConjunct> culprit;
  try {
    std::optional<syntax::Mark> mark = Retester(agent, literal).retest(plan, culprit);
    if (!mark) return passed_over(agent, plan);
    rejection.mark = std::move(*mark);
  } catch (const LimitError&) {
    return {{plan.trigger_span, "not tested again, since that passes a limit"}};
  }
  if (!follows_rules || !culprit) return rejection;
  try {
    CauseFinder(agent, rejection.causes).explain(*culprit, 0);
  } catch (const LimitError&) {
    rejection.causes.push_back({.text = "not followed further, since that passes a limit"});
  } catch (const TermError& error) {
    rejection.causes.push_back({.text = error.what()});
  }
  return rejection;
}

}  // namespace conatus::engine
