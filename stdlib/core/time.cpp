// Waiting, and telling the time on whichever clock the run uses.
#include "runtime/agent/events.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/waiting.h"
#include "runtime/platform/machine.h"
#include "runtime/syntax/parser.h"
#include "runtime/system/system.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
#include "stdlib/core/duration.h"

namespace conatus::engine::core {
namespace {

// As in Jason, a negative one is none.
Time timeout_of(const Call& call, std::size_t index) {
  return call.number(index) < 0 ? never : from_milliseconds(call.number(index));
}

bool wait(Call& call) {
  call.require_body();
  Agent& agent = agent_of(call);
  auto waiting = std::make_unique<Wait>();
  Time timeout = call.size() > 1 && !call[0].is_number() ? timeout_of(call, 1) : never;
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
    const Evaluation evaluation(agent.worker());
    if (agent.solve(call[0], &call.unifier(), [] { return false; }))
      return call.size() < 3 || call.unify(2, 0.0);
    waiting->kind = Wait::Kind::condition;
    waiting->awaited = call[0];
  }
  waiting::wait(agent, std::move(waiting), timeout);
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
  events::schedule(agent_of(call), delay_of(call), operator_of<TriggerKind>(trigger), trigger[0]);
  return true;
}

constexpr Time millisecond = absl::Milliseconds(1);

// Since 1970. `grain` is the smallest change that the caller could tell.
Time read_calendar(const Call& call, Time grain) {
  return agent_of(call).note_clock_reading(grain) + system_of(call).clock().calendar_time();
}

// A simulated run must not depend on the machine's time zone.
absl::CivilSecond civil_time(const Call& call, Time now) {
  return absl::ToCivilSecond(absl::UnixEpoch() + now, system_of(call).clock().is_real()
                                                          ? platform::local_time_zone()
                                                          : absl::UTCTimeZone());
}

bool date(Call& call) {
  // A run on the real clock does not start at midnight.
  const Time grain = system_of(call).clock().is_real() ? absl::Seconds(1) : absl::Hours(24);
  const absl::CivilSecond now = civil_time(call, read_calendar(call, grain));
  return call.unify(0, static_cast<double>(now.year())) && call.unify(1, now.month()) &&
         call.unify(2, now.day());
}

bool time_of_day(Call& call) {
  const Time exact = read_calendar(call, call.size() < 4 ? absl::Seconds(1) : millisecond);
  const absl::CivilSecond now = civil_time(call, exact);
  return call.unify(0, now.hour()) && call.unify(1, now.minute()) && call.unify(2, now.second()) &&
         (call.size() < 4 || call.unify(3, to_milliseconds(exact % absl::Seconds(1))));
}

bool nano_time(Call& call) {
  agent_of(call).note_clock_reading(millisecond);
  return call.unify(0, count_in(absl::Nanoseconds(1), system_of(call).now()));
}

Term system_time(Call& call) { return Term(to_milliseconds(read_calendar(call, millisecond))); }

}  // namespace

void install_time(Library& library) {
  using enum Touches;
  library.action(".wait(+What[, +Timeout[, -Elapsed]])", reads, wait, R"(
      Makes this intention wait. What is a number of milliseconds, an event in braces, or a
      condition.
      - It fails if Timeout milliseconds pass first. A negative Timeout means no limit.
      - If you give Elapsed, it does not fail then. Elapsed is how many milliseconds it waited.
      > .wait(500); .wait({+answer}, 2000, Waited); .print("gave up after ", Waited)
      gave up after 2000)");
  library.action(".at(+When, +Event)", local, at, R"(
      Raises Event later. When is a string such as "now +3 s" or "now +1 hour 30 minutes".
      - The units are `ms`, `s`, `min` or `m`, `h`, `d` and `w`, or their full names. A number with
        no unit is milliseconds.
      - The event has only the annotations that you write, so it has no source.
      > !cook.
      > +!cook <- .at("now +3 min", {+!serve}).
      > +!serve <- .print("ready after ", conatus.seconds, " s").
      ready after 180 s)");
  library.action(".date(?Year, ?Month, ?Day)", nothing, date, R"(
      Gives today's date, on the run's clock.
      > .date(Year, Month, Day); .print(Year, "-", Month, "-", Day)
      2000-1-1)");
  library.action(".time(?Hour, ?Minute, ?Second[, ?Millisecond])", nothing, time_of_day, R"(
      Gives the time of day, on the run's clock.
      > .wait(90000); .time(Hour, Minute, Second); .print(Hour, ":", Minute, ":", Second)
      0:1:30)");
  library.action(".nano_time(?Nanoseconds)", nothing, nano_time, R"(
      Gives the nanoseconds since the run began.
      > .nano_time(Start); .wait(2); .nano_time(End); .print(End - Start)
      2000000)");
  library.function("system.time", system_time, R"(
      The milliseconds since 1970, on the run's clock.
      > Start = system.time; .wait(250); .print(system.time - Start)
      250)");
}

}  // namespace conatus::engine::core
