#include "tools/dap/threads.h"

namespace conatus::engine::dap {
namespace {

// An editor draws a row for each agent, so it gets only the oldest, and the one that has stopped.
std::vector<Agent*> listed_agents(Debuggee* debuggee) {
  constexpr std::size_t most_listed = 1000;
  std::vector<Agent*> agents;
  if (debuggee == nullptr) return agents;
  for (Agent& agent : debuggee->system().population().agents()) {
    if (agents.size() == most_listed) break;
    agents.push_back(&agent);
  }
  const std::optional<inspect::Stop>& stop = debuggee->controller().current_stop();
  if (stop && std::ranges::count(agents, stop->agent) == 0) agents.push_back(stop->agent);
  return agents;
}

}  // namespace

Json Threads::list(Debuggee* debuggee) {
  Json threads = Json::array();
  for (const Agent* agent : listed_agents(debuggee))
    threads.push_back({{"id", agent->number}, {"name", agent->name().text()}});
  return {{"threads", std::move(threads)}};
}

void Threads::announce_changes(Debuggee* debuggee) {
  std::set<std::uint64_t> gone = std::exchange(announced_, {});
  for (const Agent* agent : listed_agents(debuggee)) {
    announced_.insert(agent->number);
    if (gone.erase(agent->number) == 0)
      client_->announce("thread", {{"reason", "started"}, {"threadId", agent->number}});
  }
  for (const std::uint64_t number : gone)
    client_->announce("thread", {{"reason", "exited"}, {"threadId", number}});
}

}  // namespace conatus::engine::dap
