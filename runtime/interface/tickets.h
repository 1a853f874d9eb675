// The record of an action that is under way, which its intention and its Completion share.
#pragma once

#include <mutex>

#include "runtime/interface/completions.h"

namespace conatus {

struct Completions::Inbox {
  std::mutex mutex;
  engine::Clock* clock = nullptr;  // Null once the run has ended.
  std::vector<std::uint64_t> finished;
  std::vector<std::uint64_t> cancelled;
  std::vector<Callback> posted;

  template <typename Item>
  void add(std::vector<Item>& list, Item& item) {
    if (clock == nullptr) return;
    list.push_back(std::move(item));
    clock->announce();
  }
};

// Those after the first seven are guarded by the inbox's mutex.
struct Completions::Ticket {
  std::shared_ptr<Inbox> inbox;
  std::uint64_t number = 0;
  engine::Agent* agent = nullptr;
  engine::Intention* intention = nullptr;
  bool is_slow = false;
  Finish finish_elsewhere;  // Instead of an agent and an intention.
  Watcher watcher;

  bool is_finished = false;
  bool has_failed = false;
  bool is_unwanted = false;  // Its intention no longer waits.
  std::optional<Value> outcome;
  std::optional<Value> annotations;  // Of a failure, as a list.
  std::vector<Callback> on_cancel;

  void finish(bool fails, std::optional<Value> value, std::optional<Value> details = {}) {
    std::vector<Callback> unused;  // They may hold completions, so they outlast the lock.
    const std::scoped_lock lock(inbox->mutex);
    if (is_finished || is_unwanted) return;
    is_finished = true;
    has_failed = fails;
    outcome = std::move(value);
    annotations = std::move(details);
    unused.swap(on_cancel);
    inbox->add(inbox->finished, number);
  }
};

// What the intention holds. It may be destroyed in a round, on any thread.
class Completions::Link final : public engine::PendingAction {
 public:
  explicit Link(std::shared_ptr<Ticket> ticket) : ticket_(std::move(ticket)) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory.
  ~Link() override {
    Inbox& inbox = *ticket_->inbox;
    const std::scoped_lock lock(inbox.mutex);
    if (!std::exchange(ticket_->is_unwanted, true)) inbox.add(inbox.cancelled, ticket_->number);
  }

  [[nodiscard]] const Ticket& ticket() const { return *ticket_; }

 private:
  std::shared_ptr<Ticket> ticket_;
};

}  // namespace conatus
