#include "runtime/agent/explain.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "runtime/agent/introspection.h"
#include "runtime/agent/rejection.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

using syntax::Diagnostic;
using syntax::Span;

constexpr std::size_t most_listed = 12;

const Step* failed_step(const Failure& failure) {
  return failure.frame ? failure.frame->step() : nullptr;
}

Span place_in(const Frame& frame) {
  return frame.step() != nullptr ? frame.step()->span : frame.plan().trigger_span;
}

// The failing formula, with the values that its variables had.
Term formula_of(const Failure& failure) {
  if (!failure.goal.is_empty()) return without_own_source(failure.goal[0]);
  const Step* step = failed_step(failure);
  if (step == nullptr) return known("true");
  // Those of a formula that passed a limit may be too large to copy.
  const std::span<const Term> values = failure.frame->values();
  try {
    return renamed(known(failure.error).is("over_limit") ? instantiate(step->formula, values.size())
                                                         : substitute(step->formula, values));
  } catch (const TermError&) {
    // As a term, 1 div 0 would fail whatever used it.
    return Term::string(abridged(step->formula));
  }
}

std::string message_of(const Failure& failure) {
  if (!failure.message.empty()) return failure.message;
  if (const Term* given = find_annotation(failure.annotations, "error_msg"))
    return to_text(arguments_of(*given)[0]);
  const Term error = known(failure.error);
  const std::string formula = abridged(formula_of(failure));
  if (!failure.goal.is_empty()) {
    return fmt::format("no {} plan for {}{}", error.is("no_relevant") ? "relevant" : "applicable",
                       spelling(operator_of<TriggerKind>(failure.goal)), formula);
  }
  if (error.is("test_goal_failed")) return fmt::format("the test goal ?{} has no answer", formula);
  if (error.is("constraint_failed")) return fmt::format("{} does not hold", formula);
  if (error.is("action_failed"))
    return fmt::format("the action {} failed, because there is no environment", formula);
  if (error.is("wait_timeout")) return fmt::format("{} timed out", formula);
  if (error.is("deadline_reached")) return "the goal's deadline has passed";
  if (error.is("fail_goal")) return "the goal was failed by .fail_goal";
  return formula.starts_with(".fail") ? "the plan called " + formula : formula + " failed";
}

// What an environment gave as its reason, if that is a term and is all that the message says.
const Term* bare_reason_of(const Failure& failure) {
  for (const Term& each : Items(failure.annotations)) {
    if (!is_literal(each) || functor_of(each).text() != "env_failure_reason" ||
        arguments_of(each).size() != 1)
      continue;
    const Term& reason = arguments_of(each)[0];
    if (is_literal(reason) && to_text(reason) == failure.message) return &reason;
  }
  return nullptr;
}

std::string headline_of(const Failure& failure) {
  if (bare_reason_of(failure) == nullptr) return message_of(failure);
  const Term* words = find_annotation(failure.annotations, "error_msg");
  return fmt::format("the action {} failed, {}", abridged(formula_of(failure)),
                     words != nullptr ? "because " + to_text(arguments_of(*words)[0])
                                      : "with the reason " + failure.message);
}

std::string trigger_text(TriggerKind kind, const Term& literal) {
  return fmt::format("{}{}", spelling(kind), abridged(literal));
}

// "agent sam, in +!settle(ann), called from +!close_bar at waiter.asl:6"
std::string goal_stack(const Agent& agent, const Frame* top) {
  std::string text = fmt::format("agent {}", agent.name().text());
  std::size_t depth = 0;
  for (const Frame* frame = top; frame != nullptr; frame = frame->caller) {
    if (!frame->has_trigger() || ++depth > most_listed) continue;
    text += fmt::format(", {} {}", depth == 1 ? "in" : "called from",
                        trigger_text(frame->plan().kind, frame->literal()));
    if (depth > 1 && frame->step() != nullptr)
      text += " at " + syntax::describe(frame->step()->span);
  }
  if (depth > most_listed) text += fmt::format(", and {} more", depth - most_listed);
  return text;
}

