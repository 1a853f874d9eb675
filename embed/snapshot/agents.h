// The population, and all that each agent holds.
#pragma once

#include "embed/snapshot/waiting.h"

namespace conatus::engine {

template <>
struct Layout<Population> {
 public:
  Layout(snapshot::Stream& state, snapshot::Sources& sources);

  // Removes every agent, and tells nobody.
  static void clear(NativeHost& host);
  void agents();
  // After agents(). One that has died becomes null.
  void member(Member*& member);
  [[nodiscard]] Member& numbered(std::uint64_t number) const;

 private:
  void identity(Agent*& agent);
  void mind(Agent& agent);
  void events(EventQueue& events);
  void mail(Mailbox& mailbox);
  void extras(Agent& agent);
  void output(Output& output);

  snapshot::Stream* state_;
  snapshot::Sources* sources_;
  Population* population_;
  snapshot::Codes codes_;
  snapshot::IntentionGraph graph_;
  std::vector<Agent*> agents_;  // By number.
  snapshot::Filing filing_;
};

namespace snapshot {

using Agents = Layout<Population>;

// The objects that actions keep for an agent or for the system.
void archive_states(Stream& state, States& states);

}  // namespace snapshot
}  // namespace conatus::engine
