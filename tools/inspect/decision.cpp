#include "tools/inspect/decision.h"

#include "runtime/agent/introspection.h"
#include "runtime/term/print.h"

namespace conatus::engine::inspect {
namespace {

// The span of a formula leaves out the parentheses round its last operand.
std::uint32_t after_closing_parentheses(const syntax::Span& span) {
  const std::string_view rest = std::string_view(span.file->text()).substr(span.end);
  const std::size_t last = rest.substr(0, rest.find_first_not_of(") \t\r\n")).rfind(')');
  return last == std::string_view::npos ? span.end
                                        : span.end + static_cast<std::uint32_t>(last) + 1;
}

std::string head_of(const Plan& plan) {
  if (syntax::Span head = plan.trigger_span; head.file != nullptr) {
    const syntax::Span last = !plan.has_context() ? head : plan.conjunct_spans.back();
    if (last.file == head.file && last.end > head.end) head.end = last.end;
    if (plan.has_context()) head.end = after_closing_parentheses(head);
    return text_of(head);
  }
  const Term source = plan_term(plan);
  const std::string trigger = text_of(plan.kind, source[trigger_part][0]);
  return !plan.has_context() ? trigger : trigger + " : " + abridged(source[context_part]);
}

Verdict acceptance(const Plan& plan) {
  return {
      Verdict::Kind::chosen, head_of(plan), plan.trigger_span,
      !plan.has_context() ? "its trigger matches" : "its trigger matches and its context holds"};
}

}  // namespace

Decision review(AgentAccess& agent_access, Agent& agent, TriggerKind kind, const Term& literal,
                const Plan* chosen) {
  constexpr std::size_t most_verdicts = 50;
  Decision decision = {agent.host().now(), text_of(kind, literal), {}};
  // Sub-plans are not in the library, and come before it.
  bool is_settled = chosen != nullptr && chosen->parent != nullptr;
  if (is_settled) decision.verdicts.push_back(acceptance(*chosen));
  for (const Term& code : agent.plans().all()) {
    const Plan& plan = plan_of(code);
    if (&plan == chosen) {
      decision.verdicts.push_back(acceptance(plan));
      is_settled = !agent.plans().features().selects_options;
    }
    if (&plan == chosen || decision.verdicts.size() >= most_verdicts ||
        !PlanLibrary::is_relevant(plan, kind, literal))
      continue;
    Verdict verdict = {Verdict::Kind::not_tried, head_of(plan), plan.trigger_span,
                       "an earlier plan was chosen"};
    if (!is_settled) {
      agent_access.look(agent, [&] {
        auto [mark, causes] = find_rejection(agent, plan, literal, true);
        verdict = {Verdict::Kind::rejected, verdict.plan, mark.span, std::move(mark.text),
                   std::move(causes)};
      });
    }
    decision.verdicts.push_back(std::move(verdict));
  }
  return decision;
}

}  // namespace conatus::engine::inspect