std::string unhandled_goals(const Intention& intention, const Failure& failure) {
  std::vector<std::string> goals;
  const auto add = [&](TriggerKind kind, const Term& literal) {
    if (goals.size() < 4)
      goals.push_back(trigger_text(failure_of(kind), without_annotations(literal)));
  };
  if (!failure.goal.is_empty()) add(operator_of<TriggerKind>(failure.goal), failure.goal[0]);
  for (const Frame* frame = intention.top.get(); frame != nullptr;) {
    if (frame->is(TriggerKind::goal_added) || frame->is(TriggerKind::test_added))
      add(frame->plan().kind, frame->literal());
    frame = frame->continuation();
  }
  if (goals.empty()) return "no goal is left to handle the failure, so the intention was dropped";
  return fmt::format("no plan handles {}, so the intention was dropped", fmt::join(goals, " or "));
}

// Says where each candidate for an event fell short.
class Postmortem {
 public:
  Postmortem(Agent& agent, TriggerKind kind, Term literal)
      : agent_(&agent), kind_(kind), literal_(std::move(literal)) {}

  void explain(Diagnostic& diagnostic) {
    std::size_t count = 0;
    std::vector<Cause> choosers;  // The same rules, whichever plan they passed over.
    for (const Term& code : agent_->plans().all()) {
      const Plan& plan = plan_of(code);
      if (!PlanLibrary::is_relevant(plan, kind_, literal_) || ++count > most_listed) continue;
      Rejection rejection = find_rejection(*agent_, plan, literal_);
      if (!rejection.causes.empty()) choosers = std::move(rejection.causes);
      syntax::Mark& mark = rejection.mark;
      if (mark.span.file != nullptr) {
        diagnostic.marks.push_back(std::move(mark));
      } else {
        diagnostic.notes.push_back(
            fmt::format("the plan {}: {}", abridged(plan.source[trigger_part]), mark.text));
      }
    }
    for (const Cause& rule : choosers | std::views::take(most_listed)) {
      if (rule.place.file != nullptr) diagnostic.marks.push_back({rule.place, rule.text});
    }
    if (count > most_listed)
      diagnostic.notes.push_back(fmt::format("and {} more plans", count - most_listed));
    if (count == 0) suggest(diagnostic);
  }

 private:
  void suggest(Diagnostic& diagnostic) const {
    std::vector<std::string> names;
    for (const Term& code : agent_->plans().all()) {
      const Plan& plan = plan_of(code);
      if (plan.kind != kind_ || !is_literal(plan.head)) continue;
      names.emplace_back(functor_of(plan.head).text());
      if (!functor_of(plan.head).is(functor_of(literal_))) continue;
      diagnostic.help.push_back(fmt::format("there is a plan for {} at {}",
                                            trigger_text(kind_, plan.head),
                                            syntax::describe(plan.span)));
      return;
    }
    if (const auto nearest = syntax::nearest_name(functor_of(literal_).text(), names)) {
      diagnostic.help.push_back(fmt::format("did you mean {}?", *nearest));
    }
  }

  Agent* agent_;
  TriggerKind kind_;
  Term literal_;
};

// An unbound variable is often a misspelling of one that is bound but never used.
void suggest_variable(const Failure& failure, Diagnostic& diagnostic) {
  const Step& step = *failed_step(failure);
  const Plan& plan = failure.frame->plan();
  const Term& written = arguments_of(step.formula)[failure.argument.value_or(0)];
  if (!written.is_slot() || plan.span.file == nullptr) return;
  const Term& held = failure.frame->values()[written.slot_index()].value();
  if (!held.is_empty() && !held.is_variable()) return;
  std::map<std::string, int> uses;
  any_variable(plan.source, [&](const Term& slot) {
    ++uses[std::string(variable_text(slot.slot_name()))];
    return false;
  });
  std::vector<std::string> lonely;
  for (const auto& [name, count] : uses) {
    if (count == 1) lonely.push_back(name);
  }
  const std::string_view unbound = variable_text(written.slot_name());
  const std::optional<std::string> nearest = syntax::nearest_name(unbound, lonely);
  if (!nearest) return;
  const std::string_view text = plan.span.file->text().substr(0, diagnostic.span.begin);
  const auto is_word = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(text[at] & 0x7F) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(*nearest, plan.span.begin); at != std::string_view::npos;
       at = text.find(*nearest, at + 1)) {
    if (is_word(at - 1) || is_word(at + nearest->size())) continue;
    const Span span = {plan.span.file, static_cast<std::uint32_t>(at),
                       static_cast<std::uint32_t>(at + nearest->size())};
    diagnostic.marks.push_back({span, "bound here, never used"});
    diagnostic.help.push_back(fmt::format("did you mean to write {} on line {}?", unbound,
                                          span.file->position(span.begin).line));
    return;
  }
}

