// What agents say on the console.
#include <absl/strings/ascii.h>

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

// For a string that was made at run time, in which #{Name} can only be a variable or a constant.
std::string interpolated(const Call& call) {
  const std::string_view text = call.string(0);
  std::string line;
  Term bindings;
  std::size_t copied = 0;
  for (std::size_t open = text.find("#{"); open != std::string_view::npos;
       open = text.find("#{", open + 2)) {
    const std::string_view rest = text.substr(open + 2);
    const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, [](char byte) {
                                  return absl::ascii_isalnum(static_cast<unsigned char>(byte)) ||
                                         byte == '_';
                                }));
    if (name.empty() || !rest.substr(name.size()).starts_with('}')) continue;
    call.require_body();
    if (bindings.is_empty()) bindings = bindings_term(*agent_of(call).intentions().current()->top);
    line += text.substr(copied, open - copied);
    const auto binding =
        std::ranges::find_if(Items(bindings).begin(), Items::end(), [&](const Term& each) {
          meter::tick();
          return to_string(each[1]) == name;
        });
    binding != Items::end() ? append_text(line, (*binding)[2]) : void(line += name);
    copied = open + name.size() + 3;
  }
  return line.append(text.substr(copied));
}

// The compiler has already split a written string into its text and its terms.
bool print_interpolated(Call& call) {
  std::string line;
  if (call[0].is_list()) {
    for (const Term& piece : call.list(0)) append_text(line, piece);
  } else {
    line = interpolated(call);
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
  const Intention* current = agent_of(call).intentions().current();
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
  library.action(".print[(?Term...)]", tracked, print<false>, R"(
      Prints its arguments on one line.
      > Price = 3; .print("two teas cost ", 2 * Price)
      two teas cost 6)");
  library.action(".println[(?Term...)]", tracked, print<true>, R"(
      Prints as .print does. It always ends the line, which .print does not do after .verbose(0).
      > .println("tea for ", 2)
      tea for 2)");
  library.action(".printf(+Format[, +Term...])", tracked, print_formatted, R"(
      Prints the terms by a Format, as Java's String.format does.
      - Format has `%s` for any term, `%f`, `%e` or `%g` for a number, `%n` for a line end and `%%`
        for a percent sign.
      - Every number is a double. So write `%.0f` for a whole number, and not `%d`.
      > .printf("%s costs %.2f", tea, 3)
      tea costs 3.00)");
  library.action(".puts(+Text[, -Result])", tracked, print_interpolated, R"(
      Prints Text, with each #{Term} in it replaced by the term's value. If you give Result, it gets
      that string, and nothing is printed.
      > Who = ann; .puts("hello, #{Who}")
      hello, ann)");
  library.action(".log(+Level[, ?Term...])", tracked, log, R"(
      Prints the terms, if the agent shows messages of that Level. Use .verbose to choose which it
      shows.
      - Level is `severe`, `warning`, `info`, `fine`, `finer` or `finest`. By default, the first
        three are shown.
      > .log(info, "shown"); .log(fine, "hidden")
      shown)");
  library.action(".verbose(+Level)", local, verbose, R"(
      Sets how much this agent prints. The default Level is 1.
      - At 2, .log also prints the levels `fine`, `finer` and `finest`.
      - At 0, .log prints only `warning` and `severe`. And .print writes its bare text, with no name
        and no line end.
      > .verbose(2); .log(fine, "now shown")
      now shown)");
  library.action(".print_unifier", local, print_unifier, R"(
      Prints the variables of the current plan, with their values.
      > Drink = tea; .print_unifier
      Drink=tea
      done)");
  library.action(".version(?Version)", nothing, version, R"(
      Gives the version of Jason's language that conatus runs.
      > .version(Version); .print(Version)
      3.3)");
}

}  // namespace conatus::engine::core
