// Delivers messages late, in an order drawn from a seed.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "embed/session.h"

namespace conatus::engine::testing {

// Those from one agent to another stay in order, and no simulated time passes while any is held.
class MessageShuffler final : public Transport {
 public:
  MessageShuffler(Session& session, std::uint64_t seed);
  MessageShuffler(const MessageShuffler&) = delete;
  MessageShuffler& operator=(const MessageShuffler&) = delete;

  void commit_mail(Member& agent) override;
  // It has died, and its mail goes with it.
  void forget(const Agent& receiver);

 private:
  void hold(std::unique_ptr<Message> message);
  void come_back();
  void deliver_due();

  Session* session_;
  Random random_;
  double rounds_ = 0;
  // By the round in which each is due. The fraction orders those of one round.
  std::multimap<double, std::unique_ptr<Message>> held_;
  std::map<std::pair<std::string, std::uint64_t>, double> last_due_;  // By sender and receiver.
  bool is_coming_back_ = false;
};

}  // namespace conatus::engine::testing
