#include "runtime/system/endings.h"

#include <fmt/format.h>

#include <set>

#include "runtime/agent/explain.h"

namespace conatus::engine {
namespace {

// Its atomic intention shuts out all else, and is suspended, or asks while it is being asked.
bool is_stuck(const Agent& agent) {
  const Intention* atomic = agent.intentions().atomic();
  if (atomic == nullptr || agent.status < Agent::Status::asleep) return false;
  if (atomic->is_suspended) return true;
  const auto asks = [](const Event* event) {
    return event->message && is_question(event->message->id);
  };
  return atomic->wait && atomic->wait->kind == Wait::Kind::answer && !atomic->wait->timer &&
         std::ranges::any_of(agent.events().pending(), asks);
}

// Its plan is labelled [idle], so it is meant to wait for work that may never come.
bool is_meant_to_wait(const Intention& intention) {
  if (!intention.wait || intention.is_suspended) return false;
  return std::ranges::any_of(
      Items(annotations_of(intention.top->plan().label())),
      [](const Term& each) { return each.is_atom() && each.text() == "idle"; });
}

// Gives whether another branch of one of its forks has been seen, and notes those forks.
bool repeats_fork(const Intention& intention, std::set<const Frame*>& forks) {
  for (const Frame* frame = intention.top.get();
       frame != nullptr && frame->role != Frame::Role::reaction; frame = frame->caller) {
    if (frame->role == Frame::Role::branch && !forks.insert(frame->caller).second) return true;
  }
  return false;
}

}  // namespace

void find_blocked(const Population& population, Blocked& blocked) {
  const auto add = [&](const Agent& agent, const Intention& intention) {
    if (++blocked.count <= blocked.most_shown)
      blocked.first.emplace_back(agent.number, explain_blocked(agent, intention));
  };
  for (const Agent& agent : population.agents()) {
    if (!blocked.only_stuck) {
      std::set<const Frame*> forks;
      for (const Intention* intention : agent.intentions().all()) {
        if (!is_meant_to_wait(*intention) && !repeats_fork(*intention, forks))
          add(agent, *intention);
      }
    } else if (is_stuck(agent)) {
      add(agent, *agent.intentions().atomic());
    }
  }
}

void report_blocked(Blocked blocked, Observer& observer) {
  std::ranges::stable_sort(blocked.first, {}, [](const auto& each) { return each.first; });
  blocked.first.resize(std::min(blocked.count, blocked.most_shown));
  for (const auto& [agent, diagnostic] : blocked.first) observer.reported(diagnostic);
  if (blocked.count == blocked.first.size()) return;
  observer.reported({.severity = syntax::Severity::note,
                     .message = fmt::format("{} more intentions are still blocked",
                                            blocked.count - blocked.first.size())});
}

syntax::Diagnostic explain_lack_of_memory(const Population& population, const Limits& limits) {
  syntax::Diagnostic diagnostic =
      syntax::error({},
                    fmt::format("the agents hold too much memory, over {}, and no one intention "
                                "holds much of it, so the run ends",
                                describe(limits, &Limits::memory)),
                    "if the program is meant to do this, raise the limit with --limit");
  std::pair<std::size_t, const Agent*> most = {0, nullptr};
  for (const Agent& agent : population.agents()) {
    std::size_t count = 0;
    for (const Sequence* beliefs : agent.beliefs().sequences()) count += beliefs->size();
    if (count > most.first) most = {count, &agent};
  }
  if (most.second != nullptr) {
    diagnostic.notes.push_back(fmt::format("of {} agents, {} has the most beliefs: {}",
                                           population.size(), most.second->name().text(),
                                           most.first));
  }
  return diagnostic;
}

syntax::Diagnostic explain_endless_instant(const Member& busiest, Time now, const Limits& limits) {
  return syntax::error(
      {},
      fmt::format("agent {} keeps working at {} s, over {}, so time cannot move on",
                  busiest.name().text(), to_seconds(now), describe(limits, &Limits::instant)),
      "work takes no simulated time: put a .wait in the loop, or make each reasoning cycle take "
      "time with --think-time 1ms; if the work does end, raise the limit with --limit");
}

syntax::Diagnostic explain_end_of_clock(Member* waiter) {
  syntax::Diagnostic diagnostic = syntax::error(
      {},
      fmt::format("the run would pass the end of the clock, after {} years", years_on_the_clock),
      "times are in milliseconds; to wait for ever, use .wait(false)");
  if (const Agent* agent = as_local(waiter)) {
    const std::vector<Intention*> intentions = agent->intentions().all();
    const auto found = std::ranges::find_if(
        intentions, [](const Intention* each) { return each->wait && each->wait->timer; });
    if (found != intentions.end()) locate(diagnostic, *agent, **found);
  }
  return diagnostic;
}

}  // namespace conatus::engine
