// What agents say on the console.
#include <algorithm>

#include "runtime/agent/introspection.h"
#include "runtime/term/print.h"
#include "stdlib/core/core.h"
#include "stdlib/core/java_format.h"

namespace conatus::engine::core {
namespace {

std::string line_of(std::span<const Term> terms) {
  std::string line;
  for (const Term& term : terms) {
    append_text(line, term);
    if (is_unknown(term)) line += "<no-value>";
  }
  return line;
}

// Verbosity 0 hides the log, and 2 shows its fine levels too.
void say(const Call& call, int verbosity, std::string_view line) {
  if (agent_of(call).verbosity() >= verbosity) call.caller().print(line);
}

// As in Jason, an agent whose log is hidden prints bare text instead.
bool say_anyway(const Call& call, const std::string& text, bool ends_line) {
  Agent& agent = agent_of(call);
  agent.verbosity() > 0 ? agent.print(text) : agent.write(ends_line ? text + "\n" : text);
  return true;
}

template <bool EndsLine>
bool print(Call& call) {
  return say_anyway(call, line_of(call.arguments()), EndsLine);
}

bool print_formatted(Call& call) {
  return say_anyway(call, java_format(call.string(0), call.arguments().subspan(1)), false);
}

// The compiler has already split a written string into its text and its terms.
bool print_interpolated(Call& call) {
  std::string line;
  if (call[0].is_list()) {
    for (const Term& piece : call.list(0)) append_text(line, piece);
  } else {
    line = call.string(0);
  }
  if (call.size() == 2) return call.unify(1, Term::string(line));
  say(call, 1, line);
  return true;
}

bool log(Call& call) {
  const std::string_view level = call.name(0);
  int verbosity = level.starts_with("fine") ? 2 : 1;
  if (level == "severe" || level == "warning") verbosity = 0;
  say(call, verbosity, line_of(call.arguments().subspan(1)));
  return true;
}

bool verbose(Call& call) {
  agent_of(call).set_verbosity(
      static_cast<std::uint8_t>(std::clamp<std::int64_t>(call.integer(0), 0, 2)));
  return true;
}

bool print_unifier(Call& call) {
  const Intention* current = agent_of(call).current();
  const Term bindings =
      current != nullptr && current->top ? bindings_term(*current->top) : Term::nil();
  for (const Term& binding : Items(bindings))
    say(call, 1, to_string(binding[1]) + "=" + to_string(binding[2]));
  say(call, 1, "done");
  return true;
}

bool version(Call& call) { return call.unify(0, Term::string("3.3")); }

}  // namespace

void install_printing(Library& library) {
  using enum Touches;
  library.action(".print[(?Term...)]", local, print<false>, "Prints its arguments on one line.");
  library.action(".println[(?Term...)]", local, print<true>,
                 "As .print, but ends the line even at verbosity 0.");
  library.action(".printf(+Format[, +Term...])", local, print_formatted,
                 "Prints as Java's String.format does, with every number a double.");
  library.action(".puts(+Text[, -Result])", local, print_interpolated,
                 "Prints Text, or gives it, with each #{Term} replaced by its value.");
  library.action(".log(+Level[, ?Term...])", local, log,
                 "Prints at a level: severe, warning, info, fine, finer or finest.");
  library.action(".verbose(+Level)", local, verbose,
                 "0 prints only warnings, 1 is the default, and 2 prints the fine levels too.");
  library.action(".print_unifier", local, print_unifier,
                 "Prints the variables of the current plan.");
  library.action(".version(?Version)", nothing, version,
                 "Version is that of the Jason language that conatus runs.");
}

}  // namespace conatus::engine::core
