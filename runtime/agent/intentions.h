// An agent's intentions: all of them by age, those that can run, and the one that is running.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/agent/goal_index.h"
#include "runtime/agent/intention.h"
#include "runtime/agent/queue.h"

namespace conatus::engine {

class Intentions {
 public:
  Intentions() = default;
  Intentions(const Intentions&) = delete;
  Intentions& operator=(const Intentions&) = delete;
  ~Intentions();

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint64_t last_id() const { return last_id_; }
  // May be null.
  [[nodiscard]] Intention* newest() const { return newest_; }
  // These give the oldest first.
  [[nodiscard]] std::vector<Intention*> all() const;
  // At least those that have a goal that fits.
  [[nodiscard]] std::vector<Intention*> with_goal(const Term& pattern);
  // At least the goals that fit, each intention's from its top.
  [[nodiscard]] std::vector<IntendedGoal> goals_like(const Term& pattern);
  // Those of a family, from that id on.
  [[nodiscard]] std::vector<Intention*> of_family(std::uint64_t family, std::uint64_t least) const;
  // The intention that ends when the frame does, rather than a reaction that runs inside it.
  [[nodiscard]] Intention* owner_of(const Frame& frame) const;

  // It is running, and has no frame yet.
  [[gnu::always_inline]] Intention& add() {
    auto* intention = new Intention{.older = newest_, .id = ++last_id_};
    ++size_;
    if (newest_ != nullptr) newest_->newer = intention;
    newest_ = intention;
    if (indexes_) [[unlikely]]
      mark(*intention);
    return *intention;
  }
  // The same for a branch or a reaction.
  Intention& add_to(std::uint64_t family);
  // For its top frame, which later intentions are about to stand on.
  [[nodiscard]] Sharing begin_sharing(Intention& intention);
  // It is in no queue. It is freed later, so that whoever holds it can see that it ended.
  [[gnu::always_inline]] void end(Intention& intention) {
    (intention.newer != nullptr ? intention.newer->older : newest_) = intention.older;
    if (intention.older != nullptr) intention.older->newer = intention.newer;
    if (atomic_ == &intention) atomic_ = nullptr;
    --size_;
    intention.state = Intention::State::ended;
    intention.next = std::exchange(ended_, &intention);
    if (indexes_) [[unlikely]]
      unindex(intention);
  }

  // The one whose step is running, or whose event's context is being tested. May be null.
  [[nodiscard]] Intention* current() const { return current_; }
  [[gnu::always_inline]] void make_current(Intention& intention) {
    current_ = &intention;
    intention.state = Intention::State::running;
    if (intention.is_indexed) [[unlikely]]
      mark(intention);
  }
  // Also frees those that have ended.
  [[gnu::always_inline]] void release_current() {
    current_ = nullptr;
    while (ended_ != nullptr) delete std::exchange(ended_, ended_->next);
  }

  // While there is one, it or its event is first in the queue, and no other is taken.
  [[nodiscard]] Intention* atomic() const { return atomic_; }
  void end_atomic() { atomic_ = nullptr; }

  [[nodiscard]] const Chain<Intention>& runnable() const { return runnable_; }
  [[gnu::always_inline]] void make_runnable(Intention& intention) {
    if (intention.top->is_atomic ? atomic_ == nullptr : atomic_ == &intention) [[unlikely]]
      atomic_ = intention.top->is_atomic ? &intention : nullptr;
    enqueue(intention);
  }
  // The same, but it stays atomic if it was.
  [[gnu::always_inline]] void enqueue(Intention& intention) {
    if (intention.is_suspended) [[unlikely]] {
      intention.state = Intention::State::parked;
      return;
    }
    intention.state = Intention::State::runnable;
    atomic_ == &intention ? runnable_.insert_after(nullptr, intention)
                          : runnable_.push_back(intention);
  }
  void dequeue(Intention& intention) { runnable_.remove(intention); }
  void move_to_front(Intention& intention) {
    runnable_.remove(intention);
    runnable_.insert_after(nullptr, intention);
  }
  // Makes the next one current. Null if none may run.
  [[nodiscard, gnu::always_inline]] Intention* take_runnable() {
    if (runnable_.empty() || (atomic_ != nullptr && runnable_.front() != atomic_)) return nullptr;
    make_current(runnable_.pop_front());
    return current_;
  }

 private:
  template <typename>
  friend struct Layout;

  struct Indexes : pool::Pooled {
    std::unique_ptr<IntentionIndex> goals;
    pool::Map<std::pair<std::uint64_t, std::uint64_t>, Intention*> families;  // Then by id.
  };
  Indexes& indexes();
  void join(Intention& intention, std::uint64_t family);
  void mark(Intention& intention);
  void unindex(Intention& intention);

  Chain<Intention> runnable_;
  Intention* newest_ = nullptr;
  Intention* current_ = nullptr;
  Intention* ended_ = nullptr;
  Intention* atomic_ = nullptr;
  std::unique_ptr<Indexes> indexes_;
  std::uint64_t last_id_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace conatus::engine
