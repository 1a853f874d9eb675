// What rank 0 does for the agents on other ranks: serial actions, and the environment's.
//
// A host's object, an action under way and a search for answers all stay on rank 0. The other rank
// holds a number for each, called a lease, and returns it when its agent has done with it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "runtime/vm/interpreter.h"
#include "tools/cluster/channel.h"
#include "tools/cluster/codec.h"
#include "tools/cluster/membership.h"
#include "tools/cluster/remote_call.h"

namespace conatus::engine::cluster {

class ActionServer {
 public:
  // Gives the channel to a rank, which has been told the time.
  using Channels = std::function<Channel&(int rank)>;

  ActionServer(Session& session, Membership& membership, Channels channels)
      : session_(&session),
        membership_(&membership),
        channels_(std::move(channels)),
        codec_(session) {}

  void serve(int rank, Topic topic, Reader& in, Writer& answer);
  // Cancels a dead agent's actions, and destroys its state.
  void forget(const Member& agent);

  // For a RemoteCall.
  [[nodiscard]] Session& session() const { return *session_; }
  void write(Writer& out, const Value& value);
  [[nodiscard]] Value value(Reader& in) const;
  [[nodiscard]] std::uint64_t next_lease() { return ++last_lease_; }
  [[nodiscard]] Completions::Start start_pending(Member& agent, std::uint64_t lease, bool is_slow);
  void keep_pending(const Member& agent, std::uint64_t lease,
                    std::unique_ptr<PendingAction> pending);
  [[nodiscard]] States& states_of(const Member& agent) { return states_[agent.number]; }

 private:
  struct Search {
    std::unique_ptr<RemoteCall> call;
    detail::NextAnswer next;
  };

  void run_core_action(Reader& in, Writer& answer);
  void run_native(int rank, Reader& in, Writer& answer);
  void act(Reader& in, Writer& answer);
  void take_back(Reader& in);

  Session* session_;
  Membership* membership_;
  Channels channels_;
  Codec codec_;
  Interpreter worker_;
  std::uint64_t last_lease_ = 0;
  std::map<std::uint64_t, States> states_;  // By agent.
  std::map<std::uint64_t, Term> objects_;
  std::map<std::uint64_t, Search> searches_;
  // By agent and lease.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::unique_ptr<PendingAction>> pending_;
};

}  // namespace conatus::engine::cluster
