// An agent's events, in the order in which it will look for their plans.
#pragma once

#include <memory>
#include <vector>

#include "runtime/agent/goal_index.h"

namespace conatus::engine {

struct Event : pool::Pooled {
  Event* next = nullptr;
  Event* previous = nullptr;
  Intention* intention = nullptr;  // The one that waits for it, if any.
  Term literal;                    // Without annotations.
  Annotations annotations;
  Term answer;  // This and `fresh` are for its frame.
  const syntax::Span* origin = nullptr;
  std::unique_ptr<Message> message;  // Only for a message that is still to be handled.
  std::uint16_t fresh = 0;
  TriggerKind kind = TriggerKind::goal_added;
  bool replaces_caller = false;  // A last call.
  bool is_held = false;          // By .suspend.
  bool is_signal = false;        // Dropped quietly if no plan wants it.
  bool is_indexed = false;       // The index of its queue has seen it.

  [[nodiscard]] bool is_goal() const {
    return kind == TriggerKind::goal_added && !message && !literal.is_empty();
  }
  [[nodiscard]] Term whole() const { return annotations.on(literal); }
};

class EventQueue {
 public:
  [[nodiscard]] bool empty() const { return queued_.empty(); }
  [[nodiscard]] const Chain<Event>& queued() const { return queued_; }
  // Those queued, then those held.
  [[nodiscard]] std::vector<Event*> pending() const;
  // The first of those. May be null.
  [[nodiscard]] Event* first_pending() const;
  // At least those of them that are goals and fit.
  [[nodiscard]] std::vector<Event*> goals_like(const Term& pattern);

  [[gnu::always_inline]] void push(std::unique_ptr<Event> event, bool is_urgent = false) {
    is_urgent ? queued_.push_front(std::move(event)) : queued_.push(std::move(event));
  }
  [[gnu::always_inline]] std::unique_ptr<Event> pop() {
    if (queued_.front()->is_indexed) [[unlikely]]
      aside_->queued_goals.forget(*queued_.front());
    return queued_.pop();
  }
  void move_to_front(Event& event) {
    if (event.is_indexed) aside_->queued_goals.forget(event);
    queued_.remove(event);
    queued_.insert_after(nullptr, event);
  }
  // Keeps it out of the queue, while its goal is suspended.
  void hold(std::unique_ptr<Event> event);
  // Takes one that is queued or held. Its intention is then running.
  std::unique_ptr<Event> withdraw(Event& event);

  // Meta events wait aside until the next cycle, and then go ahead of all others.
  void push_meta(std::unique_ptr<Event> event) { aside().meta.push(std::move(event)); }
  [[nodiscard]] bool has_meta() const { return aside_ && !aside_->meta.empty(); }
  [[nodiscard]] const Chain<Event>* meta() const { return aside_ ? &aside_->meta : nullptr; }
  void admit_meta();

 private:
  template <typename>
  friend struct Layout;

  struct Aside : pool::Pooled {
    Queue<Event> meta;
    Queue<Event> held;
    EventIndex queued_goals;
    EventIndex held_goals;
  };
  Aside& aside();

  Queue<Event> queued_;
  std::unique_ptr<Aside> aside_;
};

}  // namespace conatus::engine
