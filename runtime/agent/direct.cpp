// Starts a goal's plan with no event in between.
//
// This is done only when the goal's event would be the very next thing handled, and choosing its
// plan has no effects. So no program can tell, and at any doubt the event is posted after all.
#include "runtime/agent/agent.h"

namespace conatus::engine {
namespace {

enum class Verdict : std::uint8_t { applies, does_not, unsure };

// The plan's parameters are already in their slots.
[[gnu::always_inline]] inline Verdict judge(const Plan& plan, const Bindings& bindings,
                                            const Term* arguments, const Term& source,
                                            const BeliefBase& beliefs) {
  try {
    for (const std::uint32_t index : plan.other_arguments) {
      if (!bindings.match(plan.arguments[index], arguments[index])) return Verdict::does_not;
    }
    if (!plan.source_pattern.is_empty() && !bindings.match(plan.source_pattern, source))
      return Verdict::does_not;
    if (plan.context.empty()) return Verdict::applies;
    const Instruction* rest = run_simple_start(plan.context.data(), bindings, beliefs);
    if (rest == nullptr) return Verdict::does_not;
    return rest->opcode == Opcode::succeed ? Verdict::applies : Verdict::unsure;
  } catch (const TermError&) {
    return Verdict::unsure;  // The event's own selection reports it.
  }
}

}  // namespace

[[gnu::always_inline]] inline bool Agent::is_undisturbed() const {
  return events_.empty() && worker().profile == nullptr && (!extras_ || extras_->is_quiet());
}

// Gives a frame in which the trigger and the context hold, or null.
[[gnu::always_inline]] inline Frame* Agent::select_simply(const Sequence& plans, const Term& goal,
                                                          const Term& source) {
  constexpr std::size_t few = 6;
  if (plans.size() > few) return nullptr;
  const Term* arguments = arguments_of(goal).data();
  Unifier& unifier = worker().unifier;
  for (Position at = plans.first(); at != nowhere; at = plans[at].link.next) {
    const Plan& plan = plan_of(plans[at].payload);
    if (plan.rules_out(arguments)) continue;
    if (!plan.is_simple) return nullptr;
    FrameReference frame(Frame::make(plan, plans[at].payload));
    const Bindings bindings(frame->slots(), unifier, false);
    for (const auto& [argument, slot] : plan.parameters) {
      if (arguments[argument].tag() == Tag::other) [[unlikely]]
        return nullptr;
      frame->slots()[slot].fill(arguments[argument]);
    }
    const Verdict verdict = judge(plan, bindings, arguments, source, beliefs());
    if (verdict == Verdict::applies) [[likely]] {
      unifier.forget(0);
      return frame.release();
    }
    unifier.undo(0);
    if (verdict == Verdict::unsure) return nullptr;
  }
  return nullptr;
}

[[gnu::noinline]] bool Agent::call_directly(Intention& intention, Frame& caller, Term& goal) {
  const Step& step = *caller.step;
  if (!mailbox_.empty() || worker().cycles_left <= 1 || worker().steps_left <= 0 ||
      intention.is_suspended || !is_undisturbed())
    return false;
  if (step.recurs && (caller.extras || !options_->replaces_last_calls)) return false;
  if (!goal.is_ground() && plans_.features().failure_plans) return false;
  Frame* frame = select_simply(*step.shortcut.plans, goal, known("self"));
  if (frame == nullptr) return false;
  frame->literal.fill(std::move(goal));
  frame->annotations = Annotations::self();
  if (step.recurs) frame->answer.fill(caller.answer_to_pass_on());
  frame->stand_on(step.recurs ? std::exchange(caller.caller, nullptr) : intention.top.release());
  intention.top.reset(frame);
  make_runnable(intention);
  return true;
}

[[gnu::noinline]] bool Agent::achieve_directly(Term& goal, const Term& source) {
  if (atomic_ != nullptr || !goal.is_plain() || !goal.is_ground() || !plans_.is_direct() ||
      !is_undisturbed())
    return false;
  const Sequence* plans = plans_.named(TriggerKind::goal_added, Key(goal));
  Frame* frame = plans != nullptr ? select_simply(*plans, goal, source) : nullptr;
  if (frame == nullptr) return false;
  frame->literal.fill(std::move(goal));
  frame->annotations = Annotations::from(source);
  frame->is_atomic = frame->plan->is_atomic;
  Intention& intention = new_intention();
  intention.top.reset(frame);
  make_runnable(intention);
  return true;
}

}  // namespace conatus::engine
