// Messages, the life of agents, and the directory.
#include <fmt/format.h>

#include <charconv>

#include "runtime/system/system.h"
#include "runtime/term/print.h"
#include "runtime/term/text.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

constexpr std::size_t steps_per_message = 4;

// The number in an id such as mid12, which a kqml_received plan passes back to reply.
std::uint64_t message_number(const Term& id) {
  const std::string text = to_text(id);
  std::uint64_t number = 0;
  if (text.starts_with("mid")) std::from_chars(text.data() + 3, text.data() + text.size(), number);
  return number;
}

bool send(Call& call) {
  Agent& agent = agent_of(call);
  const Term& performative = call[1];
  call.require(performative.is_atom(), 1, "an atom");
  call.require(!call[0].is_variable(), 0, "an agent's name or a list of names");
  if (call.size() == 3 && !call[0].is_list()) {
    agent.send(call[0], performative, call.take(2));
    return true;
  }
  const bool many = call[0].is_list();
  const std::vector<Term> list = many ? call.items(0) : std::vector<Term>();
  const std::span<const Term> receivers = many ? list : call.arguments().first(1);
  const bool asks =
      performative.is("askOne") || performative.is("askAll") || performative.is("askHow");
  if (asks && call.size() > 3) {
    call.require_body();
    const Time timeout = call.size() == 5 ? from_milliseconds(call.number(4)) : never;
    agent.ask(receivers, many, performative, call.take(2), call[3], timeout);
    return true;
  }
  const std::uint64_t in_reply_to = call.size() > 3 ? message_number(call[3]) : 0;
  for (const Term& receiver : receivers) {
    meter::tick(steps_per_message);
    agent.send(receiver, performative, call[2], in_reply_to);
  }
  return true;
}

bool broadcast(Call& call) {
  call.require(call[0].is_atom(), 0, "an atom");
  Agent& agent = agent_of(call);
  std::vector<Member*> others;
  system_of(call).for_each_member([&](Member& other) {
    if (&other == &agent) return;
    agent.require_room(other);
    others.push_back(&other);
  });
  for (Member* other : others) {
    meter::tick(steps_per_message);
    agent.send(*other, call[0], call[1]);
  }
  return true;
}

bool my_name(Call& call) { return call.unify(0, agent_of(call).name()); }

bool all_names(Call& call) {
  std::vector<Term> names;
  system_of(call).for_each_member([&](const Member& each) { names.push_back(each.name()); });
  return call.unify(0, make_list(names));
}

// An unbound name is made from the variable's own.
std::string new_name(const Call& call) {
  std::string name = to_text(call[0]);
  if (call[0].is_variable()) {
    const std::size_t first = byte_offset(name, 1);
    name = name == "_" ? "agent" : lower_case(name.substr(0, first)) + name.substr(first);
  }
  call.require(!name.empty(), 0, "a name");
  return name;
}

bool create_agent(Call& call) {
  System& system = system_of(call);
  if (call.size() == 3 && call.list(2).count() > 0) {
    throw ActionError(
        "wrong_arguments",
        fmt::format("{} needs Java; docs/porting.md says how to port it", abridged(call[2])), 2);
  }
  const Program* program = &system.programs().empty();
  if (call.size() > 1) {
    program = system.load({std::string(call.string(1)), {agent_of(call).program().file, 0, 0}}, "");
    if (program == nullptr)
      throw ActionError("internal_action", fmt::format("cannot load {}", call.string(1)), 1);
  }
  system.require_room_for_agents(1);
  const Member& created =
      system.create_member(new_name(call), *program, system.programs().default_options());
  return !call[0].is_variable() || call.unify(0, Term::string(created.name().text()));
}

bool clone(Call& call) {
  System& system = system_of(call);
  system.require_room_for_agents(1);
  Agent& twin = system.create_agent(new_name(call), agent_of(call).program(),
                                    system.programs().default_options());
  twin.imitate(agent_of(call));
  return !call[0].is_variable() || call.unify(0, Term::string(twin.name().text()));
}

bool kill_agent(Call& call) {
  Member* victim = system_of(call).find_member(call[0]);
  if (victim != nullptr)
    system_of(call).kill_agent(*victim, from_milliseconds(call.size() > 1 ? call.number(1) : 0));
  return victim != nullptr;
}

bool stop_system(Call& call) {
  constexpr int highest = 255;  // A process would take 256 for success.
  const std::int64_t status = call.size() > 1 ? call.integer(1) : 0;
  system_of(call).stop(from_milliseconds(call.size() > 0 ? call.number(0) : 0),
                       status >= 0 && status < highest ? static_cast<int>(status) : highest);
  return true;
}

