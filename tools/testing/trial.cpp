#include "tools/testing/trial.h"

#include <fmt/format.h>

#include "runtime/agent/explain.h"
#include "runtime/term/print.h"
#include "tools/command/console.h"
#include "tools/command/signals.h"
#include "tools/testing/assertion.h"
#include "tools/testing/due_assertions.h"
#include "tools/testing/fixture.h"
#include "tools/testing/goal_tracker.h"
#include "tools/testing/lookahead.h"
#include "tools/testing/message_shuffler.h"
#include "tools/testing/started_work.h"
#include "tools/testing/step_log.h"
#include "tools/testing/transcript.h"
#include "tools/testing/watchdog.h"

namespace conatus::engine::testing {
namespace {

double in_seconds(Time time) { return to_milliseconds(time) / 1000; }

// With think time, the clock moves although an agent has work.
bool is_thinking(const Agent& agent) {
  const std::vector<Intention*> intentions = agent.intentions().all();
  return agent.count_backlog() > intentions.size() ||
         std::ranges::any_of(intentions, [](const Intention* each) {
           return each->state == Intention::State::runnable ||
                  (each->wait && each->wait->is_over && !each->is_suspended);
         });
}

class Trial final : public Observer, public Monitor {
 public:
  Trial(const TestFile& file, const Conditions& conditions)
      : conditions_(&conditions),
        fixture_(file, *conditions.request, *this,
                 {.clock = ClockKind::simulated,
                  .think_time = conditions.request->system.think_time,
                  .seed = conditions.seed.value_or(0),
                  .limits = conditions.request->system.limits,
                  .encoding = conditions.request->system.encoding,
                  .monitor = this}) {}

  Verdict run(std::size_t index) && {
    if (index >= fixture_.tests().size()) throw Error("the tests changed while they were running");
    const cli::OrderlyEnd orderly_end(&system());
    last_ = index;
    current_ = conditions_->follows_earlier_tests ? 0 : index;
    is_for_jason_ = Fixture::is_written_for_jason(*test().program);
    if (conditions_->seed) shuffler_.emplace(fixture_.session(), *conditions_->seed);
    fixture_.start();
    for (const syntax::Diagnostic& each : fixture_.diagnostics()) {
      if (each.severity == syntax::Severity::error) fail(each);
    }
    if (tester_ == nullptr) fail_here("the project has no agent that could run this test");
    if (phase_ != Phase::over) {
      await_rest();
      const std::jthread guard = watchdog(system(), conditions_->time_limit);
      conclude(system().run());
    }
    fixture_.session().environment_host().close();
    if (conditions_->coverage != nullptr) conditions_->coverage->add(programs_, used_);
    verdict_.output = output_.text();
    return std::move(verdict_);
  }

  void printed(std::string_view agent, std::string_view line) override {
    keep(fmt::format("[{}] {}\n", agent, line));
  }

  void reported(const syntax::Diagnostic& diagnostic) override {
    if (diagnostic.severity == syntax::Severity::error && !is_excused(diagnostic))
      return fail(diagnostic);
    keep(syntax::render(diagnostic));
  }

  void reached(std::uint64_t mark) override { fail(failures_in_turn_[mark - 1]); }

  void joined(Agent& agent) override {
    programs_.insert(&agent.program());
    if (phase_ != Phase::settling || tester_ != nullptr || &agent.program() != test().program)
      return;
    tester_ = &agent;
    tester_name_ = agent.name().text();
  }

  void left(Agent& agent) override {
    if (shuffler_) shuffler_->forget(agent);
    if (&agent == chooser_) assertion_.reset();
    if (&agent != tester_) return;
    if (goal_tracker_ && current_ == last_) judge(*goal_tracker_);
    if (phase_ < Phase::lingering) fail_here("the test's agent was killed before the test ended");
    goal_tracker_.reset();
    tester_ = nullptr;
  }

