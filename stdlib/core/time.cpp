// Waiting, and telling the time on whichever clock the run uses.
#include <ctime>

#include "runtime/agent/introspection.h"
#include "runtime/syntax/parser.h"
#include "runtime/system/duration.h"
#include "runtime/system/system.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

bool wait(Call& call) {
  call.require_body();
  Agent& agent = agent_of(call);
  auto waiting = std::make_unique<Wait>();
  Time timeout = call.size() > 1 ? from_milliseconds(call.number(1)) : never;
  if (call.size() > 2) waiting->elapsed = call[2];
  if (call[0].is_number()) {
    timeout = from_milliseconds(call.number(0));
  } else if (call[0].is_string() || call[0].has_form(Form::trigger) ||
             call[0].has_form(Form::body)) {
    waiting->kind = Wait::Kind::event;
    waiting->awaited = to_trigger(agent, call[0]);
  } else {
    call.require(is_literal(call[0]) || call[0].has_form(Form::formula), 0,
                 "a time, an event or a condition");
    const Onlooker onlooker(agent.workspace());
    if (agent.prove(call[0], call.unifier())) return call.size() < 3 || call.unify(2, 0.0);
    waiting->kind = Wait::Kind::condition;
    waiting->awaited = call[0];
  }
  agent.wait(std::move(waiting), timeout);
  return true;
}

// "now +3 seconds"
Time delay_of(const Call& call) {
  static constexpr std::string_view expected =
      R"(a time such as "now +3 s" (the units are ms, s, min, h, d and w))";
  const std::string_view text = scanned(call.string(0));
  const std::size_t plus = text.find('+');
  std::string start(text.substr(0, plus));
  std::erase(start, ' ');
  call.require(start == "now", 0, expected);
  if (plus == std::string_view::npos) return {};
  const std::optional<double> milliseconds = read_duration(text.substr(plus + 1), 1);
  if (!milliseconds) call.reject(0, expected);
  return from_milliseconds(*milliseconds);
}

bool at(Call& call) {
  meter::check_memory(0);
  const Term trigger = to_trigger(agent_of(call), call[1]);
  agent_of(call).schedule(delay_of(call), operator_of<TriggerKind>(trigger), trigger[0]);
  return true;
}

// A simulated run must not depend on the machine's time zone.
std::tm calendar(const Call& call, Time now) {
  const std::time_t seconds = std::chrono::duration_cast<std::chrono::seconds>(now).count();
  std::tm parts{};
  system_of(call).clock().is_simulated() ? gmtime_r(&seconds, &parts)
                                         : localtime_r(&seconds, &parts);
  return parts;
}

bool date(Call& call) {
  const std::tm now = calendar(call, system_of(call).clock().calendar_time());
  return call.unify(0, now.tm_year + 1900) && call.unify(1, now.tm_mon + 1) &&
         call.unify(2, now.tm_mday);
}

bool time_of_day(Call& call) {
  const Time exact = system_of(call).clock().calendar_time();
  const std::tm now = calendar(call, exact);
  return call.unify(0, now.tm_hour) && call.unify(1, now.tm_min) && call.unify(2, now.tm_sec) &&
         (call.size() < 4 || call.unify(3, to_milliseconds(exact % std::chrono::seconds(1))));
}

bool nano_time(Call& call) {
  return call.unify(0, static_cast<double>(system_of(call).now().count()));
}

Term system_time(Call& call) {
  return Term(to_milliseconds(system_of(call).clock().calendar_time()));
}

}  // namespace

void install_time(Library& library) {
  using enum Touches;
  library.action(".wait(+What[, +Timeout[, -Elapsed]])", local, wait, R"(
      Waits some milliseconds, for an event or until a condition holds. With Elapsed, a timeout is
      no failure.
      > .wait(500); .wait({+answer}, 2000, Waited); .print("gave up after ", Waited)
      gave up after 2000)");
  library.action(".at(+When, +Event)", local, at, R"(
      Raises Event later, at a time such as "now +3 s" or "now +1 hour 30 minutes". The units are
      ms, s, min (or m), h, d and w, or their names; a number alone is milliseconds. The event has
      only the annotations that you write, so it has no source.
      > !cook.
      > +!cook <- .at("now +3 min", {+!serve}).
      > +!serve <- .print("ready after ", conatus.seconds, " s").
      ready after 180 s)");
  library.action(".date(?Year, ?Month, ?Day)", nothing, date, R"(
      Today's date.
      > .date(Year, Month, Day); .print(Year, "-", Month, "-", Day)
      2000-1-1)");
  library.action(".time(?Hour, ?Minute, ?Second[, ?Millisecond])", nothing, time_of_day, R"(
      The time of day.
      > .wait(90000); .time(Hour, Minute, Second); .print(Hour, ":", Minute, ":", Second)
      0:1:30)");
  library.action(".nano_time(?Nanoseconds)", nothing, nano_time, R"(
      The time since the run began.
      > .nano_time(Start); .wait(2); .nano_time(End); .print(End - Start)
      2000000)");
  library.function("system.time", system_time, R"(
      Milliseconds since 1970.
      > Start = system.time; .wait(250); .print(system.time - Start)
      250)");
}

}  // namespace conatus::engine::core
