#include "embed/snapshot/waiting.h"

namespace conatus::engine {

using snapshot::Filing;
using snapshot::IntentionGraph;
using snapshot::Stream;

// Topics are hashes of addresses, so they are worked out again.
template <>
struct Layout<Scopes> {
  static void fields(IntentionGraph& graph, Scopes& scopes, Filing& filing) {
    Stream& state = graph.state();
    const auto number_of = [&](FrameReference& frame) {
      graph.frame(frame);
      state.require(frame && frame->is_scope());
      return frame->extras->scope;
    };
    std::vector<FrameReference> frames = scopes.with_sub_plans();
    state.each(frames, [&](FrameReference& frame) {
      const std::uint64_t number = number_of(frame);
      scopes.with_sub_plans_.try_emplace(number, share(frame.get()));
    });
    frames.clear();
    for (const auto& [number, condition] : scopes.conditions_)
      frames.push_back(share(condition.frame.get()));
    state.each(frames, [&](FrameReference& frame) {
      const std::uint64_t number = number_of(frame);
      state.require(frame->plan().has_goal_condition());
      Scopes::Condition& condition =
          scopes.conditions_.try_emplace(number, share(frame.get())).first->second;
      if (!state.pass(!condition.topics.empty()) || !state.is_restoring()) return;
      filing.emplace_back(
          [&scopes, &condition](const BeliefBase& beliefs) { scopes.watch(condition, beliefs); });
    });
    state(scopes.due_, scopes.last_number_);
  }
};

template <>
struct Layout<WaitTable> {
  static void fields(IntentionGraph& graph, WaitTable& waits, Filing& filing) {
    timers(graph, waits);
    for (Intention* each : graph.all()) {
      if (!each->wait) continue;
      graph.state().require(each->top || each->state == Intention::State::ended);
      if (const auto& timer = each->wait->timer)
        graph.state().require(waiter_at(waits, *timer) == each);
      filed_under(graph.state(), waits, *each, filing);
    }
    graph.chain(waits.woken_);
    for (const Intention& each : waits.woken_)
      graph.state().require(each.wait && !each.wait->timer);
    graph.state()(waits.last_number_);
  }

  static void timers(IntentionGraph& graph, WaitTable& waits) {
    Stream& state = graph.state();
    std::vector<TimerKey> keys;
    for (const auto& [due, together] : waits.timers_) {
      for (const auto& [number, timer] : together) keys.emplace_back(due, number);
    }
    state.each(keys, [&](TimerKey& key) {
      state(key);
      WaitTable::Timer& timer = waits.timers_[key.first][key.second];
      graph.intention(timer.waiter);
      graph.known_frame(timer.deadline);
      if (state.has(timer.event)) graph.event(*timer.event);
      state.require(is_sound(timer, key));
    });
  }

  // It has one owner, which knows it by that key.
  static bool is_sound(const WaitTable::Timer& timer, const TimerKey& key) {
    if (timer.event) return timer.waiter == nullptr && timer.deadline == nullptr;
    if (timer.waiter != nullptr)
      return timer.deadline == nullptr && timer.waiter->wait && timer.waiter->wait->timer == key;
    return timer.deadline != nullptr && timer.deadline->extras &&
           timer.deadline->extras->deadline == key;
  }

  static const Intention* waiter_at(const WaitTable& waits, const TimerKey& key) {
    const auto together = waits.timers_.find(key.first);
    if (together == waits.timers_.end() || !together->second.contains(key.second)) return nullptr;
    return together->second.at(key.second).waiter;
  }

  static void filed_under(Stream& state, WaitTable& waits, Intention& waiter, Filing& filing) {
    const Wait& wait = *waiter.wait;
    const bool asks =
        state.pass(wait.kind == Wait::Kind::answer && waits.asker(wait.number) == &waiter);
    const bool watches = state.pass(!wait.topics.empty());
    const bool watches_all = state.pass(std::ranges::count(wait.topics, every_event) > 0);
    if (!state.is_restoring()) return;
    if (asks) waits.add_asker(waiter);
    if (!watches) return;
    state.require(wait.kind != Wait::Kind::event || wait.awaited.has_form(Form::trigger));
    filing.emplace_back([&waits, &waiter, watches_all](const BeliefBase& beliefs) {
      waits.watch(waiter, beliefs);
      if (watches_all) waits.distrust_topics(waiter);
    });
  }
};

void snapshot::archive_scopes(IntentionGraph& graph, Scopes& scopes, Filing& filing) {
  Layout<Scopes>::fields(graph, scopes, filing);
}

void snapshot::archive_waits(IntentionGraph& graph, WaitTable& waits, Filing& filing) {
  Layout<WaitTable>::fields(graph, waits, filing);
}

}  // namespace conatus::engine