  void before_selection(Agent& agent, const Event& event) override {
    chooser_ = &agent;
    assertion_.reset();
    steps_.note(event);
    if (event.kind == TriggerKind::goal_added && is_assertion(event.literal))
      assertion_.emplace(agent, event);
    if (assertion_ || (event.literal.is_atom() && event.literal.text() == "force_pass"))
      latest_assertion_ = phase_;
    // Some of Jason's tests fail on purpose, with assertions left over.
    if (is_for_jason_ && event.kind == TriggerKind::goal_failed && event.intention != nullptr)
      due_.excuse(*event.intention);
    if (!is_failure_of_test(agent, event)) return cause_.reset();
    const Failure& failure = *event.intention->failure;
    const Term said = annotate_failure(failure, {}, [](KnownName /*name*/) { return true; }).list();
    cause_ = syntax::error(place_of(failure),
                           to_text(arguments_of(*find_annotation(said, "error_msg"))[0]));
  }

  void after_selection(Agent& agent, const Plan* plan) override {
    const std::optional<AssertionChoice> assertion = std::exchange(assertion_, std::nullopt);
    if (plan == nullptr) return;
    note_use(*plan);
    due_.after_selection(agent, *plan);
    // A long context pauses, and other agents choose meanwhile.
    if (&agent != chooser_) return;
    // A plan for every failure would let a test pass with half of its assertions skipped.
    const bool is_meant = is_for_jason_ && plan->span.file == test().plan->span.file;
    if (cause_ && !plan->has_key && !is_meant) {
      cause_->marks.push_back({plan->trigger_span, "a plan for any failure cannot rescue a test"});
      fail_in_turn(agent, *cause_);
    }
    if (auto flaw = assertion ? assertion->flaw(agent, *plan) : std::nullopt)
      fail_in_turn(agent, std::move(*flaw));
  }

  void before_step(Agent& agent, const Intention& intention) override {
    note_use(intention.top->plan());
    steps_.note(*intention.top->step());
    due_.before_step(agent, *intention.top);
    if (goal_tracker_ && &agent == tester_) goal_tracker_->before_step(intention);
    if (auto failure = failed_assertion(agent, intention)) fail_in_turn(agent, std::move(*failure));
  }

  void between_rounds() override {
    if (platform::is_web && system().clock().wall_time() > conditions_->time_limit)
      system().interrupt();
    if (goal_tracker_) judge(*goal_tracker_);
    constexpr int rounds_between_looks = 50;
    if (!is_winding_down()) return;
    steps_.next_late_round();
    if (++late_rounds_ % rounds_between_looks == 0 && awaits_assertion()) late_rounds_ = 0;
    if (late_rounds_ > most_late_rounds) stop_waiting();
  }

  void advance_to(Time time) override {
    if (phase_ == Phase::settling && time != never && has_settled()) return begin();
    if (phase_ == Phase::over) return;
    if (is_winding_down() && !is_anyone_thinking()) {
      if (awaits_assertion()) {
        late_rounds_ = 0;
      } else if (time == never) {
        return finish();
      } else if (is_for_jason_ || !started_.waits_for_clock(system()) ||
                 ++late_rounds_ > most_late_rounds) {
        return stop_waiting();
      }
    }
    if (time != never && time > conditions_->until) {
      is_cut_off_ = true;
      if (phase_ == Phase::lingering && latest_assertion_ != Phase::lingering &&
          !due_.first_missed(true) && Lookahead(false, &steps_).sees_assertion(system()))
        fail_here("an assertion was still to come when the virtual clock reached --until");
      fail_unfinished(
          fmt::format("the test had not ended after {} s on the virtual clock (--until)",
                      in_seconds(conditions_->until)));
      return finish();
    }
    system().clock().advance_to(time);
  }

 private:
  enum class Phase : std::uint8_t { settling, testing, lingering, over };
  static constexpr int most_late_rounds = 1000;

  System& system() { return fixture_.session().system(); }
  [[nodiscard]] const Fixture::Test& test() const { return fixture_.tests()[current_]; }

  // What the test has set going may still fail, until the agents rest and no assertion is to come.
  [[nodiscard]] bool is_winding_down() const {
    return phase_ == Phase::lingering && !is_in_jasons_pause_;
  }

  // One that has never been made, or that a plan owes which does not repeat.
  [[nodiscard]] bool awaits_assertion() {
    return unmade_.sees_assertion(system()) ||
           (due_.first_missed(true) && lookahead_.sees_assertion(system()));
  }

  void stop_waiting() {
    is_cut_off_ = lookahead_.sees_assertion(system());
    finish();
  }

  // Without a timer, a system that comes to rest would end before advance_to() is called.
  void await_rest() {
    if (phase_ != Phase::settling) return;
    fixture_.session().environment_host().call_after(
        std::max(system().options().think_time, absl::Nanoseconds(1)), [this] { await_rest(); });
  }