bool blames_argument(const Failure& failure) {
  const Step* step = failed_step(failure);
  return step != nullptr && failure.argument && *failure.argument < step->argument_spans.size();
}

void explain_failure(Agent& agent, const Intention& intention, const Failure& failure,
                     const Event* unwanted, Diagnostic& diagnostic) {
  if (known(failure.error).is("over_limit")) {
    diagnostic.help.emplace_back(
        "if the program is meant to do this, raise the limit with --limit");
  } else if (!failure.goal.is_empty()) {
    Postmortem(agent, operator_of<TriggerKind>(failure.goal), failure.goal[0]).explain(diagnostic);
  } else if (const Term* reason = bare_reason_of(failure)) {
    diagnostic.help.push_back(fmt::format(
        "a failure plan gets the annotation env_failure_reason({})", abridged(*reason)));
  } else if (blames_argument(failure)) {
    suggest_variable(failure, diagnostic);
  } else if (known(failure.error).is("action_failed") && !agent.host().has_environment()) {
    const Term action = formula_of(failure);
    const std::string name(is_literal(action) ? functor_of(action).text() : "");
    if (agent.library().find_action("." + name) != nullptr) {
      diagnostic.help.push_back(fmt::format("did you mean .{}?", name));
    } else if (Key::exists_for(action) &&
               agent.plans().named(TriggerKind::goal_added, Key(action)) != nullptr) {
      diagnostic.help.push_back(fmt::format("did you mean !{}?", name));
    }
  }
  diagnostic.notes.push_back(goal_stack(agent, failure.frame.get()));
  if (unwanted == nullptr) {
    diagnostic.notes.push_back(unhandled_goals(intention, failure));
    return;
  }
  Postmortem(agent, unwanted->kind, unwanted->whole()).explain(diagnostic);
  diagnostic.notes.push_back(fmt::format("no plan for {} applies, so the intention was dropped",
                                         trigger_text(unwanted->kind, unwanted->literal)));
}

// Explaining takes time, and a loop may hit one problem for ever. So one that will not be shown is
// left as it is, or only counted if there is a recent one at its place.
void report_problem(Agent& agent, Diagnostic problem, bool is_failure,
                    absl::FunctionRef<void(Diagnostic&)> explain) {
  constexpr int most_looked_at = 50;
  const ProblemPlace place(problem);
  const std::size_t room = agent.host().room_for_problems(place);
  Queue<Output>& output = agent.output();
  Output* each = room < SIZE_MAX ? output.back() : nullptr;
  std::size_t waiting = 0;
  for (int left = most_looked_at; each != nullptr && left > 0;
       each = output.before(*each), --left) {
    if (!each->diagnostic || each->is_unhandled_failure != is_failure ||
        ProblemPlace(*each->diagnostic) != place || ++waiting < room)
      continue;
    ++each->repeats;
    return;
  }
  if (room > 0) explain(problem);
  auto entry = std::make_unique<Output>();
  entry->diagnostic = std::make_unique<Diagnostic>(std::move(problem));
  entry->is_unhandled_failure = is_failure;
  output.push(std::move(entry));
}

}  // namespace

Annotations annotate_failure(const Failure& failure, const Annotations& annotations,
                             absl::FunctionRef<bool(KnownName)> wanted) {
  std::vector<Term> all = Items(annotations.list()).to_vector();
  std::ranges::copy(Items(failure.annotations), std::back_inserter(all));
  const auto add = [&](KnownName name, const auto& make_value) {
    const auto has_name = [&](const Term& each) {
      return is_literal(each) && functor_of(each).is(name);
    };
    if (wanted(name) && std::ranges::none_of(all, has_name))
      all.push_back(make_structure(known(name), make_value()));
  };
  const Span place = failure.goal.is_empty() && failed_step(failure) != nullptr
                         ? failed_step(failure)->span
                         : place_of(failure);
  add("error", [&] { return known(failure.error); });
  add("error_msg", [&] { return Term::string(message_of(failure)); });
  add("code", [&] { return formula_of(failure); });
  add("code_line",
      [&] { return Term(place.file != nullptr ? place.file->position(place.begin).line : 0.0); });
  add("code_src",
      [&] { return Term::string(place.file != nullptr ? "file:" + place.file->name() : ""); });
  return Annotations::of(annotation_set(std::move(all)));
}

