// The messages that an agent has yet to read, and those that it has sent in this round.
#pragma once

#include <cstdint>

#include "runtime/agent/host.h"
#include "runtime/agent/queue.h"

namespace conatus::engine {

class Mailbox {
 public:
  [[nodiscard]] bool empty() const { return inbox_.empty(); }
  [[nodiscard]] std::size_t size() const { return inbox_.size(); }
  void receive(std::unique_ptr<Message> message) { inbox_.push(std::move(message)); }
  void put_first(std::unique_ptr<Message> message) { inbox_.push_front(std::move(message)); }
  [[nodiscard]] std::unique_ptr<Message> take() { return inbox_.pop(); }

  [[nodiscard]] Queue<Message>& outbox() { return outbox_; }
  // For a message to send. A question's is odd.
  [[nodiscard]] std::uint64_t new_id(bool is_question = false) {
    return (last_id_ += 2) + (is_question ? 1 : 0);
  }
  [[nodiscard]] std::uint64_t last_id() const { return last_id_; }

 private:
  template <typename>
  friend struct Layout;

  Queue<Message> inbox_;
  Queue<Message> outbox_;
  std::uint64_t last_id_ = 0;
};

}  // namespace conatus::engine
