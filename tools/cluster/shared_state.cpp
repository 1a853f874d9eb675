#include "tools/cluster/shared_state.h"

#include <fmt/format.h>

namespace conatus::engine::cluster {
namespace {

bool names_shared_read(std::string_view name, const Library& library) {
  if (name.find('.') == std::string_view::npos) return false;
  const Action* action = library.find_action(name);
  const Function* function = library.find_function(name);
  const Declaration* found = action != nullptr ? action->signature.declaration() : nullptr;
  if (function != nullptr && found == nullptr) found = function->signature.declaration();
  return found != nullptr && reads_shared_state(found->native);
}

// Also looks inside plans that are only quoted. Empty if there is none.
std::string_view first_shared_read(const Term& pattern, const Library& library) {
  std::vector<const Term*> pending = {&pattern};
  while (!pending.empty()) {
    const Term& part = *pending.back();
    pending.pop_back();
    if (part.is_atom() && names_shared_read(part.text(), library)) return part.text();
    if (!part.is_compound()) continue;
    for (std::size_t index = part.compound().size; index > 0; --index)
      pending.push_back(&part[index - 1]);
  }
  return {};
}

std::vector<Program::Clause> clauses_of(const Program& program) {
  std::vector<Program::Clause> clauses = program.goals;
  for (const Term& code : program.plans.all())
    clauses.push_back({plan_of(code).source, 0, plan_of(code).trigger_span});
  for (const Term& belief : program.written_beliefs) {
    if (belief.is_object()) {
      clauses.push_back({rule_of(belief).source, 0, rule_of(belief).span});
    } else if (!belief.is_ground()) {
      clauses.push_back({belief, 0, {program.file, 0, 0}});
    }
  }
  return clauses;
}

}  // namespace

// The conatus.* actions read only the parameters and the time, which every rank has. A function
// declares nothing, but reaches shared state through its Context.
bool reads_shared_state(const detail::Native& native) {
  if (native.signature.starts_with("conatus.")) return false;
  return native.function ? native.uses_context : native.touches == Touches::reads;
}

void refuse_shared_reads(Session& session, syntax::Diagnostics& diagnostics) {
  session.classes().forbid_java("its run is spread over ranks");
  if (!session.binding_host().bindings().empty()) {
    return diagnostics.push_back(syntax::error(
        {}, "this project has Java, so a run of it cannot be spread over ranks",
        "spread a sweep of it instead, with mpirun conatus sweep; or run it without mpirun"));
  }
  for (const std::unique_ptr<Program>& program : session.system().programs().all()) {
    for (const Program::Clause& clause : clauses_of(*program)) {
      const std::string_view name = first_shared_read(clause.pattern, session.system().library());
      if (name.empty()) continue;
      return diagnostics.push_back(syntax::error(
          clause.span,
          fmt::format("this calls {}, which reads shared state in the round, so a run of this "
                      "project cannot be spread over ranks",
                      name),
          "spread a sweep of it instead, with mpirun conatus sweep; or run it without mpirun"));
    }
  }
}

}  // namespace conatus::engine::cluster