Directory::Service service_of(const Call& call, bool has_type) {
  call.require(!call[0].is_variable(), 0, "a name");
  return {to_text(call[0]), has_type && !call[1].is_variable() ? to_text(call[1]) : "jason-type"};
}

void tell_of_provider(System& system, const Term& subscriber, const Term& provider,
                      const Directory::Service& service) {
  auto message = std::make_unique<Message>();
  message->receiver = system.find_member(subscriber);
  message->sender = Term::atom("df");
  message->performative = known("tell");
  message->content = make_structure(known("provider"), provider, Term::string(service.first));
  if (message->receiver != nullptr) system.deliver(std::move(message));
}

bool register_service(Call& call) {
  System& system = system_of(call);
  const Directory::Service service = service_of(call, call.size() > 1);
  if (!system.provide(service, agent_of(call).name())) return true;
  for (const Term& subscriber : system.directory().subscribers(service)) {
    tell_of_provider(system, subscriber, agent_of(call).name(), service);
  }
  return true;
}

bool deregister_service(Call& call) {
  system_of(call).withdraw(service_of(call, call.size() > 1), agent_of(call).name());
  return true;
}

bool search_service(Call& call) {
  return call.unify(
      call.last(),
      make_list(system_of(call).directory().providers(service_of(call, call.size() > 2))));
}

bool subscribe(Call& call) {
  System& system = system_of(call);
  const Directory::Service service = service_of(call, call.size() > 1);
  system.directory().subscribe(service, agent_of(call).name());
  for (const Term& provider : system.directory().providers(service)) {
    tell_of_provider(system, agent_of(call).name(), provider, service);
  }
  return true;
}

}  // namespace

void install_agents(Library& library) {
  using enum Touches;
  library.action(".send(+Receiver, +Performative, +Content[, ?Answer[, +Timeout]])", reads, send,
                 R"(
      Sends a message to an agent or a list of agents. An ask with Answer waits for it.
      > !order.
      > +!order <- .clone(ann); .send(ann, achieve, bring(tea)).
      > +!bring(What)[source(Who)] <- .print(What, " for ", Who).
      [ann] tea for bob)");
  library.action(".broadcast(+Performative, +Content)", reads, broadcast, R"(
      Sends a message to every other agent.
      > !start.
      > +!start <- .clone(ann); .broadcast(tell, open).
      > +open[source(Who)] <- .print(Who, " has opened").
      [ann] bob has opened)");
  library.action(".my_name(?Name)", nothing, my_name, R"(
      Name is this agent's.
      > .my_name(Me); .print(Me)
      bob)");
  library.action(".all_names(?Names)", nothing, all_names, R"(
      Names lists every agent, oldest first.
      > .create_agent(ann); .all_names(Names); .print(Names)
      [bob,ann])");
  library.action(".create_agent(?Name[, +Source[, +Options]])", serial, centrally<create_agent>, R"(
      Starts an agent from a file.
      > .create_agent(ann); .all_names(All); .print(All)
      [bob,ann])");
  library.action(".clone(?Name)", serial, clone, R"(
      Starts an agent with this one's beliefs and plans.
      > +age(7); .clone(ann); .send(ann, askOne, age(_), age(N)); .print(N)
      7)");
  library.action(".kill_agent(+Name[, +Delay])", serial, centrally<kill_agent>, R"(
      Removes an agent. With a delay in milliseconds, it first gets +jag_shutting_down.
      > .create_agent(ann); .kill_agent(ann); .all_names(All); .print(All)
      [bob])");
  library.action(".stopMAS[(+Delay[, +Status])]", serial, centrally<stop_system>, R"(
      Ends the run. With a delay in milliseconds, agents first get +jag_shutting_down.
      > !close.
      > +!close <- .stopMAS(100).
      > +jag_shutting_down(Delay) <- .print(Delay, " ms to go").
      100 ms to go)");
  library.action(".df_register(+Service[, +Type])", serial, centrally<register_service>, R"(
      Lists this agent as a provider.
      > .df_register(baker); .df_search(baker, Who); .print(Who)
      [bob])");
  library.action(".df_deregister(+Service[, +Type])", serial, centrally<deregister_service>, R"(
      Takes this agent off that list.
      > .df_register(baker); .df_deregister(baker); .df_search(baker, Who); .print(Who)
      [])");
  library.action(".df_search(+Service, ?TypeOrAgents[, ?Agents])", reads, search_service, R"(
      Agents provide Service.
      > .df_register(baker, bread); .df_search(baker, bread, Who); .print(Who)
      [bob])");
  library.action(".df_subscribe(+Service[, +Type])", serial, centrally<subscribe>, R"(
      Brings a belief provider(Agent, Service) for each provider, now and later.
      > .df_subscribe(baker); .df_register(baker); .wait(provider(Who, _)); .print(Who)
      bob)");
}

}  // namespace conatus::engine::core
