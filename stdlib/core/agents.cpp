// The life of agents, and of the run.
#include <fmt/format.h>

#include "runtime/agent/knowledge.h"
#include "runtime/system/system.h"
#include "runtime/term/print.h"
#include "runtime/term/text.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

bool my_name(Call& call) { return call.unify(0, agent_of(call).name()); }

bool all_names(Call& call) {
  std::vector<Term> names;
  for (const Member& each : system_of(call).population().members()) names.push_back(each.name());
  return call.unify(0, make_list(names));
}

// An unbound name is made from the variable's own.
std::string new_name(const Call& call) {
  std::string name = to_text(call[0]);
  if (call[0].is_variable()) {
    const std::size_t first = byte_offset(name, 1);
    name = name == "_" ? "agent" : lower_case(name.substr(0, first)) + name.substr(first);
  }
  constexpr std::size_t longest = 1000;  // It is in every line printed, and in many messages.
  call.require(!name.empty() && name.size() <= longest, 0, "a name of 1 to 1000 bytes");
  return name;
}

// The options are such as agentClass("my.Agent") and beliefBaseClass(my.Base(1)).
syntax::AgentDeclaration declaration_with_classes(Call& call) {
  using enum binding::Role;
  const std::map<std::string_view, binding::Role> roles = {
      {"agentClass", agent}, {"agentArchClass", architecture}, {"beliefBaseClass", belief_base}};
  syntax::AgentDeclaration declaration;
  for (const Term& option : call.list(2)) {
    const auto role =
        arguments_of(option).size() == 1 ? roles.find(functor_of(option).text()) : roles.end();
    call.require(role != roles.end(), 2,
                 "a list of agentClass(Class), agentArchClass(Class) and beliefBaseClass(Class)");
    const Term& named = arguments_of(option)[0];
    syntax::Node node = syntax::make_node(syntax::Kind::literal, {}, to_text(functor_of(named)));
    for (const Term& argument : arguments_of(named))
      node.children.push_back(syntax::make_node(syntax::Kind::string, {}, to_text(argument)));
    syntax::add_class(declaration, role->second, std::move(node));
  }
  return declaration;
}

const AgentOptions& options_for(Call& call, const syntax::AgentDeclaration& declaration,
                                const Program& program) {
  try {
    return system_of(call).programs().checked_options(declaration, program);
  } catch (const Error& error) {
    throw ActionError("wrong_arguments", error.what());
  }
}

bool create_agent(Call& call) {
  System& system = system_of(call);
  const Program* program = &system.programs().empty();
  if (call.size() > 1) {
    program =
        system.load({std::string(path_of(call, 1)), {agent_of(call).program().file, 0, 0}}, "");
    if (program == nullptr)
      throw ActionError("internal_action", fmt::format("cannot load {}", call.name(1)), 1);
  }
  system.population().require_room(1);
  const AgentOptions& options = call.size() == 3
                                    ? options_for(call, declaration_with_classes(call), *program)
                                    : system.programs().default_options();
  const Member& created = system.create_member(new_name(call), *program, options);
  return !call[0].is_variable() || call.unify(0, Term::string(created.name().text()));
}

bool clone(Call& call) {
  System& system = system_of(call);
  system.population().require_room(1);
  // With its classes it takes their options. It adds no initial beliefs or goals in any case.
  Agent& twin =
      system.create_agent(new_name(call), agent_of(call).program(),
                          agent_of(call).policy() != nullptr ? agent_of(call).options()
                                                             : system.programs().default_options());
  system.programs().note_clone(twin, agent_of(call));
  knowledge::clone_from(twin, agent_of(call));
  return !call[0].is_variable() || call.unify(0, Term::string(twin.name().text()));
}

bool kill_agent(Call& call) {
  Member* victim = system_of(call).find_member(call[0]);
  if (victim != nullptr)
    system_of(call).scheduler().kill(*victim,
                                     from_milliseconds(call.size() > 1 ? call.number(1) : 0));
  return victim != nullptr;
}

bool stop_system(Call& call) {
  constexpr int highest = 255;  // A process would take 256 for success.
  // In Jason, this says whether to end the Java process too.
  const bool has_status = call.size() > 1 && !call[1].is("false") && !call[1].is("true");
  const std::int64_t status = has_status ? call.integer(1) : 0;
  system_of(call).scheduler().stop(
      from_milliseconds(call.size() > 0 ? call.number(0) : 0),
      status >= 0 && status < highest ? static_cast<int>(status) : highest);
  return true;
}

}  // namespace

void install_agents(Library& library) {
  using enum Touches;
  library.action(".my_name(?Name)", nothing, my_name, R"(
      Name is this agent's name.
      > .my_name(Me); .print(Me)
      bob)");
  library.action(".all_names(?Names)", reads, all_names, R"(
      Names is a list of all the agents, with the oldest first.
      > .create_agent(ann); .all_names(Names); .print(Names)
      [bob,ann])");
  library.action(".create_agent(?Name[, +Source[, +Options]])", serial, centrally<create_agent>, R"(
      Starts an agent called Name. Source is the file that has its program.
      - Options is a list of the agent's Java classes: `agentClass(C)`, `agentArchClass(C)` and
        `beliefBaseClass(C)`.
      > .create_agent(ann); .all_names(All); .print(All)
      [bob,ann])");
  library.action(".clone(?Name)", serial, clone, R"(
      Starts an agent called Name, with a copy of this agent's beliefs and plans.
      > +age(7); .clone(ann); .send(ann, askOne, age(_), age(N)); .print(N)
      7)");
  library.action(".kill_agent(+Name[, +Delay])", serial, centrally<kill_agent>, R"(
      Removes the agent called Name. With a Delay in milliseconds, that agent first gets the event
      +jag_shutting_down, and has that long to tidy up.
      > .create_agent(ann); .kill_agent(ann); .all_names(All); .print(All)
      [bob])");
  library.action(".stopMAS[(+Delay[, +Status])]", serial, centrally<stop_system>, R"(
      Ends the run.
      - With a Delay in milliseconds, each agent first gets the event +jag_shutting_down, and has
        that long to tidy up.
      - Status is the exit status of the command. `true` and `false` count as 0.
      > !close.
      > +!close <- .stopMAS(100).
      > +jag_shutting_down(Delay) <- .print(Delay, " ms to go").
      100 ms to go)");
}

}  // namespace conatus::engine::core
