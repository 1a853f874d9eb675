#include "tools/dap/query.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "runtime/agent/introspection.h"
#include "runtime/agent/repeatable.h"
#include "runtime/interface/agent_access.h"
#include "runtime/term/print.h"
#include "tools/dap/percept_preview.h"
#include "tools/repl/entry.h"

namespace conatus::engine::dap {
namespace {

// Binds the variables that have values, and gives the others.
NamedTerms bind_known(Translator& translator, const NamedTerms& known) {
  NamedTerms unknown;
  Unifier unifier;
  for (const auto& [name, variable] : translator.variables().all()) {
    const auto found = std::ranges::find(known, name, &NamedTerms::value_type::first);
    const bool is_bound = found != known.end() && unifier.try_unify(variable, found->second);
    if (!is_bound && !name.starts_with('_')) unknown.emplace_back(name, variable);
  }
  return unknown;
}

// Standing alone, .length(List) would be read as the action of that name.
Term read_formula(Translator& translator, const Library& library, const std::string& text) {
  Term term = translator.read(text);
  if (!is_internal_action(term)) return term;
  const std::string_view name = functor_of(term).text();
  const Action* action = library.find_action(name);
  const bool is_action = action != nullptr && action->signature.accepts(arguments_of(term).size());
  if (is_action || library.find_function(name) == nullptr) return term;
  const Term list = translator.read("[" + text + "]");
  return list[0];
}

std::string take_lines(Agent& agent, std::size_t earlier) {
  std::string lines;
  std::size_t index = 0;
  for (Output& output : agent.output()) {
    if (index++ < earlier || output.line.is_empty()) continue;
    const Term line = std::exchange(output.line, {});
    lines += std::exchange(output.is_bare, false)
                 ? std::string(line.text())
                 : fmt::format("[{}] {}\n", agent.name().text(), line.text());
  }
  return lines;
}

void solve(Session& session, Agent& agent, const TypedQuery& query, QueryResult& answers) {
  Translator translator = session.translator();
  const Term term = read_formula(translator, agent.library(), query_in(query.text));
  const bool is_formula = is_literal(term) || term.has_form(Form::formula);
  NamedTerms known = query.given;
  std::ranges::move(bindings_of(find_frame(agent, query.frame)), std::back_inserter(known));
  const NamedTerms unknown = bind_known(translator, known);
  std::optional<PerceptPreview> preview;
  if (term.is_variable() || is_repeatable(agent, term)) {
    preview.emplace(agent);
  } else if (!query.obstacle_to_effects.empty()) {
    throw Error(query.text + " may have an effect: " + query.obstacle_to_effects);
  }
  if (!is_formula) {
    if (!unknown.empty()) throw Error(unknown.front().first + " has no value here");
    answers.value = resolve(term, &agent);
    return;
  }
  agent.solve(term, nullptr, [&] {
    answers.is_cut = answers.all.size() == query.most_answers;
    if (answers.is_cut) return false;
    answers.all.push_back(inspect::answer_for(unknown, agent));
    return !unknown.empty() && query.most_answers > 1;
  });
}

QueryResult ask_once(Debuggee& debuggee, const TypedQuery& query) {
  inspect::AgentAccess& access = debuggee.controller().agent_access();
  Agent& agent = access.agent(query.frame.agent);
  if (!query.obstacle_to_effects.empty() && !agent.turns().has_started)
    throw Error(query.frame.agent + " has yet to take its first turn");
  QueryResult answers;
  // What it prints is part of the answer, and not of the program's output.
  absl::Cleanup take = [&, earlier = agent.output().size()] {
    answers.printed = take_lines(agent, earlier);
  };
  access.consult(
      agent, [&] { solve(debuggee.session(), agent, query, answers); }, &answers.warnings);
  std::move(take).Invoke();
  return answers;
}

// The literal with the frame's values filled in. It is source text, so a replay needs no frame.
std::string with_values(Debuggee& debuggee, const std::string& text, const FramePlace& frame) {
  const inspect::AgentAccess& access = debuggee.controller().agent_access();
  Translator translator = debuggee.session().translator();
  const Term literal = translator.read(text);
  static_cast<void>(
      bind_known(translator, bindings_of(find_frame(access.agent(frame.agent), frame))));
  const Term resolved = resolve(literal);
  if (!is_literal(resolved)) throw Error("expected a literal, but got " + text);
  return to_string(resolved, Style::source);
}

}  // namespace

std::string query_in(std::string_view typed) {
  const std::string text = repl::classify(typed).text;
  return text.starts_with('?') ? text.substr(1) : text;
}

NamedTerms bindings_of(const Frame* frame) {
  NamedTerms bindings;
  const Term list = frame != nullptr ? bindings_term(*frame) : Term::nil();
  for (const Term& binding : Items(list))
    bindings.emplace_back(variable_text(binding[1].cell().name), binding[2]);
  return bindings;
}

QueryResult ask(Debuggee& debuggee, const TypedQuery& query) {
  inspect::RunController& controller = debuggee.controller();
  const absl::Cleanup note = [&, effects = controller.agent_access().effects()] {
    if (controller.agent_access().effects() == effects || controller.is_seeking()) return;
    controller.note_change(
        [&debuggee, again = TypedQuery{query.text, query.frame, {}, query.most_answers, ""}] {
          static_cast<void>(ask_once(debuggee, again));
        });
    controller.wake();
  };
  return ask_once(debuggee, query);
}

void tell(Debuggee& debuggee, const std::string& text, const FramePlace& frame) {
  const auto change = [&debuggee, name = frame.agent, sign = text.front(),
                       literal = with_values(debuggee, text.substr(1), frame)] {
    inspect::AgentAccess& access = debuggee.controller().agent_access();
    Agent& agent = access.agent(name);
    if (sign == '!') return static_cast<void>(debuggee.controller().post_goal(agent, literal));
    access.change(agent, [&] {
      const auto apply = sign == '+' ? agent_access::add_belief : agent_access::remove_belief;
      apply(agent, debuggee.session().translator(), Value::code(literal));
    });
  };
  debuggee.controller().note_change(change);
  debuggee.controller().wake();
  change();
}

std::string text_of(const NamedTerms& answer) {
  std::string text;
  for (const auto& [name, value] : answer)
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, inspect::text_of(value));
  return text.empty() ? "true" : text;
}

std::string text_of(const QueryResult& answers, std::string_view separator) {
  if (!answers.value.is_empty()) return inspect::text_of(answers.value);
  if (answers.all.empty()) return "false";
  std::vector<std::string> texts;
  texts.reserve(answers.all.size() + 1);
  for (const NamedTerms& answer : answers.all) texts.push_back(text_of(answer));
  if (answers.is_cut) texts.emplace_back("and more");
  return fmt::format("{}", fmt::join(texts, separator));
}

}  // namespace conatus::engine::dap