  [[nodiscard]] bool is_anyone_thinking() {
    if (system().options().think_time == Time()) return false;
    return std::ranges::any_of(system().population().agents(), is_thinking);
  }

  // Think time is for agents that never rest, so it does not wait for them for ever.
  [[nodiscard]] bool has_settled() {
    constexpr int most_cycles = 10'000;
    return !is_anyone_thinking() || system().now() >= system().options().think_time * most_cycles;
  }

  [[nodiscard]] bool is_failure_of_test(const Agent& agent, const Event& event) const {
    if (event.kind != TriggerKind::goal_failed || event.intention == nullptr ||
        !event.intention->failure)
      return false;
    if (is_assertion(event.literal)) return true;
    if (&agent != tester_ || phase_ != Phase::testing) return false;
    return Key(event.literal) == Key(test().plan->head) ||
           (!is_for_jason_ && goal_tracker_ && goal_tracker_->is_served_by(*event.intention));
  }

  void keep(std::string text) {
    if (verdict_.has_passed()) output_.add(std::move(text));
  }

  void note_use(const Plan& plan) {
    if (conditions_->coverage != nullptr && plan.span.file != nullptr) used_.insert(&plan);
  }

  // Jason's tests do not hear of the failures of other agents, and some provoke them.
  [[nodiscard]] bool is_excused(const syntax::Diagnostic& diagnostic) const {
    return is_for_jason_ && std::ranges::any_of(diagnostic.notes, [&](const std::string& note) {
             return note.starts_with("agent ") &&
                    !(note + ",").starts_with("agent " + tester_name_ + ",");
           });
  }

  void begin() {
    if (phase_ == Phase::settling) started_.exclude_present(system());
    phase_ = Phase::testing;
    system().scheduler().visit(*tester_, [&] { goal_tracker_.emplace(*tester_, *test().plan); });
    if (const Step* step = find_assertion(*tester_, *test().plan)) some_assertion_ = step->span;
  }

  void judge(const GoalTracker& goal_tracker) {
    if (phase_ != Phase::testing) return;
    const GoalTracker::State state = goal_tracker.state();
    if (state == GoalTracker::State::under_way) return;
    if (state == GoalTracker::State::dropped) return fail_here("the test's goal was dropped");
    if (state == GoalTracker::State::cut_short)
      return fail_here("the test's goal was dropped by its <: condition, before its last step");
    if (!goal_tracker.has_run_test())
      return fail_here("the test never ran, since another plan took its goal");
    if (current_ < last_) {
      ++current_;
      return begin();
    }
    phase_ = Phase::lingering;
    // Jason's manager waits this long, and tests leave assertions to other intentions.
    is_in_jasons_pause_ = is_for_jason_;
    if (is_for_jason_)
      fixture_.session().environment_host().call_after(absl::Seconds(2),
                                                       [this] { is_in_jasons_pause_ = false; });
  }

  void conclude(Ending ending) {
    if (ending == Ending::interrupted) {
      // Assertions may still have been to come.
      if (phase_ == Phase::lingering) phase_ = Phase::testing;
      fail_unfinished(cli::is_cut_short()
                          ? "the test was interrupted"
                          : fmt::format("the test had not ended after {} s (--time-limit)",
                                        in_seconds(conditions_->time_limit)));
    } else if (ending == Ending::stopped) {
      fail_unfinished("the system was stopped before the test ended");
    } else {
      fail_unfinished("the test is blocked, and nothing more can happen");
    }
    if (!verdict_.has_passed()) return;
    phase_ = Phase::testing;
    if (system().exit_status() != 0)
      fail_here(fmt::format("the system was stopped with status {}", system().exit_status()));
    // After very many warnings, the system no longer reports them.
    if (!is_for_jason_ && system().statistics().unhandled_failures > 0)
      fail_here("an agent had a failure that no plan handled");
    fail_if_unchecked();
  }

  void fail_if_unchecked() {
    if (std::optional<syntax::Diagnostic> missed = due_.first_missed(is_cut_off_))
      return fail(std::move(*missed));
    if (!is_for_jason_) fail_if_left_waiting();
    if (latest_assertion_ > Phase::settling || some_assertion_.file == nullptr) return;
    fail(syntax::error(some_assertion_, "this assertion was never reached, nor was any other",
                       "if the test is meant to pass without one, end it with !force_pass"));
  }

