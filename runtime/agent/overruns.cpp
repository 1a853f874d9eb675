#include "runtime/agent/overruns.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <utility>

#include "runtime/agent/explain.h"
#include "runtime/agent/failures.h"
#include "runtime/agent/goals.h"
#include "runtime/agent/mail.h"
#include "runtime/agent/memory_weigher.h"

namespace conatus::engine::overruns {
namespace {

constexpr std::uint32_t deep = 1000;

bool is_named(const Frame& frame) { return frame.has_trigger() && Key::exists_for(frame.goal); }

// The first call of the recursion that the intention is in; or else its latest goal. Failing only
// the last call would hand its millions of callers a success, and free nothing.
Frame& start_of_recursion(const Intention& intention) {
  std::vector<Key> seen;
  std::vector<Key> recurring;
  std::size_t left = deep;
  for (Frame* frame = intention.top.get(); frame != nullptr && left-- > 0; frame = frame->caller) {
    if (!is_named(*frame) || std::ranges::count(recurring, Key(frame->goal)) > 0) continue;
    (std::ranges::count(seen, Key(frame->goal)) > 0 ? recurring : seen).emplace_back(frame->goal);
  }
  Frame* start = nullptr;
  for (Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (!is_named(*frame)) continue;
    const bool recurs = std::ranges::count(recurring, Key(frame->goal)) > 0;
    if (recurs) start = frame;
    if ((!recurs && start != nullptr) || frame->role == Frame::Role::reaction) break;
  }
  return start != nullptr ? *start : *intention.top;
}

// A failure plan gets a copy of its goal, for which there has to be room.
void fail_recursion(Agent& agent, Intention& intention, std::unique_ptr<Failure> failure) {
  Limits lenient = agent.worker().limits;
  lenient.memory += lenient.memory / 4;
  const meter::Scope scope(lenient, &agent);
  const std::uint64_t depth = intention.top ? intention.top->depth : 0;
  if (depth > lenient.depth || (depth > deep && pool::bytes_held() > agent.worker().limits.memory))
    return failures::fail(agent, intention, start_of_recursion(intention), std::move(failure));
  goals::interrupt(agent, intention);
  failures::fail(agent, intention, std::move(failure));
}

// Failing one may end others.
void fail_for_memory(Agent& agent, const std::vector<Intention*>& holders,
                     std::string_view problem) {
  const LimitError error(problem, agent.worker().limits, &Limits::memory);
  for (Intention* intention : holders) {
    if (intention->state != Intention::State::ended)
      fail_recursion(agent, *intention, make_failure("over_limit", error.what()));
  }
  agent.intentions().release_current();
}

}  // namespace

std::int64_t steps_of_formula(const Worker& worker) {
  const Effort& effort = worker.effort;
  return effort.cycle == worker.cycle_number() ? effort.steps_left - worker.steps_left : 0;
}

void begin_effort(Worker& worker, std::int64_t steps_so_far) {
  worker.effort = {worker.cycle_number(), worker.steps_left + steps_so_far, pool::bytes_in_use()};
}

// A first payment may fall in any small piece of work, such as the agent's own bookkeeping, which
// must not be cut short. A second in the same cycle shows that the formula itself is long.
void pay(Agent& agent, std::int64_t steps) {
  constexpr std::int64_t much_memory = 1'000'000;
  Worker& own = agent.worker();
  own.steps_left -= steps;
  own.attention = true;  // The turn may be over.
  const bool is_first = own.effort.cycle != own.cycle_number();
  if (is_first) begin_effort(own, steps);
  own.effort.steps_on_terms += steps;
  if (std::cmp_greater(own.effort.steps_on_terms, own.limits.action_steps))
    throw LimitError("this cannot pause, and takes too many steps", own.limits,
                     &Limits::action_steps);
  if (is_first) return;
  if (agent.host().is_interrupted()) throw Interrupted();
  if (std::cmp_greater(steps_of_formula(own), own.limits.steps))
    throw LimitError("this takes too many steps", own.limits, &Limits::steps);
  if (pool::bytes_in_use() - own.effort.bytes_in_use > much_memory) meter::check_memory(0);
}

void require_room_for_intentions(const Agent& agent, std::size_t count) {
  if (agent.count_backlog() + count <= agent.worker().limits.backlog) [[likely]]
    return;
  throw LimitError(
      fmt::format("{} has too much left to deal with to start an intention", agent.name().text()),
      agent.worker().limits, &Limits::backlog);
}

void fail_too_deep(Agent& agent, Intention& intention) {
  const LimitError error("goals are nested too deeply", agent.worker().limits, &Limits::depth);
  fail_recursion(agent, intention, make_failure("over_limit", error.what()));
}

std::unique_ptr<Failure> current_failure(Agent& agent) {
  agent.worker().effort = {};  // What follows is other work.
  try {
    throw;
  } catch (const LimitError& error) {
    return make_failure("over_limit", error.what());
  } catch (const std::bad_alloc&) {
    return make_failure("over_limit", "the machine has no more memory to give");
  }
}

void fail_step(Agent& agent, Intention& intention) {
  std::unique_ptr<Failure> failure = current_failure(agent);
  agent.worker().query->shrink();
  if (intention.state == Intention::State::running)
    fail_recursion(agent, intention, std::move(failure));
}

void fail_selection(Agent& agent, Event& event) {
  std::unique_ptr<Failure> failure = current_failure(agent);
  agent.worker().query->shrink();
  if (event.intention != nullptr && event.intention->state != Intention::State::running) return;
  if (event.message && is_question(event.message->id))
    mail::ignore(agent, *event.message, "over_limit", failure->message);
  failure->goal = make_trigger(event.kind, event.whole());
  if (event.kind == TriggerKind::goal_added || event.kind == TriggerKind::test_added)
    return failures::fail_event(agent, event, std::move(failure));
  Intention& intention = event.intention != nullptr ? *event.intention : agent.intentions().add();
  // If the event was a failure, trying its plans again would pass the limit again.
  std::exchange(intention.failure, nullptr) ? failures::give_up(agent, intention, *failure, nullptr)
                                            : failures::fail(agent, intention, std::move(failure));
}

// Whichever intentions were being moved on are in no queue.
void recover(Agent& agent) {
  std::string message;
  try {
    throw;
  } catch (const TermError& error) {
    message = error.what();
  } catch (...) {
    message = current_failure(agent)->message;
  }
  agent.worker().unifier.undo(0);
  if (AgentExtras* extras = agent.extras()) {
    extras->pause.reset();
    extras->conditions.are_being_tested = false;
  }
  auto output = std::make_unique<Output>();
  output->is_unhandled_failure = true;
  output->diagnostic = std::make_unique<syntax::Diagnostic>(
      syntax::error({}, fmt::format("agent {} could not go on: {}", agent.name().text(), message)));
  for (Intention* intention : agent.intentions().all()) {
    if (intention->state != Intention::State::running) continue;
    output->diagnostic->notes.push_back(explain_dropped(agent, *intention));
    mail::refuse_question_of(agent, *intention, message);
    // Each try ends at least one more frame.
    while (intention->state != Intention::State::ended) {
      try {
        goals::drop(agent, *intention);
      } catch (...) {
        static_cast<void>(current_failure(agent));
      }
    }
  }
  agent.output().push(std::move(output));
  agent.intentions().release_current();
  --agent.worker().cycles_left;
}

// Nobody knows who holds the memory. So each agent weighs its own intentions, against a bar that
// falls as the shortage grows, and the heaviest fail first.
bool relieve_memory(Agent& agent) {
  constexpr std::uint64_t worst = 5;
  const Limits& limits = agent.worker().limits;
  const std::uint64_t excess = std::max(pool::bytes_held(), limits.memory) - limits.memory;
  const std::uint64_t shortage = 1 + (excess / (limits.memory / 4 / worst));
  // A failure plan must get its turn, though it holds on to what its goal held.
  const auto is_spared = [&](const Intention& each) {
    return each.failure || (each.top->role == Frame::Role::handler && shortage <= worst);
  };
  if (agent.turns().shortage != shortage && !agent.is_paused()) {
    agent.turns().shortage = static_cast<std::uint8_t>(std::min(shortage, worst));
    agent.worker().query->shrink();
    agent.worker().spare_queries.clear();
    std::vector<Intention*> heavy = agent.intentions().all();
    {
      const meter::Scope unpaid(limits);
      MemoryWeigher weigher(std::max<std::uint64_t>(
          limits.memory / 4 >> (3 * (agent.turns().shortage - 1U)), 100'000));
      std::erase_if(heavy, [&](const Intention* each) {
        return !each->top || is_spared(*each) || !weigher.is_heavy(*each);
      });
    }
    fail_for_memory(agent, heavy, "this intention holds too much memory");
    if (!heavy.empty()) {
      agent.turns().shortage = 0;
      return true;
    }
  }
  if (shortage <= worst) return true;
  agent.output().push(std::make_unique<Output>(Output{.is_out_of_memory = true}));
  return false;
}

// f(T,T) doubles a term for a few bytes, so memory would take long to tell. Yet nothing can be done
// with such a term, once it is larger than the memory when written out.
void fail_holders_of_huge_terms(Agent& agent) {
  constexpr std::uint64_t bytes_weighed_per_turn = 16;
  agent.turns().until_weighing = 1;
  if (agent.is_paused() || agent.worker().has_short_turns()) return;
  const Limits& limits = agent.worker().limits;
  MemoryWeigher weigher(limits.memory);
  std::vector<Intention*> holders;
  {
    const meter::Scope unpaid(limits);
    for (Intention* each = agent.intentions().newest(); each != nullptr; each = each->older) {
      if (!each->top || each->failure || each->top->role == Frame::Role::handler) continue;
      if (weigher.is_heavy(*each->top)) holders.push_back(each);
    }
  }
  agent.turns().until_weighing = TurnState::turns_between_weighings;
  if (!holders.empty()) return fail_for_memory(agent, holders, "a term has grown too large");
  agent.turns().until_weighing += static_cast<std::uint32_t>(
      std::min<std::uint64_t>(weigher.total() / bytes_weighed_per_turn, INT32_MAX));
}

}  // namespace conatus::engine::overruns
