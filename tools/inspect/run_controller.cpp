#include "tools/inspect/run_controller.h"

#include <absl/cleanup/cleanup.h>

#include <cmath>

namespace conatus::engine::inspect {
namespace {

using namespace std::chrono_literals;

constexpr auto report_interval = 50ms;
constexpr Time longest_nap = absl::Milliseconds(10);

}  // namespace

void RunController::run_and_serve(absl::FunctionRef<void()> at_each_end) {
  const absl::Cleanup finish = [this] { stop_filtering(); };
  restart_pace();
  while (!clock().is_interrupted()) {
    const Ending ending = run();
    if (ending == Ending::interrupted) return;
    is_over_ = ending != Ending::finished;
    state_ = State::ended;
    cancel_step();
    if (!is_end_repeated()) at_each_end();
    hold([&] { return state_ != State::ended; });
  }
}

void RunController::play() {
  if (state_ == State::ended) return;
  go_on();
  state_ = State::running;
  is_playing_ = true;
  step_began_in_.reset();
  cancel_step();
}

void RunController::pause() {
  if (state_ == State::running) state_ = State::paused;
  is_playing_ = false;
  cancel_step();
}

void RunController::end_step() {
  if (!is_playing_) pause();
}

void RunController::step_instant() {
  play();
  is_playing_ = false;
  step_began_in_ = round();
  may_skip_wait_ = !stop_;
}

void RunController::step_formula(std::string agent, std::uint64_t intention) {
  if (state_ == State::ended) throw Error("the run has ended; post a goal to go on");
  play();
  is_playing_ = false;
  step(std::move(agent), intention);
}

void RunController::set_speed(double speed) {
  if (!clock().is_simulated())
    throw Error("only the virtual clock has a speed; run with --clock virtual");
  if (speed < 0 || speed > 1e9) throw Error("the speed must be from 0 to a billion");
  speed_ = speed;
  restart_pace();
}

void RunController::check_can_go_on() const {
  if (is_over_) throw Error("the run was stopped, and cannot go on");
}

void RunController::wake() {
  is_woken_ = true;
  if (state_ != State::ended || is_over_) return;
  state_ = is_playing_ ? State::running : State::paused;
  step_began_in_.reset();
}

void RunController::hold_between_rounds() {
  // Some programs never let time pass.
  const std::uint64_t most_in_a_step = clock().is_simulated() ? 100 : 1;
  if (queue_->has_tasks() || Wall::now() - reported_at_ > report_interval) serve(Time());
  if (step_began_in_ && round() - *step_began_in_ >= most_in_a_step) pause();
  hold([&] { return is_reload_due(); });
  is_woken_ = false;
}

void RunController::wait_until(Time time) {
  // A step that began with work to do in this instant ends with it.
  if (step_began_in_ && (!may_skip_wait_ || round() != *step_began_in_ || time == never)) pause();
  const auto is_needed = [&] { return is_woken_ || is_reload_due() || is_asked_to_go_back(); };
  while (clock().now() < time) {
    hold(is_needed);
    if (is_needed() || clock().is_interrupted()) return;
    move_toward(time);
    if (clock().has_news()) return;
  }
}

void RunController::move_toward(Time time) {
  Clock& clock = this->clock();
  if (step_began_in_) {
    may_skip_wait_ = false;
    if (time == never) return pause();
    return clock.is_simulated() ? clock.advance_to(time) : clock.leave_out(clock.now() - time);
  }
  if (!clock.is_simulated()) {
    clock.advance_to(std::min(time, clock.now() + longest_nap));
    return serve(Time());
  }
  if (time == never) {
    // News cannot end this wait, and a peer in lock step answers at once.
    restart_pace();
    return serve(absl::Microseconds(500));
  }
  if (speed_ == 0) return clock.advance_to(time);
  // A run that has fallen far behind does not rush to catch up.
  paced_at_ = std::max(paced_at_, Wall::now() - 250ms);
  constexpr Time nanosecond = absl::Nanoseconds(1);
  const Time stretch =
      std::min(absl::Ceil((time - clock.now()) / speed_, nanosecond) + nanosecond, longest_nap);
  const Time covered = absl::Ceil(stretch * speed_, nanosecond);
  paced_at_ += absl::ToChronoNanoseconds(stretch);
  serve(absl::FromChrono(paced_at_ - Wall::now()));
  if (state_ == State::running && !is_asked_to_go_back())
    clock.advance_to(std::min(time, clock.now() + covered));
}

void RunController::hold_at(const Stop& stop) {
  stop_ = stop;
  ++stop_count_;
  pause();
  hold([] { return false; });
  stop_.reset();
  // Or the rest of the round would run, past the breakpoint. Only a whole round can be saved.
  if (clock().is_interrupted() && !session().system().options().is_saved) throw Interrupted();
}

Memento RunController::remember() {
  Memento memento = remember_();
  memento.recall = [this, recall = std::move(memento.recall)] {
    state_ = State::paused;
    step_began_in_.reset();
    is_playing_ = is_woken_ = is_over_ = false;
    recall();
  };
  return memento;
}

void RunController::serve(Time patience) {
  if (is_asked_to_go_back()) return;  // What is asked next is about where it goes.
  queue_->serve(absl::ToChronoNanoseconds(std::max(patience, Time())));
  if (Wall::now() - reported_at_ < report_interval) return;
  report_();
  reported_at_ = Wall::now();
}

void RunController::hold(absl::FunctionRef<bool()> can_go) {
  if (state_ == State::running) return;
  step_began_in_.reset();
  const Time since = clock().wall_time();
  held_at_ = clock().now();
  report_();
  while (state_ != State::running && !can_go() && !is_asked_to_go_back() &&
         !clock().is_interrupted()) {
    clock().leave_out(clock().wall_time() - since);
    serve(absl::FromChrono(report_interval));
  }
  clock().leave_out(clock().wall_time() - since);
  held_at_.reset();
  restart_pace();
}

void RunController::restart_pace() { paced_at_ = Wall::now(); }

}  // namespace conatus::engine::inspect