  void fail_if_left_waiting() {
    for (Agent& agent : system().population().agents()) {
      for (const Intention* intention : started_.intentions_of(agent)) {
        const Step* step = find_unmade_assertion(agent, *intention, steps_);
        if (step == nullptr) continue;
        syntax::Diagnostic diagnostic =
            syntax::error(step->span, "this assertion was never reached",
                          "for a step that must not be reached, write !force_failure(Message)");
        diagnostic.notes.push_back(
            fmt::format("agent {} was still waiting before it", agent.name().text()));
        return fail(std::move(diagnostic));
      }
    }
  }

  void fail_unfinished(std::string message) {
    if (phase_ >= Phase::lingering) return;
    syntax::Diagnostic diagnostic = syntax::error(test().plan->trigger_span, std::move(message));
    if (phase_ == Phase::settling)
      diagnostic.notes.emplace_back("it never began, since the agents' initial goals did not rest");
    if (goal_tracker_ && goal_tracker_->state() == GoalTracker::State::achieved)
      diagnostic.notes.emplace_back("its goal was achieved, but the agents had more to do");
    if (const Intention* intention = goal_tracker_ ? goal_tracker_->intention() : nullptr) {
      const syntax::Diagnostic blocked = explain_blocked(*tester_, *intention);
      const std::string wait = explain_wait(*intention);
      if (blocked.span.file != nullptr) diagnostic.span = blocked.span;
      if (!wait.empty()) diagnostic.notes.push_back("it is " + wait);
      diagnostic.notes.push_back(blocked.notes.front());
      output_.remove(syntax::render(blocked));
    }
    fail(std::move(diagnostic));
  }

  void fail_here(std::string message) {
    fail(syntax::error(test().plan->trigger_span, std::move(message)));
  }

  // After whatever the agent has printed or reported so far.
  void fail_in_turn(Agent& agent, syntax::Diagnostic diagnostic) {
    failures_in_turn_.push_back(std::move(diagnostic));
    agent.add_output({.mark = failures_in_turn_.size()});
  }

  void fail(syntax::Diagnostic diagnostic) {
    if (phase_ == Phase::over) return;
    if (diagnostic.help.empty() && diagnostic.message.starts_with("no relevant plan for +!assert_"))
      diagnostic.help.emplace_back(R"(assertions come from { include("conatus/testing.asl") })");
    verdict_ = {diagnostic.message, syntax::render(diagnostic), ""};
    finish();
  }

  void finish() {
    phase_ = Phase::over;
    system().scheduler().stop(Time(), 0);
  }

  const Conditions* conditions_;
  Phase phase_ = Phase::settling;
  std::size_t current_ = 0;  // Among the fixture's tests.
  std::size_t last_ = 0;
  int late_rounds_ = 0;
  bool is_for_jason_ = false;
  bool is_in_jasons_pause_ = false;
  bool is_cut_off_ = false;                   // By --until, or with assertions that repeat.
  Phase latest_assertion_ = Phase::settling;  // When it was made.
  syntax::Span some_assertion_;               // One that the test could make.
  StepLog steps_;
  StartedWork started_;
  DueAssertions due_{steps_};
  Lookahead lookahead_{true};
  Lookahead unmade_{true, &steps_};
  Agent* tester_ = nullptr;
  std::string tester_name_;
  const Agent* chooser_ = nullptr;           // The last to seek a plan. It may have died.
  std::optional<syntax::Diagnostic> cause_;  // While a plan is sought for the test's failure.
  Verdict verdict_;
  Transcript output_;
  std::set<const Program*> programs_;
  std::set<const Plan*> used_;
  Fixture fixture_;
  // After the fixture, whose terms they hold.
  std::vector<syntax::Diagnostic> failures_in_turn_;
  std::optional<MessageShuffler> shuffler_;
  std::optional<GoalTracker> goal_tracker_;
  std::optional<AssertionChoice> assertion_;
};

}  // namespace

Verdict run_trial(const TestFile& file, std::size_t index, const Conditions& conditions) {
  try {
    return Trial(file, conditions).run(index);
  } catch (...) {
    const std::string message = cli::describe_exception();
    return {message, syntax::render(syntax::error({}, message)), ""};
  }
}

}  // namespace conatus::engine::testing
