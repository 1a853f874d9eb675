// Notices that a limit is passed, and fails the goal that passed it and no other.
#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <utility>

#include "runtime/agent/agent.h"
#include "runtime/agent/explain.h"
#include "runtime/agent/weight.h"

namespace conatus::engine {
namespace {

constexpr std::uint32_t deep = 1000;

bool is_named(const Frame& frame) { return frame.has_trigger() && Key::exists_for(frame.literal); }

// The first call of the recursion that the intention is in; or else its latest goal. Failing only
// the last call would hand its millions of callers a success, and free nothing.
Frame& start_of_recursion(const Intention& intention) {
  std::vector<Key> seen;
  std::vector<Key> recurring;
  std::size_t left = deep;
  for (Frame* frame = intention.top.get(); frame != nullptr && left-- > 0; frame = frame->caller) {
    if (!is_named(*frame) || std::ranges::count(recurring, Key(frame->literal)) > 0) continue;
    (std::ranges::count(seen, Key(frame->literal)) > 0 ? recurring : seen)
        .emplace_back(frame->literal);
  }
  Frame* start = nullptr;
  for (Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (!is_named(*frame)) continue;
    const bool recurs = std::ranges::count(recurring, Key(frame->literal)) > 0;
    if (recurs) start = frame;
    if ((!recurs && start != nullptr) || frame->role == Frame::Role::reaction) break;
  }
  return start != nullptr ? *start : *intention.top;
}

}  // namespace

std::uint64_t Agent::cycle_number() const {
  return worker().cycles + static_cast<std::uint64_t>(worker().turn_length - worker().cycles_left);
}

std::int64_t Agent::steps_of_formula() const {
  const Effort& effort = worker().effort;
  return effort.cycle == cycle_number() ? effort.steps_left - worker().steps_left : 0;
}

void Agent::begin_effort(std::int64_t steps_so_far) {
  worker().effort = {cycle_number(), worker().steps_left + steps_so_far, pool::bytes_in_use()};
}

// A first payment may fall in any small piece of work, such as the agent's own bookkeeping, which
// must not be cut short. A second in the same cycle shows that the formula itself is long.
void Agent::pay(std::int64_t steps) {
  constexpr std::int64_t much_memory = 1'000'000;
  Worker& own = worker();
  own.steps_left -= steps;
  if (own.effort.cycle != cycle_number()) return begin_effort(steps);
  if (host_->is_interrupted()) throw Interrupted();
  if (std::cmp_greater(steps_of_formula(), own.limits.steps))
    throw LimitError("this takes too many steps", own.limits, &Limits::steps);
  if (pool::bytes_in_use() - own.effort.bytes_in_use > much_memory) meter::check_memory(0);
}

void Agent::require_room_for_intentions(std::size_t count) const {
  if (count_backlog() + count <= worker().limits.backlog) [[likely]]
    return;
  throw LimitError(
      fmt::format("{} has too much left to deal with to start an intention", name().text()),
      worker().limits, &Limits::backlog);
}

void Agent::refuse_depth() const {
  throw LimitError("goals are nested too deeply", worker().limits, &Limits::depth);
}

std::unique_ptr<Failure> Agent::overrun() {
  worker().effort = {};  // What follows is other work.
  try {
    throw;
  } catch (const LimitError& error) {
    return make_failure("over_limit", error.what());
  } catch (const std::bad_alloc&) {
    return make_failure("over_limit", "the machine has no more memory to give");
  }
}

void Agent::fail_step_over_limit(Intention& intention) {
  std::unique_ptr<Failure> failure = overrun();
  worker().query->abandon();
  worker().query->shrink();
  worker().unifier.undo(0);
  if (intention.state != Intention::State::running) return;
  fail_recursion(intention, std::move(failure));
}

// A failure plan gets a copy of its goal, for which there has to be room.
void Agent::fail_recursion(Intention& intention, std::unique_ptr<Failure> failure) {
  Limits lenient = worker().limits;
  lenient.memory += lenient.memory / 4;
  const meter::Scope scope(lenient, this);
  const std::uint64_t depth = intention.top ? intention.top->depth : 0;
  if (depth > lenient.depth || (depth > deep && pool::bytes_held() > worker().limits.memory))
    return fail(intention, start_of_recursion(intention), std::move(failure));
  interrupt(intention);
  fail(intention, std::move(failure));
}

Agent::Selection Agent::fail_selection_over_limit(Event& event) {
  if (event.literal.is_empty()) throw;  // It had its plan already.
  std::unique_ptr<Failure> failure = overrun();
  worker().query->abandon();
  worker().query->shrink();
  if (current_ != nullptr && current_->state != Intention::State::running) return Selection::failed;
  if (event.message && is_question(event.message->id))
    refuse(*event.message, "over_limit", failure->message);
  failure->goal = make_trigger(event.kind, event.whole());
  if (event.kind == TriggerKind::goal_added || event.kind == TriggerKind::test_added) {
    fail_event(event, std::move(failure));
    return Selection::failed;
  }
  Intention& intention = current_ != nullptr ? *current_ : new_intention();
  // If the event was a failure, trying its plans again would pass the limit again.
  std::exchange(intention.failure, nullptr) ? give_up(intention, *failure, nullptr)
                                            : fail(intention, std::move(failure));
  return Selection::failed;
}

// The last resort, for a limit that is passed between formulas. Whichever intentions were being
// moved on are in no queue.
void Agent::recover() {
  std::string message;
  try {
    throw;
  } catch (const TermError& error) {
    message = error.what();
  } catch (...) {
    message = overrun()->message;
  }
  worker().query->abandon();
  worker().unifier.undo(0);
  worker().selecting = nullptr;
  if (extras_) {
    extras_->pause.reset();
    extras_->is_retesting = false;
  }
  auto output = std::make_unique<Output>();
  output->is_unhandled_failure = true;
  output->diagnostic = std::make_unique<syntax::Diagnostic>(
      syntax::error({}, fmt::format("agent {} could not go on: {}", name().text(), message)));
  for (Intention* intention : intentions()) {
    if (intention->state != Intention::State::running) continue;
    output->diagnostic->notes.push_back(explain_dropped(*this, *intention));
    refuse_question_of(*intention, message);
    // Each try ends at least one more frame.
    while (intention->state != Intention::State::ended) {
      try {
        drop(*intention);
      } catch (...) {
        static_cast<void>(overrun());
      }
    }
  }
  output_.push(std::move(output));
  release_current();
  --worker().cycles_left;
}

// Nobody knows who holds the memory. So each agent weighs its own intentions, against a bar that
// falls as the shortage grows, and the heaviest fail first.
bool Agent::relieve_memory() {
  constexpr std::uint64_t worst = 5;
  const Limits& limits = worker().limits;
  const std::uint64_t excess = std::max(pool::bytes_held(), limits.memory) - limits.memory;
  const std::uint64_t shortage = 1 + (excess / (limits.memory / 4 / worst));
  // A failure plan must get its turn, though it holds on to what its goal held.
  const auto is_spared = [&](const Intention& each) {
    return each.failure || (each.top->role == Frame::Role::handler && shortage <= worst);
  };
  if (shortage_ != shortage && !is_paused()) {
    shortage_ = static_cast<std::uint8_t>(std::min(shortage, worst));
    worker().query->shrink();
    worker().spare_queries.clear();
    std::vector<Intention*> heavy = intentions();
    {
      const meter::Scope unpaid(limits);
      Scales scales(std::max<std::uint64_t>(limits.memory / 4 >> (3 * (shortage_ - 1U)), 100'000));
      std::erase_if(heavy, [&](const Intention* each) {
        return !each->top || is_spared(*each) || !scales.is_heavy(*each);
      });
    }
    const LimitError error("this intention holds too much memory", limits, &Limits::memory);
    for (Intention* intention : heavy) {
      if (intention->state != Intention::State::ended)
        fail_recursion(*intention, make_failure("over_limit", error.what()));
    }
    release_current();
    if (!heavy.empty()) {
      shortage_ = 0;
      return true;
    }
  }
  if (shortage <= worst) return true;
  auto output = std::make_unique<Output>();
  output->is_out_of_memory = true;
  output_.push(std::move(output));
  return false;
}

// f(T,T) doubles a term for a few bytes, so memory would take long to tell. Yet nothing can be done
// with such a term, once it is larger than the memory when written out.
void Agent::fail_holders_of_huge_terms() {
  constexpr std::uint64_t bytes_weighed_per_turn = 16;
  turns_until_weighing_ = 1;
  if (is_paused()) return;
  const Limits& limits = worker().limits;
  Scales scales(limits.memory);
  std::vector<Intention*> holders;
  {
    const meter::Scope unpaid(limits);
    for (Intention* each = newest_; each != nullptr; each = each->older) {
      if (!each->top || each->failure || each->top->role == Frame::Role::handler) continue;
      if (scales.is_heavy(*each->top)) holders.push_back(each);
    }
  }
  turns_until_weighing_ = turns_between_weighings;
  if (holders.empty()) {
    turns_until_weighing_ += static_cast<std::uint32_t>(
        std::min<std::uint64_t>(scales.total() / bytes_weighed_per_turn, INT32_MAX));
    return;
  }
  const LimitError error("a term has grown too large", limits, &Limits::memory);
  for (Intention* intention : holders) {
    if (intention->state != Intention::State::ended)
      fail_recursion(*intention, make_failure("over_limit", error.what()));
  }
  release_current();
}

}  // namespace conatus::engine
