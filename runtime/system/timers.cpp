#include "runtime/system/timers.h"

namespace conatus::engine {

void Timers::set_alarm(Member& agent, Time due) {
  if (agent.alarm != never) timers_.erase({agent.alarm, Timer::Kind::wake, agent.number});
  if (due != never) timers_.insert(timers_.end(), {due, Timer::Kind::wake, agent.number, &agent});
  agent.alarm = due;
}

std::uint64_t Timers::add_callback(Time due) {
  timers_.insert({due, Timer::Kind::callback, ++last_callback_});
  return last_callback_;
}

void Timers::add_kill(Member& agent, Time due) {
  kills_.emplace(agent.number,
                 *timers_.insert({due, Timer::Kind::kill, agent.number, &agent}).first);
}

void Timers::cancel_all_of(Member& agent) {
  set_alarm(agent, never);
  while (const auto entry = kills_.extract(agent.number)) timers_.erase(entry.mapped());
}

std::optional<Timer> Timers::take_due(Time now, std::uint64_t last_callback) {
  const Timer timer = first();
  if (timer.due > now || (timer.kind == Timer::Kind::callback && timer.number > last_callback))
    return std::nullopt;
  timers_.erase(timers_.begin());
  if (timer.kind == Timer::Kind::wake) timer.agent->alarm = never;
  return timer;
}

}  // namespace conatus::engine
