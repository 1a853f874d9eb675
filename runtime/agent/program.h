// A compiled source file. Every agent made from it shares all of this, on any thread.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/agent/plan_library.h"
#include "runtime/compile/convert.h"
#include "runtime/logic/belief_base.h"
#include "runtime/syntax/loader.h"
#include "runtime/term/charge.h"
#include "runtime/term/rewrite.h"

namespace conatus::engine {

enum class Retention : std::uint8_t {
  lasting,               // As long as its system.
  temporary,             // It may be freed when it has no users,
  temporary_with_names,  // and so may the names that nothing else uses.
};

struct Program {
  // A pattern, and the number of its slots.
  struct Clause {
    Term pattern;
    std::size_t slot_count = 0;
    syntax::Span span;
  };

  Constants constants;
  DeclaredFunctions functions;
  const syntax::SourceFile* file = nullptr;
  std::vector<syntax::Inclusion> inclusions;
  std::string into_namespace;
  syntax::LocalNames local_names;  // Also those of its earlier versions.

  // As written. Each belief is a literal or a rule's code.
  std::vector<Term> written_beliefs;
  std::vector<Clause> goals;

  // What an agent starts with. If a belief calls a function, agents add their own instead.
  PlanLibrary plans;
  BeliefBase beliefs;
  std::vector<Fact> announced;  // The beliefs whose events some plan may want, last first.
  bool calculates_beliefs = false;

  // Roughly what it takes outside the pool. An empty one has its tables.
  std::size_t unpooled_bytes = 4000;
  pool::Charge charge;
  Retention retention = Retention::lasting;
  bool is_outdated = false;       // The library has changed since it was compiled.
  mutable std::size_t users = 0;  // Changed only between turns.
};

// Problems go to `diagnostics`; the program is of no use if any is an error.
[[nodiscard]] std::unique_ptr<Program> load_program(
    syntax::Loader& loader, const syntax::SourceFile& file, const std::string& into_namespace,
    const Library& library, syntax::Diagnostics& diagnostics,
    Retention retention = Retention::lasting, syntax::LocalNames local_names = {});

// What register_function declares. It is never freed, since calls of it travel in messages.
[[nodiscard]] const Function& declared_function(std::string_view name, std::size_t arity,
                                                std::string_view predicate);
// For a register_function that the loader has passed on.
[[nodiscard]] const Function& registered_function(const Library& library,
                                                  const syntax::Node& directive);

}  // namespace conatus::engine
