#include "tools/repl/listings.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

#include "runtime/agent/introspection.h"
#include "runtime/term/print.h"
#include "tools/manual/topic.h"

namespace conatus::engine::repl {
namespace {

constexpr std::size_t most_listed = 200;

template <typename Item>
std::string remainder_of(const inspect::Excerpt<Item>& excerpt) {
  const std::size_t count = excerpt.total - excerpt.items.size();
  return count > 0 ? fmt::format("and {} more\n", count) : "";
}

std::string or_else(const std::string& lines, std::string_view line) {
  return lines.empty() ? fmt::format("{}\n", line) : lines;
}

std::string at_place(const syntax::Span& place) {
  return place.file != nullptr ? " at " + syntax::describe(place) : "";
}

std::string qualified_name(const Term& literal) {
  const Term space = namespace_of(literal);
  const std::string name(functor_of(literal).text());
  return space.is_atom() && !space.is("default") ? fmt::format("{}::{}", space.text(), name) : name;
}

}  // namespace

std::string list_agents(const System& system, std::string_view current) {
  inspect::Excerpt<std::string> lines = {.total = system.population().size()};
  for (const Agent& agent : system.population().agents()) {
    if (lines.items.size() == most_listed) break;
    const syntax::SourceFile* file = agent.program().file;
    lines.items.push_back(fmt::format("{} {}{}\n", agent.name().text() == current ? '*' : ' ',
                                      agent.name().text(),
                                      file != nullptr ? "  " + file->name() : ""));
  }
  return or_else(fmt::format("{}{}", fmt::join(lines.items, ""), remainder_of(lines)), "no agents");
}

std::string list_beliefs(Agent& agent, const inspect::BeliefSearch& search) {
  const auto beliefs = inspect::beliefs_of(agent, search, most_listed);
  std::string lines;
  for (const inspect::BeliefView& belief : beliefs.items) {
    lines += belief.text;
    if (!belief.sources.empty() && belief.sources != std::vector<std::string>{"self"})
      lines += fmt::format("  (from {})", fmt::join(belief.sources, ", "));
    lines += '\n';
  }
  return or_else(lines + remainder_of(beliefs), "no beliefs");
}

std::string list_plans(Agent& agent, std::string_view search) {
  std::string lines;
  for (const Term& code : agent.plans().all()) {
    const Plan& plan = plan_of(code);
    const Term source = plan_term(plan);
    std::string line = inspect::text_of(plan.kind, source[trigger_part][0]);
    if (plan.has_context()) line += " : " + inspect::text_of(source[context_part]);
    line += fmt::format("  (@{}{})\n", qualified_name(plan.label()), at_place(plan.span));
    if (line.find(search) != std::string::npos) lines += line;
  }
  return or_else(lines, "no plans");
}

std::string list_intentions(const Agent& agent) {
  const auto intentions = inspect::intentions_of(agent, most_listed);
  std::string lines;
  for (const inspect::IntentionView& intention : intentions.items) {
    lines += fmt::format("intention {}: {}\n", intention.id, intention.state);
    for (const inspect::FrameView& frame : intention.frames) {
      lines += fmt::format("  {}{}{}{}\n", frame.trigger, at_place(frame.place),
                           frame.formula.empty() ? "" : ": ", frame.formula);
      if (!frame.bindings.empty()) lines += fmt::format("    {}\n", equations(frame.bindings));
    }
    if (intention.depth > intention.frames.size())
      lines += fmt::format("  and {} more\n", intention.depth - intention.frames.size());
  }
  lines += remainder_of(intentions);
  const auto events = inspect::events_of(agent, most_listed);
  for (const std::string& event : events.items) lines += fmt::format("event {}\n", event);
  return or_else(lines + remainder_of(events), "no intentions");
}

std::string list_breakpoints(const inspect::Debugger& debugger) {
  std::string lines;
  for (const inspect::Breakpoint& each : debugger.breakpoints()) {
    lines += each.file.empty()
                 ? fmt::format("breakpoint {} on {}\n", each.id, each.event)
                 : fmt::format("breakpoint {} at {}:{}\n", each.id, each.file, each.line);
  }
  return or_else(lines, "no breakpoints");
}

std::string explain_choice(const std::deque<inspect::Decision>& decisions,
                           std::string_view search) {
  constexpr std::array<std::string_view, 3> words = {"rejected", "chosen", "not tried"};
  for (const inspect::Decision& decision : std::views::reverse(decisions)) {
    if (decision.event.find(search) == std::string::npos) continue;
    std::string lines =
        fmt::format("{} at {} s\n", decision.event, to_milliseconds(decision.time) / 1000);
    for (const inspect::Verdict& verdict : decision.verdicts) {
      lines +=
          fmt::format("  {:<10}{}{}\n{:12}{}\n", words.at(static_cast<std::size_t>(verdict.kind)),
                      verdict.plan, at_place(verdict.place), "", verdict.reason);
      for (const Cause& cause : verdict.causes) {
        lines += fmt::format("{:{}}{}{}\n", "", 14 + (2 * cause.depth), cause.text,
                             at_place(cause.place));
      }
    }
    return decision.verdicts.empty() ? lines + "  no plan has such a trigger\n" : lines;
  }
  return "no such choice has been made lately\n";
}

std::string describe_stop(const inspect::Stop& stop) {
  syntax::Diagnostic note = {
      .severity = syntax::Severity::note,
      .span = stop.place,
      .message = fmt::format("{} has stopped ({})", stop.agent->name().text(), stop.reason)};
  // At an event, the plan has no frame yet.
  if (stop.reason.starts_with("event")) return syntax::render(note);
  for (const inspect::IntentionView& each :
       inspect::intentions_of(*stop.agent, most_listed).items) {
    if (each.id != stop.intention || each.frames.empty()) continue;
    const inspect::FrameView& frame = each.frames.front();
    if (stop.place.file == nullptr) note.notes.push_back("next is " + frame.formula);
    if (!frame.bindings.empty()) note.notes.push_back(equations(frame.bindings));
  }
  return syntax::render(note);
}

std::string equations(const inspect::NamedValues& values) {
  std::string text;
  for (const auto& [name, value] : values)
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, value);
  return text;
}

std::vector<std::string> names_known_to(Agent& agent, bool wants_goals) {
  std::set<std::string> names;
  for (const Term& code : agent.plans().all()) {
    const Plan& plan = plan_of(code);
    if (plan.has_key && wants_goals == (plan.kind == TriggerKind::goal_added))
      names.insert(qualified_name(plan.head));
  }
  if (!wants_goals) {
    for (const Sequence* sequence : agent.beliefs().sequences()) {
      if (sequence->size() > 0) names.insert(qualified_name((*sequence)[sequence->first()].head));
    }
    for (const manual::Topic& topic : manual::topics_of(agent.library())) {
      if (!topic.is_private()) names.insert(topic.name);
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace conatus::engine::repl
