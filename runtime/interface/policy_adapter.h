// Shows a binding's policy the agent's state as values, and carries out what it decides.
#pragma once

#include <memory>

#include "runtime/agent/agent.h"

namespace conatus::engine {

class NativeHost;

// Gives the new agent its policy, and starts that.
void adopt_policy(NativeHost& host, Agent& agent, std::unique_ptr<binding::AgentPolicy> policy);

[[nodiscard]] binding::Event describe_event(NativeHost& host, const Event& event);
[[nodiscard]] binding::PlanInstance describe_frame(NativeHost& host, const Frame& frame,
                                                   const Intention* intention);
// Its receiver is still to be set.
[[nodiscard]] std::unique_ptr<Message> make_message(NativeHost& host,
                                                    const binding::Message& message);

}  // namespace conatus::engine