Span place_of(const Failure& failure) {
  if (failure.origin != nullptr) return *failure.origin;
  if (blames_argument(failure))
    return failed_step(failure)->argument_spans[failure.argument.value_or(0)];
  // Code that was in a variable has no place of its own.
  for (const Frame* frame = failure.frame.get(); frame != nullptr; frame = frame->caller) {
    if (frame->role != Frame::Role::body) return place_in(*frame);
  }
  return {};
}

void report_failure(Agent& agent, const Intention& intention, const Failure& failure,
                    const Event* unwanted) {
  report_problem(agent, syntax::error(place_of(failure), headline_of(failure)), true,
                 [&](Diagnostic& diagnostic) {
                   diagnostic.kind = failure.error.symbol().text;
                   explain_failure(agent, intention, failure, unwanted, diagnostic);
                 });
}

void report_condition_error(Agent& agent, const TermError& error, const Site& where) {
  const auto* from_action = dynamic_cast<const ActionError*>(&error);
  const std::size_t argument =
      from_action != nullptr ? from_action->argument().value_or(SIZE_MAX) : SIZE_MAX;
  const Span place =
      argument < where.argument_spans.size() ? where.argument_spans[argument] : where.span;
  report_problem(agent, syntax::warning(place, error.what()), false, [&](Diagnostic& diagnostic) {
    diagnostic.kind = "condition";
    diagnostic.notes.push_back(fmt::format("agent {} took this as false", agent.name().text()));
  });
}

std::string explain_wait(const Intention& intention) {
  if (intention.is_suspended) return "suspended";
  if (!intention.wait) return "";
  const Frame& top = *intention.top;
  const Wait& wait = *intention.wait;
  if (wait.kind == Wait::Kind::goal_condition) {
    return "waiting for its goal condition " +
           abridged(substitute(top.plan().source[goal_condition_part], top.values()));
  }
  if (wait.kind == Wait::Kind::answer || wait.action) {
    return (wait.action ? "waiting for the action " : "waiting for the answer to ") +
           abridged(substitute(top.step()->formula, top.values()));
  }
  if (wait.kind == Wait::Kind::time && wait.timer)
    return fmt::format("waiting until {} s", to_milliseconds(wait.timer->first) / 1000);
  return "waiting for " + abridged(wait.awaited);
}

std::string explain_dropped(const Agent& agent, const Intention& intention) {
  return goal_stack(agent, intention.top.get()) + ", dropped the intention";
}

void locate(Diagnostic& diagnostic, const Agent& agent, const Intention& intention) {
  const Frame* top = intention.top.get();
  if (top != nullptr) diagnostic.span = place_in(*top);
  // The user's own line says more than one in a built-in library.
  for (const Frame* frame = top; frame != nullptr; frame = frame->caller) {
    const Span place = place_in(*frame);
    if (place.file == nullptr || place.file->path().empty()) continue;
    diagnostic.span = place;
    break;
  }
  diagnostic.notes.push_back(goal_stack(agent, top));
}

Diagnostic explain_blocked(const Agent& agent, const Intention& intention) {
  std::string reason = explain_wait(intention);
  const bool is_held_back =
      agent.intentions().atomic() != nullptr && agent.intentions().atomic() != &intention;
  if (intention.wait ? intention.wait->is_yield : reason.empty()) {
    reason = is_held_back ? "held back by an atomic plan that is itself blocked"
                          : "polling, in a loop that changes nothing";
  }
  Diagnostic diagnostic = syntax::warning({}, "the run ended with an intention still " + reason);
  locate(diagnostic, agent, intention);
  return diagnostic;
}

}  // namespace conatus::engine
