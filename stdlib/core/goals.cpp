// Looks at goals and intentions.
#include <algorithm>
#include <array>

#include "runtime/agent/introspection.h"
#include "stdlib/core/core.h"
#include "stdlib/core/cursor.h"
#include "stdlib/core/intention_terms.h"

namespace conatus::engine::core {
namespace {

Term number_of(const Intention* intention) {
  return Term(intention != nullptr ? static_cast<double>(intention->id) : 0.0);
}

// Answers are copied first, since what runs between them may change every intention.
// Each is a pair of a goal and its intention's number.
using GoalList = std::vector<Term>;

// Jason's order of intentions goes by where each is kept.
int rank_of(const Agent& agent, const Intention& intention) {
  if (&intention == agent.intentions().current()) return 0;
  if (intention.state == Intention::State::posted) return intention.is_suspended ? 2 : 1;
  if (intention.wait && intention.wait->action) return 3;
  return intention.wait || intention.is_suspended ? 4 : 5;
}

std::vector<Intention*> intentions_of(const Agent& agent) {
  std::vector<Intention*> intentions = agent.intentions().all();
  std::ranges::stable_sort(intentions, {},
                           [&](const Intention* each) { return rank_of(agent, *each); });
  return intentions;
}

void add_intended(const Call& call, bool with_suspended, GoalList& goals) {
  Agent& agent = agent_of(call);
  std::vector<IntendedGoal> found = agent.intentions().goals_like(call[0]);
  std::ranges::stable_sort(
      found, {}, [&](const IntendedGoal& each) { return rank_of(agent, *each.intention); });
  for (const auto& [intention, frame] : found) {
    meter::tick();
    if (with_suspended || !intention->is_suspended)
      goals.push_back(make_pair(goal_of(*frame), number_of(intention)));
  }
}

// The event whose context is being tested. May be null.
const Event* selected_event(Agent& agent) {
  Selector& selector = agent.worker().selector;
  return selector.is_active() ? &selector.event() : nullptr;
}

void add_pending(const Call& call, GoalList& goals) {
  const auto add = [&](const Event* event) {
    meter::tick();
    if (event != nullptr && event->is_goal() && may_fit(call[0], event->literal)) {
      goals.push_back(make_pair(goal_of(*event), number_of(event->intention)));
    }
  };
  add(selected_event(agent_of(call)));
  std::ranges::for_each(agent_of(call).events().goals_like(call[0]), add);
}

template <bool IsDesire>
bool find_goal(Call& call) {
  const Term found = next_candidate(call, [&] {
    static_cast<void>(call.pattern(0));
    GoalList goals;
    if (IsDesire) add_pending(call, goals);
    add_intended(call, IsDesire, goals);
    return make_list(goals);
  });
  return !found.is_empty() && call.unify(0, found[0]) &&
         (call.size() < 2 || call.unify(1, found[1]));
}

// For each intention that may fit, the list of the values for the call's arguments.
Term intention_candidates(const Call& call) {
  Agent& agent = agent_of(call);
  const bool only_current = call.size() == 4 && call[3].is("current");
  std::vector<Term> found;
  for (const Intention* each :
       only_current ? std::vector{agent.intentions().current()} : intentions_of(agent)) {
    meter::tick();
    if (each == nullptr ||
        (call[0].is_number() && call[0].number() != static_cast<double>(each->id)))
      continue;
    const std::array values = {
        number_of(each), state_term(*each), call.size() > 2 ? stack_term(agent, *each) : Term(),
        each == agent.intentions().current() ? known("current") : Term::atom("other")};
    found.push_back(make_list(std::span(values).first(call.size())));
  }
  return make_list(found);
}

bool intention(Call& call) {
  const Term values = next_candidate(call, [&] { return intention_candidates(call); });
  std::size_t index = 0;
  return !values.is_empty() && std::ranges::all_of(Items(values), [&](const Term& value) {
    return call.unify(index++, value);
  });
}

bool current_intention(Call& call) {
  const Intention* current = agent_of(call).intentions().current();
  return current != nullptr &&
         call.unify(0, make_structure(Term::atom("intention"), number_of(current),
                                      stack_term(agent_of(call), *current)));
}

bool suspended(Call& call) {
  for (const Intention* each : agent_of(call).intentions().with_goal(call[0])) {
    meter::tick();
    const Frame* goal =
        each->is_suspended || each->wait ? outermost_goal(*each, call.pattern(0)) : nullptr;
    if (goal == nullptr) continue;
    const bool acts = each->wait && each->wait->action;
    return call.unify(0, goal_of(*goal)) &&
           call.unify(1, acts ? Term::atom("act") : reason_for_waiting(*each));
  }
  return false;
}

}  // namespace

void install_goals(Library& library) {
  using enum Touches;
  library.search(".intend(?Goal[, ?Intention])", nothing, find_goal<false>, R"(
      Finds each goal that matches Goal, has a plan in progress, and is not suspended.
      > !cook(soup).
      > +!cook(_) <- !stir.
      > +!stir : .intend(cook(What)) <- .print("stirring the ", What).
      stirring the soup)");
  library.search(".desire(?Goal[, ?Intention])", nothing, find_goal<true>, R"(
      Finds each goal of this agent that matches Goal. The goal may be in progress, suspended, or
      still waiting for a plan.
      > !plan.
      > +!plan <- !!cook(soup); .desire(cook(What)); .print(What).
      > +!cook(_) <- .wait(1000).
      soup)");
  library.search(".intention(?Id, ?State[, ?Stack[, ?Current]])", nothing, intention, R"(
      Describes each intention of this agent, on backtracking.
      - State is `running`, `suspended`, `waiting[action(Action)]` or `waiting[reason(R)]`. The
        reasons are those of .suspended.
      - Stack has `im(Label, Trigger, RestOfBody, Bindings)` for each plan in progress, with the
        latest first.
      - Current is `current` for the intention that asks, and `other` for the rest.
      > .intention(_, State, _, current); .print(State)
      running)");
  library.action(".current_intention(?Intention)", nothing, current_intention, R"(
      Describes the intention that calls it, as intention(Id, Stack). Stack has an item for each
      plan in progress.
      > .current_intention(intention(_, Stack)); .print(.length(Stack))
      1)");
  library.action(".suspended(?Goal, ?Reason)", nothing, suspended, R"(
      True if Goal is suspended or waiting. Reason says why.
      - Reason is `suspend_ia` after .suspend, and `wait(Id)` during .wait.
      - It is `waiting_ask` while the goal waits for an answer, `act` while it waits for an action,
        and `wait_goal_condition` while it waits for its goal condition.
      > !nap. !look.
      > +!nap <- .wait(1000).
      > +!look <- .wait(10); .suspended(nap, Why); .print(Why).
      wait(1)[time(1000)])");
}

}  // namespace conatus::engine::core
