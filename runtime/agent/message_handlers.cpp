#include "runtime/agent/message_handlers.h"

#include <fmt/format.h>

#include <array>

#include "runtime/compile/compiler.h"
#include "runtime/compile/convert.h"
#include "runtime/syntax/parser.h"

namespace conatus::engine {
namespace {

struct Handler {
  std::string_view label;
  std::string_view performative;
  std::string_view context = "true";
};

constexpr auto handlers = std::to_array<Handler>({
    {"TellStructure", "tell", "not .list(What)"},
    {"TellList", "tell", ".list(What)"},
    {"UnTell", "untell"},
    {"Achieve", "achieve", "not .list(What)"},
    {"AchieveList", "achieve", ".list(What)"},
    {"UnAchieve", "unachieve"},
    {"AskOne1d", "askOne", ".literal(What) & .belief(Space::What)"},
    {"AskOne1c", "askOne"},
    {"AskAll2", "askAll"},
    {"TellHow", "tellHow"},
    {"UnTellHow", "untellHow"},
    {"AskHow", "askHow"},
    {"Signal", "signal"},
});

std::vector<syntax::Node> parse_handlers() {
  // The agent that happens to be first must not pay for all.
  const Limits usual;
  const meter::Scope unpaid(usual);
  std::vector<syntax::Node> plans;
  const auto add = [&](const std::string& text) {
    std::string problem;
    plans.push_back(syntax::parse_plan(text, problem).value_or(syntax::Node()));
  };
  for (const auto& [label, performative, context] : handlers) {
    add(fmt::format(
        "@kqmlReceived{0}[source(self)] +!kqml_received(From, {1}, Space::What, Id) : {2} <- "
        ".kqml_default(From, {1}, Space::What, Id)",
        label, performative, context));
  }
  add("@kqmlReceivedAskOne2[source(self)] "
      "-!kqml_received(From, askOne, Space::What, Id)[error(test_goal_failed)] <- "
      ".send(From, untell, Space::What, Id)");
  return plans;
}

}  // namespace

void add_message_handlers(PlanLibrary& plans, const Library& library, Constants* constants) {
  if (plans.has_message_handlers()) return;
  plans.note_message_handlers();
  static const std::vector<syntax::Node> parsed = parse_handlers();
  const auto keep = [&](const Term& term) {
    return constants != nullptr ? constants->keep(term) : term;
  };
  const DeclaredFunctions none;
  syntax::Diagnostics diagnostics;
  for (const syntax::Node& node : parsed) {
    Converter converter(library, none, Lifetime::permanent, diagnostics);
    const Term pattern = converter.formula(node);
    if (!plans.labelled(pattern[label_part]).is_empty()) continue;
    std::unique_ptr<Plan> plan =
        Compiler(library, converter.slot_count(), constants).plan({pattern});
    plan->is_message_handler = true;
    plans.add(keep(Term::object(plan.release())), false);
  }
}

bool names_message_handler(const Term& literal) {
  return is_literal(literal) && functor_of(literal).text().starts_with("kqml");
}

}  // namespace conatus::engine
