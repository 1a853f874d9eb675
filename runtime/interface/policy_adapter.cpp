#include "runtime/interface/policy_adapter.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "runtime/agent/goals.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/knowledge.h"
#include "runtime/interface/binding_call.h"
#include "runtime/interface/native_host.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

template <typename Item>
std::vector<Item*> addresses_in(const Chain<Item>& queue) {
  std::vector<Item*> items;
  items.reserve(queue.size());
  for (Item& item : queue) items.push_back(&item);
  return items;
}

// Null if the policy has had it taken out of the queue meanwhile.
template <typename Item>
Item* find_offered(const Chain<Item>& queue, const std::vector<Item*>& offered, std::size_t index) {
  if (index >= offered.size()) throw Error("it chose something that was not offered");
  for (Item& item : queue) {
    if (&item == offered[index]) return &item;
  }
  return nullptr;
}

class PolicyAdapter final : public Policy {
 public:
  PolicyAdapter(NativeHost& host, Agent& agent, std::unique_ptr<binding::AgentPolicy> policy)
      : Policy(policy->hooks()), host_(&host), agent_(&agent), policy_(std::move(policy)) {}

  void start() {
    guard([&] { policy_->start(); });
  }

  void begin_cycle() override {
    end_cycle();
    is_in_cycle_ = hooks.cycle;
    if (hooks.cycle) guard([&] { policy_->begin_cycle(); });
    if (hooks.select_message) guard([&] { select_message(); });
  }

  void end_cycle() override {
    for (const GoalState& each : std::exchange(goal_states_, {}))
      guard([&] { policy_->goal_changed(each.goal, known(each.state).text(), each.reason); });
    if (std::exchange(is_in_cycle_, false)) guard([&] { policy_->end_cycle(); });
  }

  bool select_event() override {
    EventQueue& queue = agent_->events();
    return guard([&] {
      const std::vector<Event*> offered = addresses_in(queue.queued());
      std::vector<binding::Event> events;
      events.reserve(offered.size());
      for (const Event* each : offered) events.push_back(describe_event(*host_, *each));
      const binding::Selection selection = policy_->select_event(events);
      for (const std::size_t index : selection.dropped) {
        if (Event* event = find_offered(queue.queued(), offered, index))
          goals::drop(*agent_, *event);
      }
      Event* chosen =
          selection.chosen ? find_offered(queue.queued(), offered, *selection.chosen) : nullptr;
      if (chosen != nullptr) queue.move_to_front(*chosen);
      return chosen != nullptr;
    });
  }

  bool select_intention() override {
    Intentions& intentions = agent_->intentions();
    return guard([&] {
      const std::vector<Intention*> offered = addresses_in(intentions.runnable());
      std::vector<std::uint64_t> ids(offered.size());
      std::ranges::transform(offered, ids.begin(), &Intention::id);
      const binding::Selection selection = policy_->select_intention(ids);
      for (const std::size_t index : selection.dropped) {
        if (Intention* dropped = find_offered(intentions.runnable(), offered, index))
          goals::drop(*agent_, *dropped);
      }
      Intention* chosen = selection.chosen
                              ? find_offered(intentions.runnable(), offered, *selection.chosen)
                              : nullptr;
      if (chosen != nullptr) intentions.move_to_front(*chosen);
      return chosen != nullptr;
    });
  }

  std::optional<std::size_t> select_option(std::span<const FrameReference> options,
                                           const Intention* intention) override {
    return guard([&] {
      std::vector<binding::PlanInstance> described;
      for (const FrameReference& each : options)
        described.push_back(describe_frame(*host_, *each, intention));
      const std::optional<std::size_t> chosen = policy_->select_option(described).chosen;
      if (chosen >= options.size()) throw Error("it chose a plan that was not offered");
      return chosen;
    });
  }

  void act(const Value& action, const Completion& done) override {
    policy_->act(action, agent_->intentions().current()->id, done);
  }

  void send(const Term& receiver, const Message& message) override {
    try {
      policy_->send(describe(receiver, message));
    } catch (const Error& error) {
      const bool is_known = receiver.is_empty() || agent_->host().find_member(receiver) != nullptr;
      throw ActionError(is_known ? KnownName("internal_action") : KnownName("receiver_not_found"),
                        error.what());
    }
  }

