#include "runtime/system/reload.h"

#include <absl/cleanup/cleanup.h>

#include "runtime/agent/replacement.h"

namespace conatus::engine {
namespace {

// A name is looked for first beside the file that asks.
syntax::LoadRequest request_for(const syntax::SourceFile& file) {
  if (file.path().empty()) return {file.name()};
  return {file.path().filename().string(), {&file}};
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

  std::size_t changed = 0;
  for (Agent& agent : system.population().agents()) {
    bool has_changed = false;
    for (const Program* old : programs.in_use_by(agent)) {
      const Program& current = *latest.at(old);
      if (&current == old) continue;
      programs.note_replacement(agent, *old, current);
      system.scheduler().visit(agent, [&] { replace_code(agent, *old, current); });
      has_changed = true;
    }
    changed += has_changed ? 1 : 0;
  }
  if (changed > 0) system.reports().forget_shown();
  return changed;
}

}  // namespace conatus::engine
