#include "runtime/system/reload.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "runtime/agent/replacement.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

// A name is looked for first beside the file that asks.
syntax::LoadRequest request_for(const syntax::SourceFile& file) {
  if (file.path().empty()) return {file.name()};
  return {file.path().filename().string(), {&file}};
}

syntax::Diagnostic explain_label_clash(const Agent& agent, const Plan& plan) {
  return syntax::error(plan.trigger_span,
                       fmt::format("{} has another plan with the label {}", agent.name().text(),
                                   abridged(without_annotations(plan.label()))),
                       "give this one another label");
}

}  // namespace

std::size_t reload(System& system, syntax::Diagnostics& diagnostics) {
  const System::Scope scope(system);
  Programs& programs = system.programs();
  programs.loader().prefer_disk();
  std::map<const Program*, const Program*> latest;
  // Meanwhile this counts as a user, or else the next load could free them.
  const absl::Cleanup release = [&] {
    for (const auto& [old, current] : latest) {
      if (current != nullptr) --current->users;
    }
  };
  for (const Agent& agent : system.population().agents()) {
    for (const Program* old : programs.in_use_by(agent)) {
      if (latest.contains(old)) continue;
      const Program* current = latest[old] =
          programs.load_current(request_for(*old->file), old->into_namespace, diagnostics);
      if (current != nullptr) ++current->users;
    }
  }
  if (syntax::has_errors(diagnostics)) return 0;

  std::vector<std::pair<Agent*, std::vector<Replacement>>> changes;
  for (Agent& agent : system.population().agents()) {
    std::vector<Replacement> replacements;
    for (const Program* old : programs.in_use_by(agent)) {
      if (latest.at(old) != old) replacements.push_back({old, latest.at(old)});
    }
    if (const Plan* plan = find_label_clash(agent, replacements)) {
      diagnostics.push_back(explain_label_clash(agent, *plan));
      return 0;
    }
    if (!replacements.empty()) changes.emplace_back(&agent, std::move(replacements));
  }
  for (const auto& change : changes) {
    Agent& agent = *change.first;
    for (const Replacement& each : change.second) {
      programs.note_replacement(agent, *each.old, *each.current);
      system.scheduler().visit(agent, [&] { replace_code(agent, *each.old, *each.current); });
    }
  }
  if (!changes.empty()) system.reports().forget_shown();
  return changes.size();
}

}  // namespace conatus::engine
