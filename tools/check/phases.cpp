// Plans and waits for a phase that ticks.start does not name.
#include <fmt/format.h>

#include <algorithm>

#include "tools/check/checks.h"

namespace conatus::engine::check {
namespace {

// Nothing unless every call of ticks.start writes its phases out, and nothing else raises +phase.
std::optional<std::vector<std::string>> names_of_phases(const Model& model) {
  std::optional<std::vector<std::string>> names;
  for (const Script& script : model.scripts) {
    for (const Use& use : script.uses) {
      if (use.role == Role::belief_added && use.span.file != nullptr &&
          (use.is_dynamic() || use.name() == "phase"))
        return std::nullopt;
      if (use.role != Role::action || use.name() != "ticks.start") continue;
      if (!names) names.emplace();
      if (use.literal->children.size() < 2) continue;
      const Node& phases = use.literal->children[1];
      if (phases.kind != Kind::list || !std::ranges::all_of(phases.children, is_plain_name))
        return std::nullopt;
      for (const Node& each : phases.children) names->push_back(each.text);
    }
  }
  return names;
}

}  // namespace

void check_phases(const Model& model, Findings& findings) {
  const std::optional<std::vector<std::string>> names = names_of_phases(model);
  if (!names || !model.is_whole) return;
  for (const Script& script : model.scripts) {
    for (const Use& use : script.uses) {
      if ((use.role != Role::reaction && use.role != Role::belief_named) || use.name() != "phase" ||
          use.literal->children.size() != 1 || model.may_perceive(use))
        continue;
      const Node& phase = use.literal->children[0];
      if (!is_plain_name(phase) || std::ranges::count(*names, phase.text) > 0) continue;
      findings.add(use.role == Role::reaction ? Check::unused_plan : Check::unknown_belief,
                   syntax::warning(use.is_written ? phase.span : use.span,
                                   fmt::format("ticks.start names no phase {}", phase.text),
                                   syntax::did_you_mean(phase.text, *names)));
    }
  }
}

}  // namespace conatus::engine::check
