#include "tools/inspect/reversible_debugger.h"

#include <fmt/format.h>

#include "embed/unfinished_jobs.h"

namespace conatus::engine::inspect {
namespace {

constexpr std::size_t history_budget = 256U << 20U;

}  // namespace

Position ReversibleDebugger::here() const {
  return {system().scheduler().counts().rounds, counts_.points, !is_in_round_, system().now(),
          has_ended_};
}

bool ReversibleDebugger::can_step_back() const {
  return checkpoints_.size() > 0 && counts_.points > checkpoints_.first().position.point;
}

void ReversibleDebugger::check_can_go_back() const {
  if (!obstacle_.empty()) throw Error(obstacle_);
  if (checkpoints_.size() == 0) throw Error("the run has yet to start");
  if (!session().binding_host().bindings().empty())
    throw Error("cannot go back, since the run now keeps state in another language");
}

void ReversibleDebugger::go_to(Time time) {
  check_can_go_back();
  wish_ = {.time = time};
}

void ReversibleDebugger::step_back(const Agent* agent) {
  check_can_go_back();
  std::uint64_t point = counts_.last_formula;
  if (agent != nullptr) {
    const auto found = counts_.last_formulas.find(agent->number);
    point = found != counts_.last_formulas.end() ? found->second : 0;
  }
  if (point > checkpoints_.first().position.point) {
    wish_ = {.point = point};
  } else if (agent != nullptr) {
    throw Error(fmt::format("{} has no earlier formula to go back to", agent->name().text()));
  } else if (can_step_back()) {
    wish_ = {.time = -never};
  } else {
    throw Error("this is as far back as the run goes");
  }
}

void ReversibleDebugger::run_back() {
  check_can_go_back();
  const std::uint64_t earlier = counts_.points - (is_in_round_ ? 1 : 0);
  if (earlier <= checkpoints_.first().position.point)
    throw Error("this is as far back as the run goes");
  wish_ = {.point = earlier, .purpose = Target::Purpose::search};
}

void ReversibleDebugger::cancel_run_back() {
  if (target_ && target_->purpose == Target::Purpose::search)
    target_->purpose = Target::Purpose::moment;
}

// Each replay covers the stretch from one checkpoint, so a recent breakpoint is found soon.
void ReversibleDebugger::search_further(const Target& searched) {
  const std::uint64_t start = checkpoints_.first().position.point;
  if (searched.last_breakpoint != 0) {
    wish_ = {.point = searched.last_breakpoint, .purpose = Target::Purpose::breakpoint};
  } else if (searched.replayed_from > start) {
    wish_ = {.point = searched.replayed_from, .purpose = Target::Purpose::search};
  } else {
    wish_ = {.point = start + 1};
  }
  leave_if_asked();
}

void ReversibleDebugger::note_change(std::function<void()> redo) {
  if (checkpoints_.size() == 0) return;
  const Bookmark now = {here(), filter_->count()};
  if (present_) {
    abandon_future(now);
    catch_up();
  }
  if (is_in_round_) {
    changes_.push_back({now, std::move(redo)});
  } else if (!unsaved_change_) {
    unsaved_change_ = now;
  }
}

void ReversibleDebugger::request_reload(std::function<void()> reload) {
  reload_ = std::move(reload);
  ++reloads_requested_;
  is_looking_back_ = false;
}

void ReversibleDebugger::go_on() {
  is_looking_back_ = false;
  if (!present_) return;
  std::optional<Bookmark> first = checkpoints_.next_change();
  const auto change = std::ranges::find_if(
      changes_, [&](const Change& each) { return each.at.position.point > counts_.points; });
  if (change != changes_.end() && (!first || change->at.position < first->position))
    first = change->at;
  if (first) abandon_future(*first);
}

void ReversibleDebugger::abandon_future(const Bookmark& from) {
  present_ = from;
  has_branched_ = true;
  filter_->take_back_to(from.events);
  checkpoints_.cut_after(from.position);
  std::erase_if(changes_,
                [&](const Change& each) { return each.at.position.point > counts_.points; });
}

void ReversibleDebugger::catch_up() {
  if (!present_ || is_in_past()) return;
  const Time time = time_of_present();
  present_.reset();
  system().set_replaying(false);
  if (!std::exchange(has_branched_, false)) return;
  filter_->next().reported(
      {.severity = syntax::Severity::note,
       .message =
           fmt::format("the run went back, and goes on anew from {:.3f} s", to_seconds(time))});
}

void ReversibleDebugger::report_divergence() {
  filter_->set_mode(RepeatFilter::Mode::pass_all);
  session().observer().reported(syntax::warning(
      {}, "the replay differs from the run, so this is not quite as it was",
      "a file, a peer or a plugin's action has given another answer, or at another time"));
  filter_->set_mode(RepeatFilter::Mode::count);
  abandon_future({here(), filter_->count()});
}

void ReversibleDebugger::stop_filtering() { filter_->set_mode(RepeatFilter::Mode::pass_all); }

void ReversibleDebugger::enter_point() {
  is_in_round_ = true;
  ++counts_.points;
  ++counts_.work;
  if (!present_) return filter_->skip_to({});
  const Position& present = present_->position;
  if (here().round == present.round && counts_.points > present.point) report_divergence();
  catch_up();
}

bool ReversibleDebugger::seek_through_point() {
  for (const Change& change : changes_) {
    try {
      if (change.at.position.point == counts_.points) change.redo();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it failed the first time too.
    }
  }
  if (target_ && target_->purpose == Target::Purpose::search && counts_.points >= target_->point)
    search_further(*target_);
  if (target_ && (!present_ || counts_.points >= target_->point)) target_.reset();
  return !target_;
}

void ReversibleDebugger::after_selection(Agent& agent, const Plan* plan) {
  enter_point();
  Debugger::after_selection(agent, plan);
  if (!target_ || !seek_through_point()) return;
  stop(agent, "an event", plan != nullptr ? plan->trigger_span : syntax::Span(),
       agent.intentions().current());
}

void ReversibleDebugger::before_step(Agent& agent, const Intention& intention) {
  // At a stop, the user may end the plan.
  const syntax::Span place = intention.top->step()->span;
  const bool is_formula = intention.top->step()->kind != StepKind::join;
  enter_point();
  if (!target_ || target_->purpose != Target::Purpose::moment)
    Debugger::before_step(agent, intention);
  if (target_ && seek_through_point())
    stop(agent, present_ ? "an earlier formula" : "step", place, &intention);
  if (!is_formula) return;  // A step back passes the end of a branch by.
  counts_.last_formula = counts_.points;
  if (obstacle_.empty()) counts_.last_formulas[agent.number] = counts_.points;
}

void ReversibleDebugger::before_giving_up(Agent& agent, const Intention& intention) {
  const bool is_point = is_failure_in_turn(agent, intention);
  if (is_point) enter_point();
  Debugger::before_giving_up(agent, intention);
  if (is_point && target_ && seek_through_point()) stop(agent, "a failure", {}, &intention);
}

void ReversibleDebugger::stopped(const Stop& stop) {
  if (target_) {
    target_->last_breakpoint = counts_.points;
    if (target_->purpose != Target::Purpose::breakpoint || counts_.points < target_->point ||
        !seek_through_point())
      return;
  }
  hold_at(stop);
  leave_if_asked();
}

void ReversibleDebugger::between_rounds() {
  is_in_round_ = has_ended_ = false;
  ++counts_.work;
  check_replay();
  if (target_ && (!present_ || system().now() > target_->time)) target_.reset();
  take_checkpoint_if_due();
  if (target_) return;
  do {
    if (is_reload_due()) {
      note_change(nullptr);
      counts_.reloads = reloads_requested_;
      reload_();
      take_checkpoint_if_due();
    }
    hold_between_rounds();
    if (unsaved_change_) take_checkpoint();
    leave_if_asked();
  } while (is_reload_due());
}

// Also sets the real clock for the next round.
void ReversibleDebugger::check_replay() {
  const std::uint64_t round = system().scheduler().counts().rounds;
  const bool is_replayed = is_journaled() && is_in_past();
  const bool is_in_time = !is_replayed || journal_.replay(system().clock(), round);
  if (is_journaled() && !(is_replayed && is_in_time)) journal_.record(system().clock(), round);
  if (!present_) return;
  const Position& present = present_->position;
  const bool is_at_present = round >= present.round;
  if (!is_in_time || !checkpoints_.pass(here()) ||
      (is_at_present && counts_.points != present.point))
    report_divergence();
  catch_up();
}

void ReversibleDebugger::advance_to(Time time) {
  if (is_journaled()) {
    journal_.note_sleep();
    // The user may have broken off this sleep when it was overdue, so that it has no reading.
    if (present_ && present_->position.round == here().round)
      time = std::max(time, time_of_present() + absl::Nanoseconds(1));
    if (is_in_past()) time = journal_.end_of_sleep(time);
  }
  if (target_) seek_through_sleep(time, target_->time);
  if (target_) return;
  system().clock().release();
  wait_until(time);
  if (is_reload_due()) note_change(nullptr);
  leave_if_asked();
}

void ReversibleDebugger::seek_through_sleep(Time time, Time limit) {
  Clock& clock = system().clock();
  const Time end = std::max(clock.now(), std::min(limit, time_of_present()));
  if (!clock.is_simulated()) {
    if (time <= end) return;
    clock.leave_out(clock.wall_time() - end);
  } else if (time <= end || session().environment_host().completions().has_slow()) {
    return clock.advance_to(time);
  } else {
    clock.catch_up(end);
  }
  target_.reset();
}

// The wait is by the cost of the last one, so that they take a small share of the time.
void ReversibleDebugger::take_checkpoint_if_due() {
  constexpr std::uint64_t least_work = 2000;
  if (!obstacle_.empty()) {
    if (!may_obstacle_pass_ || Wall::now() < next_checkpoint_at_) return;
    obstacle_.clear();
    check_replay();
  }
  if (checkpoints_.size() == 0 || unsaved_change_ ||
      (counts_.work > checkpoints_.last_passed().work + least_work &&
       Wall::now() >= next_checkpoint_at_))
    take_checkpoint();
}

void ReversibleDebugger::take_checkpoint() {
  constexpr int waits_per_cost = 30;
  const Wall::time_point began = Wall::now();
  const std::optional<Bookmark> change = std::exchange(unsaved_change_, {});
  try {
    checkpoints_.add(
        {here(), counts_.work, session().save(), remember_all(), journal_.place(), change});
    may_obstacle_pass_ = true;
  } catch (const Error& error) {
    // Otherwise a replay from an earlier one gets here too.
    if (checkpoints_.size() == 0 || change) give_up(error.what());
  }
  if (obstacle_.empty()) keep_within_budget();
  next_checkpoint_at_ = Wall::now() + waits_per_cost * (Wall::now() - began);
}

Memento ReversibleDebugger::remember_all() {
  Counts counts = counts_;
  counts.last_formulas.clear();
  for (const Agent& agent : system().population().agents())
    counts.last_formulas[agent.number] = counts_.last_formulas[agent.number];
  counts_ = counts;
  Notes notes = copy_notes();
  Memento rest = remember();
  const std::size_t bytes =
      (counts.last_formulas.capacity() * 2 * sizeof(std::uint64_t)) + notes.bytes + rest.bytes;
  return {[this, counts = std::move(counts), events = filter_->count(), notes = std::move(notes),
           rest = std::move(rest)] {
            counts_ = counts;
            filter_->set_count(events);
            resume_from(notes);
            rest.recall();
          },
          bytes};
}

void ReversibleDebugger::keep_within_budget() {
  while (journal_.bytes() > history_budget / 2 && checkpoints_.drop_first())
    journal_.forget_before(checkpoints_.first().clock);
  checkpoints_.thin_to(history_budget - std::min(journal_.bytes(), history_budget));
  const Checkpoint& first = checkpoints_.first();
  journal_.forget_before(first.clock);
  std::erase_if(changes_,
                [&](const Change& each) { return each.at.position.point <= first.position.point; });
  if (bytes_kept() <= history_budget || present_) return;
  may_obstacle_pass_ = false;
  give_up(fmt::format("the run's history does not fit in {} MiB", history_budget >> 20U));
}

void ReversibleDebugger::give_up(std::string obstacle) {
  obstacle_ = std::move(obstacle);
  checkpoints_ = {};
  journal_ = {};
  changes_.clear();
  counts_.last_formulas.clear();
  wish_.reset();
  system().clock().release();
}

Ending ReversibleDebugger::run() {
  Ending ending = Ending::interrupted;
  do {
    if (wish_) rewind(*wish_);
    ending = system().run();
    report_unfinished_jobs(session(), ending);
  } while (wish_ && !system().clock().is_interrupted());
  if (ending == Ending::interrupted) return ending;
  is_in_round_ = false;
  has_ended_ = true;
  is_end_repeated_ = present_ && !has_branched_;
  if (is_in_past()) report_divergence();
  catch_up();
  target_.reset();
  return ending;
}

void ReversibleDebugger::leave_if_asked() {
  if (!wish_) return;
  begin_rewinding();
  throw Interrupted();
}

void ReversibleDebugger::begin_rewinding() {
  if (std::exchange(is_rewinding_, true)) return;
  catch_up();
  if (!present_) present_ = unsaved_change_.value_or(Bookmark{here(), filter_->heard()});
  unsaved_change_.reset();
  filter_->skip_to(present_->events);
  filter_->flush();
  filter_->set_mode(RepeatFilter::Mode::drop_all);
  system().set_replaying(true);
}

void ReversibleDebugger::rewind(Target target) {
  begin_rewinding();
  wish_.reset();
  target_ = target;
  const Checkpoint& checkpoint = checkpoints_.return_to(
      [&](const Position& each) { return each.point < target.point && each.time <= target.time; });
  target_->replayed_from = checkpoint.position.point;
  const System::Scope scope(system());
  suspend();
  session().restore(checkpoint.snapshot, {}, "an earlier moment");
  checkpoint.memento.recall();
  journal_.return_to(checkpoint.clock);
  filter_->set_mode(RepeatFilter::Mode::count);
  is_rewinding_ = false;
  is_looking_back_ = true;
}

}  // namespace conatus::engine::inspect
