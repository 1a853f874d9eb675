// The commands that start with a colon.
#include <fmt/format.h>

#include "tools/repl/listings.h"
#include "tools/repl/shell.h"

namespace conatus::engine::repl {
namespace {

constexpr std::string_view help_on_entries = R"(likes(X, tea)             a query
+likes(ann, tea)          add a belief; - removes one
fond(X) :- likes(X, _).   add a rule
+!greet <- .print(hi).    add a plan
!greet                    run a goal, or any body, to its end
!!greet                   the same, but let no time pass
)";

std::vector<std::string> agent_names(const System& system) {
  std::vector<std::string> names;
  for (const Agent& each : system.population().agents()) names.emplace_back(each.name().text());
  return names;
}

}  // namespace

std::span<const Shell::Order> Shell::orders() {
  using Text = const std::string&;
  static constexpr auto all = std::to_array<Order>({
      {":agents", "", "list the agents",
       [](Shell& shell, Text /*none*/) {
         shell.write(list_agents(shell.driver_.session().system(), shell.driver_.current()));
       }},
      {":agent", "NAME", "talk to another", [](Shell& shell, Text name) { shell.switch_to(name); }},
      {":beliefs", "[TEXT]", "list its beliefs and rules, or those with this text or pattern",
       [](Shell& shell, Text search) {
         shell.agent_access().look(shell.agent(), [&] {
           shell.write(list_beliefs(shell.agent(),
                                    {search, shell.driver_.debugger().session().translator()}));
         });
       }},
      {":plans", "[TEXT]", "list its plans",
       [](Shell& shell, Text search) { shell.write(list_plans(shell.agent(), search)); }},
      {":intentions", "", "list its intentions, their variables, and its events",
       [](Shell& shell, Text /*none*/) {
         shell.agent_access().look(shell.agent(),
                                   [&] { shell.write(list_intentions(shell.agent())); });
       }},
      {":do", "BODY", "run a body that looks like a query, such as an environment's action",
       [](Shell& shell, Text body) { shell.run_body(classify(body).text); }},
      {":run", "[TIME]", "go on until nothing can happen, or for a time such as 90s",
       [](Shell& shell, Text time) {
         shell.driver_.run_for(time.empty() ? never
                                            : from_milliseconds(cli::parse_milliseconds(time)));
       }},
      {":step", "[BODY]", "stop before its next formula, after starting the body",
       [](Shell& shell, Text body) {
         Agent& agent = shell.agent();
         if (body.empty() || shell.driver_.intend(agent, shell.source_name(), classify(body).text))
           shell.driver_.step(agent);
       }},
      {":break", "[PLACE]", "stop at FILE:LINE or on an event such as +!greet; or list them",
       [](Shell& shell, Text place) { shell.add_breakpoint(place); }},
      {":delete", "NUMBER", "remove a breakpoint",
       [](Shell& shell, Text number) { shell.delete_breakpoint(number); }},
      {":why", "[TEXT]", "explain its latest choice of a plan, or that for such an event",
       [](Shell& shell, Text search) {
         shell.write(explain_choice(shell.driver_.debugger().decisions_of(shell.agent()), search));
       }},
      {":help", "", "show this", [](Shell& shell, Text /*none*/) { shell.show_help(); }},
      {":quit", "", "leave, as Ctrl-D does",
       [](Shell& shell, Text /*none*/) { shell.driver_.quit(); }},
  });
  return all;
}

void Shell::obey(const std::string& line) {
  const std::string name = line.substr(0, line.find_first_of(" \t"));
  const std::string argument = trimmed(std::string_view(line).substr(name.size()));
  const auto order = std::ranges::find(orders(), name, &Order::name);
  if (order == orders().end()) {
    std::vector<std::string> names;
    for (const Order& each : orders()) names.emplace_back(each.name);
    throw Error(fmt::format("there is no command {}; {}", name,
                            syntax::did_you_mean(name, names, ":help lists them")));
  }
  if (order->argument.empty() && !argument.empty()) throw Error(name + " takes nothing after it");
  if (argument.empty() && !order->argument.empty() && !order->argument.starts_with('['))
    throw Error(fmt::format("expected {} {}", name, order->argument));
  order->obey(*this, argument);
}

void Shell::show_help() {
  write(help_on_entries);
  for (const Order& order : orders())
    write(fmt::format("{:<26}{}\n", fmt::format("{} {}", order.name, order.argument), order.help));
}

void Shell::switch_to(const std::string& name) {
  const System& system = driver_.session().system();
  if (system.find_agent(Term::string(name)) == nullptr) {
    throw Error(fmt::format("there is no agent named {}; {}", name,
                            syntax::did_you_mean(name, agent_names(system), ":agents lists them")));
  }
  driver_.set_current(name);
}

void Shell::add_breakpoint(const std::string& place) {
  inspect::Debugger& debugger = driver_.debugger();
  if (place.empty()) return write(list_breakpoints(debugger));
  inspect::Breakpoint breakpoint;
  const std::size_t colon = place.rfind(':');
  const auto line = cli::parse_number<std::uint32_t>(std::string_view(place).substr(colon + 1));
  if (colon != std::string::npos && line) {
    breakpoint.file = place.substr(0, colon);
    breakpoint.line = *line;
    // The end of a file's name will do.
    const syntax::SourceFiles& files = driver_.session().files();
    const auto found = std::ranges::find_if(files, [&](const syntax::SourceFile& file) {
      return file.name().ends_with("/" + breakpoint.file);
    });
    if (found != files.end() &&
        std::ranges::count(files, breakpoint.file, &syntax::SourceFile::name) == 0)
      breakpoint.file = found->name();
  } else {
    breakpoint.event = place;
  }
  write(fmt::format("breakpoint {}\n", debugger.add(breakpoint)));
}

void Shell::delete_breakpoint(const std::string& number) {
  inspect::Debugger& debugger = driver_.debugger();
  const int id = cli::parse_number<int>(number).value_or(0);
  if (std::ranges::count(debugger.breakpoints(), id, &inspect::Breakpoint::id) == 0)
    throw Error(fmt::format("there is no breakpoint {}; :break lists them", number));
  debugger.remove(id);
}

std::vector<std::string> Shell::words_after(std::string_view before) {
  const System& system = driver_.session().system();
  if (trimmed(before) == ":agent") return agent_names(system);
  std::vector<std::string> words;
  if (Agent* current = system.find_agent(Term::string(driver_.current())))
    words = names_known_to(*current, before.ends_with('!'));
  if (!before.empty()) return words;
  for (const Order& order : orders()) words.emplace_back(order.name);
  return words;
}

}  // namespace conatus::engine::repl