  bool add_belief(Fact& fact, bool at_front) override {
    return guard([&] {
      Translator translator = host_->translator();
      const std::optional<std::vector<Value>> annotations =
          policy_->add_belief(translator.value(fact.whole()), at_front, running_intention(*agent_));
      if (annotations)
        fact.annotations = Annotations::with_source(translator.term(Value::list(*annotations)));
      return annotations.has_value();
    });
  }

  bool remove_belief(const Fact& fact) override {
    return guard([&] {
      return policy_->remove_belief(host_->translator().value(fact.whole()),
                                    running_intention(*agent_));
    });
  }

  void note_goal_state(TriggerKind kind, const Term& goal, KnownName state,
                       const Term& reason) override {
    guard([&] {
      Translator translator = host_->translator();
      goal_states_.push_back({{std::string(spelling(kind)), translator.value(goal)},
                              state,
                              reason.is_empty() ? "" : translator.value(reason)});
    });
  }

 private:
  struct GoalState {
    binding::Event goal;
    KnownName state;
    Value reason;
  };

  template <typename Work>
  std::invoke_result_t<Work> guard(const Work& work) {
    try {
      return work();
    } catch (const std::exception& error) {
      host_->binding_host().abort(
          fmt::format("agent {} cannot go on: {}", agent_->name().text(), error.what()));
      return std::invoke_result_t<Work>();
    }
  }

  binding::Message describe(const Term& receiver, const Message& message) {
    return {std::string(message.sender.text()),
            receiver.is_empty() ? "" : to_text(receiver),
            to_text(message.performative),
            host_->translator().value(message.content),
            message.id,
            message.in_reply_to};
  }

  void select_message() {
    std::vector<binding::Message> arrived;
    while (!agent_->mailbox().empty())
      arrived.push_back(describe(agent_->name(), *agent_->mailbox().take()));
    if (const std::optional<binding::Message> chosen = policy_->select_message(arrived))
      agent_->mailbox().put_first(make_message(*host_, *chosen));
  }

  NativeHost* host_;
  Agent* agent_;
  std::unique_ptr<binding::AgentPolicy> policy_;
  std::vector<GoalState> goal_states_;
  bool is_in_cycle_ = false;
};

}  // namespace

void adopt_policy(NativeHost& host, Agent& agent, std::unique_ptr<binding::AgentPolicy> policy) {
  auto adapter = std::make_unique<PolicyAdapter>(host, agent, std::move(policy));
  PolicyAdapter& adopted = *adapter;
  agent.plans().add_features(
      {.always_serial = true, .selects_options = adopted.hooks.select_option});
  // They come back through the policy, once the agent starts.
  if (adopted.hooks.beliefs) knowledge::forget_program_beliefs(agent);
  agent.more().policy = std::move(adapter);
  // Otherwise the policy's first visit would start it.
  agent.turns().has_started = true;
  const absl::Cleanup restore = [&] { agent.turns().has_started = false; };
  adopted.start();
}

binding::Event describe_event(NativeHost& host, const Event& event) {
  return {std::string(spelling(event.kind)), host.translator().value(event.whole()),
          event.intention != nullptr ? event.intention->id : 0};
}

binding::PlanInstance describe_frame(NativeHost& host, const Frame& frame,
                                     const Intention* intention) {
  return {{std::string(spelling(frame.plan().kind)), host.translator().value(goal_of(frame)),
           intention != nullptr ? intention->id : 0},
          host.translator().value(plan_term(frame.plan())),
          host.translator().value(bindings_term(frame))};
}

std::unique_ptr<Message> make_message(NativeHost& host, const binding::Message& message) {
  return std::unique_ptr<Message>(
      new Message{.sender = Term::atom(message.sender),
                  .performative = Term::atom(message.performative),
                  .content = detached(host.translator().term(message.content)),
                  .id = message.id,
                  .in_reply_to = message.in_reply_to});
}

}  // namespace conatus::engine
