#include "tools/testing/message_shuffler.h"

#include "runtime/math/elementary.h"

namespace conatus::engine::testing {

MessageShuffler::MessageShuffler(Session& session, std::uint64_t seed)
    : Transport(session.system().scheduler()), session_(&session), random_(scramble(~seed)) {}

void MessageShuffler::commit_mail(Member& agent) {
  for (Queue<Message>& outbox = local(agent).mailbox().outbox(); !outbox.empty();)
    hold(outbox.pop());
}

void MessageShuffler::forget(const Agent& receiver) {
  std::erase_if(held_, [&](const auto& entry) { return entry.second->receiver == &receiver; });
}

void MessageShuffler::hold(std::unique_ptr<Message> message) {
  const Member& receiver = *message->receiver;
  if (receiver.is_dead) return;
  if (message->sender.is(receiver.name())) return deliver(std::move(message));
  // As many wait 1 to 2 rounds as 16 to 32, so that a long chain can overtake a single message.
  const double delay = math::pow(2, random_.fraction() * 6) - 1;
  double& due = last_due_[{std::string(message->sender.text()), receiver.number}];
  due = std::max(due, rounds_ + delay);
  held_.emplace(due, std::move(message));
  come_back();
}

// A call that is due at once runs before the next round, and keeps the clock still.
void MessageShuffler::come_back() {
  if (!std::exchange(is_coming_back_, true))
    session_->environment_host().call_after(Time(), [this] { deliver_due(); });
}

void MessageShuffler::deliver_due() {
  is_coming_back_ = false;
  ++rounds_;
  while (!held_.empty() && held_.begin()->first < rounds_)
    deliver(std::move(held_.extract(held_.begin()).mapped()));
  held_.empty() ? last_due_.clear() : come_back();
}

}  // namespace conatus::engine::testing
