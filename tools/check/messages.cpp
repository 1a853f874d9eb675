// The names of agents, and performatives.
#include <fmt/format.h>

#include <algorithm>

#include "tools/check/checks.h"
#include "tools/check/uses.h"

namespace conatus::engine::check {
namespace {

// Each agent's name, with the number that `called` ends in where that exists.
std::vector<std::string> agent_names_like(const Model& model, std::string_view called) {
  const std::string number(called.substr(called.find_last_not_of("0123456789") + 1));
  std::vector<std::string> names = {"self"};
  for (const AgentName& agent : model.agents) {
    for (const std::string& name : {agent.name + number, agent.name, agent.name + "1"}) {
      if (name.empty() || !agent.answers_to(name)) continue;
      names.push_back(name);
      break;
    }
  }
  return names;
}

// Unless it is certain, only a typo of one of `names` is reported.
void report_mention(Check check, const Node& written, bool is_certain,
                    const std::vector<std::string>& names, syntax::Diagnostic diagnostic,
                    Findings& findings) {
  const auto typo = std::ranges::find_if(names, [&](const std::string& name) {
    return name.size() > 2 && is_typo_of(written.text, name);
  });
  if (!is_certain && typo == names.end()) return;
  const auto nearest = typo != names.end() ? *typo : syntax::nearest_name(written.text, names);
  if (nearest) diagnostic.help = {fmt::format("did you mean {}?", *nearest)};
  findings.add(check, std::move(diagnostic));
}

void check_agent(const Model& model, const Mention& mention, Findings& findings) {
  const std::string& name = mention.name->text;
  if (name == "self" || name == "df" || (mention.is_optional && name == "percept") ||
      model.find_agent(name) != nullptr || model.outside.quoted.contains(name) ||
      model.unread.contains(name)) {
    return;
  }
  // A Java architecture that overrides this delivers messages wherever it likes.
  const bool is_rerouted = model.outside.words.contains("sendMsg");
  const bool is_certain =
      model.is_whole && !model.has_unnamed_agents && !is_rerouted && !mention.is_optional;
  if (!is_certain && model.data.contains(name)) return;
  std::vector<std::string> names = agent_names_like(model, name);
  if (mention.is_optional) names.emplace_back("percept");
  report_mention(
      Check::unknown_agent, *mention.name, is_certain, names,
      syntax::warning(mention.name->span, "there is no agent named " + name,
                      model.project_file == nullptr ? "name its file too, or the project" : ""),
      findings);
}

// Those that the project's kqml_received plans take. A variable is among them as "_".
Words custom_performatives(const Model& model) {
  Words custom;
  for (const Script& script : model.scripts) {
    for (const Use& use : script.uses) {
      const std::vector<Node>& parts = use.literal->children;
      if (use.role == Role::plan && use.name() == "kqml_received" && parts.size() == 4)
        custom.insert(parts[1].kind == Kind::variable ? "_" : parts[1].text);
    }
  }
  return custom;
}

}  // namespace

void check_messages(const Model& model, Findings& findings) {
  const Words custom = custom_performatives(model);
  std::vector<std::string> known = performative_names();
  std::ranges::remove_copy(custom, std::back_inserter(known), "_");
  for (const Script& script : model.scripts) {
    for (const Mention& mention : script.agents) check_agent(model, mention, findings);
    for (const Mention& mention : script.performatives) {
      const Node& written = *mention.name;
      if (!is_plain_name(written) || std::ranges::count(known, written.text) > 0 ||
          model.outside.quoted.contains(written.text) || model.unread.contains(written.text)) {
        continue;
      }
      report_mention(Check::unknown_performative, written, model.is_whole && !custom.contains("_"),
                     known,
                     syntax::warning(written.span, "unknown performative " + written.text,
                                     fmt::format("there are {}", fmt::join(known, ", "))),
                     findings);
    }
  }
}

}  // namespace conatus::engine::check
