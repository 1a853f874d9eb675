// On a rank other than 0: has the environment's and the users' actions done there, and answers
// their callbacks. action_server.h is the other end.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "tools/cluster/channel.h"
#include "tools/cluster/codec.h"

namespace conatus::engine::cluster {

class ActionClient final : public RemoteCalls {
 public:
  ActionClient(Session& session, Channel& channel);

  // From any thread. Returns the leases that have ended first.
  std::string ask(Topic topic, Channel::Fill fill);
  void return_leases();
  void serve_callback(Reader& in, Writer& answer);
  void take_outcome(Reader& in);

  [[nodiscard]] bool takes(const Declaration& declaration, const Call& call) const override;
  bool action(const Origin& origin) override;
  detail::NextAnswer answers(const Origin& origin) override;
  Value function(const Origin& origin) override;
  std::unique_ptr<PendingAction> act(Agent& agent, const Term& action) override;
  std::vector<Value> subscribe(const Member& agent, std::size_t offer) override;

 private:
  struct Leases;
  class Lease;
  class RemoteAction;

  std::string ask_for(const Origin& origin, Topic topic, Channel::Fill fill);
  std::string start(const Origin& origin);
  void write(Writer& out, const Value& value) const;
  Value value(Reader& in);

  Session* session_;
  Channel* channel_;
  std::vector<bool> is_remote_;     // By the number of a native.
  std::shared_ptr<Leases> leases_;  // Agents may outlive this.
  std::atomic<bool> has_borrowed_objects_ = false;
  std::recursive_mutex mutex_;      // Held for a whole question, callbacks included.
  const Origin* origin_ = nullptr;  // Of the innermost.
};

}  // namespace conatus::engine::cluster
