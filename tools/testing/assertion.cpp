#include "tools/testing/assertion.h"

#include <fmt/format.h>

#include "tools/inspect/mind.h"
#include "tools/testing/fixture.h"

namespace conatus::engine::testing {
namespace {

void note_beliefs_like(const Term& literal, const Agent& agent, syntax::Diagnostic& diagnostic) {
  constexpr std::size_t most_listed = 8;
  if (!Key::exists_for(literal)) return;
  std::vector<std::string> beliefs;
  for (const Term& fact : agent.beliefs().facts(Term::variable())) {
    if (!functor_of(fact).is(functor_of(literal))) continue;
    if (beliefs.size() == most_listed) {
      beliefs.emplace_back("and more");
      break;
    }
    beliefs.push_back(inspect::text_of(fact));
  }
  if (!beliefs.empty())
    diagnostic.notes.push_back(fmt::format("the agent believes {}", fmt::join(beliefs, ", ")));
}

// Points at the user's own line, and names those that called it.
void locate(const Agent& agent, const Frame* frame, syntax::Diagnostic& diagnostic) {
  constexpr std::size_t most_listed = 8;
  std::string stack = fmt::format("agent {}", agent.name().text());
  for (std::size_t depth = 0; frame != nullptr && depth < most_listed; frame = frame->caller) {
    const syntax::Span place = frame->step() != nullptr ? frame->step()->span : syntax::Span();
    if (place.file == nullptr || is_built_in(place)) continue;
    if (diagnostic.span.file == nullptr) diagnostic.span = place;
    if (!frame->has_trigger()) continue;
    const std::string trigger = inspect::text_of(frame->plan().kind, frame->literal());
    stack += depth++ == 0 ? ", in " + trigger
                          : fmt::format(", called from {} at {}", trigger, syntax::describe(place));
  }
  diagnostic.notes.push_back(std::move(stack));
}

}  // namespace

bool is_assertion(const Term& goal) {
  if (!Key::exists_for(goal)) return false;
  const std::string_view name = functor_of(goal).text();
  return name.starts_with("assert_") || name == "force_failure" || name == "assertion_failed";
}

bool always_fails(const Term& assertion) {
  const std::string_view name = functor_of(assertion).text();
  const std::span<const Term> arguments = arguments_of(assertion);
  if (!name.starts_with("assert_")) return true;
  return arguments.size() == 1 && ((name == "assert_true" && arguments[0].is("false")) ||
                                   (name == "assert_false" && arguments[0].is("true")));
}

AssertionChoice::AssertionChoice(Agent& agent, const Event& event) {
  if (event.intention != nullptr && event.intention->top)
    caller_ = share(event.intention->top.get());
  for ([[maybe_unused]] const Output& output : agent.output()) ++earlier_outputs_;
}

std::optional<syntax::Diagnostic> AssertionChoice::flaw(Agent& agent, const Plan& chosen) const {
  syntax::Diagnostic diagnostic;
  if (!chosen.has_key) {
    diagnostic.message = "this assertion was never checked";
    diagnostic.marks.push_back({chosen.trigger_span, "a plan for any goal took it"});
    diagnostic.help.emplace_back("check its name, and include conatus/testing.asl above that plan");
  } else if (is_built_in(chosen.span) && functor_of(chosen.head).text() == "assert_false") {
    // A context takes a formula with an error in it as false, and only warns.
    for (std::size_t index = 0; const Output& output : agent.output()) {
      if (index++ >= earlier_outputs_ && output.diagnostic)
        diagnostic.message = "cannot tell whether this holds: " + output.diagnostic->message;
    }
  }
  if (diagnostic.message.empty()) return std::nullopt;
  locate(agent, caller_.get(), diagnostic);
  return diagnostic;
}

std::optional<syntax::Diagnostic> failed_assertion(const Agent& agent, const Intention& intention) {
  const Frame& frame = *intention.top;
  const Plan& plan = frame.plan();
  if (!frame.is(TriggerKind::goal_added) || !plan.has_key ||
      functor_of(plan.head).text() != "assertion_failed" || plan.arguments.size() != 1 ||
      (plan.span.file != nullptr && !is_built_in(plan.span)))
    return std::nullopt;
  syntax::Diagnostic diagnostic;
  const Term parts = resolve(arguments_of(frame.literal())[0]);
  for (const Term& part : Items(parts)) {
    if (part.is_string()) {
      diagnostic.message += part.text();
    } else if (part.is_pair()) {
      const Term& value = part[0].value();
      diagnostic.message += is_unknown(value) ? "an unbound variable" : inspect::text_of(value);
    } else if (part.is_structure()) {
      note_beliefs_like(part[1].value(), agent, diagnostic);
    }
  }
  locate(agent, &frame, diagnostic);
  return diagnostic;
}

}  // namespace conatus::engine::testing
