// Breakpoints and single steps. The viewer, the REPL and editors each say what happens at a stop.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/inspect/decision.h"

namespace conatus::engine::inspect {

struct FailureView {
  std::string kind;  // As in error(Kind).
  std::string message;
  syntax::Span place;
  bool is_handled = false;  // Then its failure plan is on top of the intention.
};

struct Stop {
  Agent* agent = nullptr;
  std::string reason;
  syntax::Span place;
  std::uint64_t intention = 0;  // Zero if there is none yet.
  std::vector<int> breakpoints;
  Term event;  // Its literal, at a breakpoint that a selection has reached.
  std::optional<FailureView> failure;
};

// On a line if it has a file, on failures if it says which, and otherwise on an event.
struct Breakpoint {
  enum class Failures : std::uint8_t { none, handled, unhandled };

  int id = 0;
  std::string agents;  // A name, or empty for all.
  std::string file;
  std::uint32_t line = 0;
  std::string event;  // Such as +!serve(ann). With no arguments, it fits any.
  Failures failures = Failures::none;
  std::function<bool(const Stop&)> condition;  // May be empty. A replay calls it too.

  [[nodiscard]] bool is_on_event() const { return file.empty() && failures == Failures::none; }
};

// Give it to SystemOptions::monitor, and attach the session that is made with those.
class Debugger : public Monitor {
 public:
  void attach(Session& session);
  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] AgentAccess& agent_access() const { return *agent_access_; }

  // Gives its id. Throws Error if it could never be reached.
  int add(Breakpoint breakpoint);
  // The same, but its line may be in a plan that no agent has yet.
  int add_ahead(Breakpoint breakpoint);
  void remove(int id);
  [[nodiscard]] std::vector<Breakpoint> breakpoints() const;
  // Stops before the next formula of that agent, or of any if the name is empty. An intention's id
  // narrows it to that intention, and to its plans up to that depth. If the intention ends, the
  // step follows the other branches of its fork, or else the whole agent.
  void step(std::string agent, std::uint64_t intention = 0, std::uint32_t depth = UINT32_MAX) {
    step_ = {std::move(agent), intention, intention, depth};
  }
  void cancel_step() { step_.reset(); }
  [[nodiscard]] bool is_stepping(const Agent& agent) const {
    return step_ && step_->agent == agent.name().text();
  }

  // Gives a number for progress_of(). Both throw Error.
  std::size_t post_goal(Agent& agent, const std::string& goal);
  [[nodiscard]] const Progress& progress_of(std::size_t goal);

  // Decisions take time to explain, so after a while they are all kept only for such agents.
  void focus_on(std::string agent) { focus_.insert(std::move(agent)); }
  void keep_no_decisions() { keeps_decisions_ = false; }
  // The latest, oldest first.
  [[nodiscard]] const std::deque<Decision>& decisions_of(const Agent& agent);
  // The agent is being killed. Gives its last decisions.
  std::deque<Decision> forget(const Agent& agent);
  // Before the session ends, since terms must not outlive its programs.
  void detach();

  void before_selection(Agent& agent, const Event& event) final;
  void after_selection(Agent& agent, const Plan* plan) override;
  void before_step(Agent& agent, const Intention& intention) override;
  void after_plan(Agent& agent, const Frame& frame, const Term& state) final;
  void before_giving_up(Agent& agent, const Intention& intention) override;

 protected:
  // The decisions that are known at some moment. It holds no term, and so outlasts a restore.
  struct Notes {
    struct OfAgent {
      std::deque<Decision> decisions;
      ProgressTracker::Places under_way;
    };

    std::map<std::uint64_t, OfAgent> by_agent;
    int unfocused_left = 0;
    std::size_t bytes = 0;
  };

  // The run goes on when this returns.
  virtual void stopped(const Stop& stop) = 0;
  void stop(Agent& agent, std::string reason, syntax::Span place, const Intention* intention);
  // In before_giving_up(). It is neither a question with no answer, nor a person's own query.
  [[nodiscard]] bool is_failure_in_turn(const Agent& agent, const Intention& intention) const;

  // Between rounds.
  [[nodiscard]] Notes copy_notes();
  // Before and after the session is restored. Breakpoints stay, and posted goals count as dropped.
  void suspend();
  void resume_from(const Notes& notes);

 private:
  struct Trap {
    Breakpoint given;
    TriggerKind kind = TriggerKind::goal_added;
    Term literal;
  };

  struct StepRequest {
    std::string agent;
    std::uint64_t intention = 0;
    std::uint64_t family = 0;  // As in Intention.
    std::uint32_t depth = 0;
  };

  struct Record {
    TriggerKind kind = TriggerKind::goal_added;
    Term literal;                        // Of the event whose plan is being selected.
    std::optional<FailureView> failure;  // That it is for, if a breakpoint wants to know.
    std::deque<Decision> decisions;
    ProgressTracker tracker;
  };

  struct PostedGoal {
    const Agent* agent;  // It lives, unless the progress is final.
    std::shared_ptr<const Progress> progress;
  };

  void read_event(Trap& trap) const;
  [[nodiscard]] bool stops_at(Breakpoint::Failures failures) const;
  // Adds the breakpoints that fit, and whose conditions hold. Gives whether there are any.
  bool find_breakpoints(Stop& stop, absl::FunctionRef<bool(const Trap&)> fits) const;
  void stop_at_selection(Agent& agent, const Record& record, const Term& literal, const Plan* plan);
  void stop_at_failure(Agent& agent, const Intention* intention, FailureView failure);
  [[nodiscard]] bool ends_step(const Agent& agent, const Intention& intention);
  void stop(const Stop& stop);
  void check_line(const Breakpoint& breakpoint) const;
  [[nodiscard]] static Notes::OfAgent copy_of(const Notes::OfAgent& notes);

  Session* session_ = nullptr;
  std::unique_ptr<AgentAccess> agent_access_;
  std::vector<Trap> traps_;
  std::optional<StepRequest> step_;
  std::map<const Agent*, Record> records_;
  std::vector<PostedGoal> posted_;
  std::set<std::string, std::less<>> focus_;
  int unfocused_left_ = 20'000;
  int last_id_ = 0;
  bool keeps_decisions_ = true;
};

}  // namespace conatus::engine::inspect
