#include "runtime/system/system.h"
#include "runtime/term/print.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

// As in a local run of Jason, the type plays no part.
Directory::Service service_of(const Call& call) {
  call.require(!call[0].is_variable(), 0, "a name");
  Directory::Service service = to_text(call[0]);
  scanned(service);
  return service;
}

// The directory keeps two copies.
Directory::Service new_service(const Call& call) {
  Directory::Service service = service_of(call);
  meter::check_memory(2 * service.size());
  return service;
}

void tell_of_provider(System& system, const Term& subscriber, const Term& provider,
                      const Directory::Service& service) {
  meter::tick();
  auto message = std::make_unique<Message>();
  message->receiver = system.find_member(subscriber);
  message->sender = Term::atom("df");
  message->performative = known("tell");
  message->content = make_structure(known("provider"), provider, Term::string(service));
  if (message->receiver != nullptr) system.scheduler().transport().deliver(std::move(message));
}

bool register_service(Call& call) {
  System& system = system_of(call);
  const Directory::Service service = new_service(call);
  if (!system.directory().provide(service, agent_of(call).name())) return true;
  for (const Term& subscriber : system.directory().subscribers(service)) {
    tell_of_provider(system, subscriber, agent_of(call).name(), service);
  }
  return true;
}

bool deregister_service(Call& call) {
  system_of(call).directory().withdraw(service_of(call), agent_of(call).name());
  return true;
}

bool search_service(Call& call) {
  return call.unify(call.last(),
                    make_list(system_of(call).directory().providers(service_of(call))));
}

bool subscribe(Call& call) {
  System& system = system_of(call);
  const Directory::Service service = new_service(call);
  system.directory().subscribe(service, agent_of(call).name());
  for (const Term& provider : system.directory().providers(service)) {
    tell_of_provider(system, agent_of(call).name(), provider, service);
  }
  return true;
}

}  // namespace

void install_directory(Library& library) {
  using enum Touches;
  library.action(".df_register(+Service[, +Type])", serial, centrally<register_service>, R"(
      Lists this agent in the directory, as a provider of Service. As in Jason, Type is ignored.
      > .df_register(baker); .df_search(baker, Who); .print(Who)
      [bob])");
  library.action(".df_deregister(+Service[, +Type])", serial, centrally<deregister_service>, R"(
      Removes this agent from the providers of Service. As in Jason, Type is ignored.
      > .df_register(baker); .df_deregister(baker); .df_search(baker, Who); .print(Who)
      [])");
  library.action(".df_search(+Service, ?TypeOrAgents[, ?Agents])", reads, search_service, R"(
      Gives a list of the agents that provide Service.
      - Write `.df_search(Service, Agents)` or `.df_search(Service, Type, Agents)`. As in Jason,
        Type is ignored.
      > .df_register(baker, bread); .df_search(baker, bread, Who); .print(Who)
      [bob])");
  library.action(".df_subscribe(+Service[, +Type])", serial, centrally<subscribe>, R"(
      Gives this agent the belief provider(Agent, Service) for each agent that provides Service, now
      or later. As in Jason, Type is ignored.
      > .df_subscribe(baker); .df_register(baker); .wait(provider(Who, _)); .print(Who)
      bob)");
}

}  // namespace conatus::engine::core
