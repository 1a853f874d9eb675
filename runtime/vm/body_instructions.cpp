#include "runtime/vm/body_instructions.h"

#include "runtime/agent/failures.h"
#include "runtime/compile/body_compiler.h"
#include "runtime/compile/compiler.h"
#include "runtime/compile/formula_compiler.h"
#include "runtime/term/print.h"

namespace conatus::engine::vm {
namespace {

Next fail_plan(Machine& machine, KnownName error) {
  failures::fail(machine.agent, *machine.intention, make_failure(error));
  return end_step(machine);
}

// Puts on the trail whatever a round of the loop may bind.
void guard_round(const Step& loop, Frame& frame, Unifier& unifier) {
  for (const std::uint32_t index : loop.loop_slots) {
    Term& slot = frame.slots()[index];
    if (slot.is_empty()) {
      unifier.remember_slot(slot);
    } else if (!slot.value().is_ground()) {
      any_variable(slot, [&](const Term& variable) {
        unifier.remember_cell(variable);
        return false;
      });
    }
  }
}

Loop& begin_loop(Machine& machine, const Step& step) {
  const PollSearch* search = machine.agent.turns().poll_search.get();
  std::unique_ptr<Loop>& loop = machine.frame->more().loop;
  loop.reset(new Loop{.pc = step.pc,
                      .query = machine.worker.borrow_query(),
                      .outer = std::move(loop),
                      .epoch = search != nullptr ? search->epoch() : 0});
  loop->query->unifier.set_evaluator(&machine.agent);
  return *loop;
}

// A loop that runs a body from a variable usually runs one of a few.
Term code_for_body(Agent& agent, const Abstraction& body) {
  constexpr std::size_t most_kept = 8;
  std::vector<Term>& recent = agent.more().recent_bodies;
  for (const Term& code : recent) {
    std::int64_t budget = 1000;
    if (identical(plan_of(code).source, body.pattern, budget)) return code;
  }
  if (recent.size() == most_kept) recent.erase(recent.begin());
  return recent.emplace_back(
      Term::object(Compiler(agent.library(), body.variables.size()).body(body.pattern).release()));
}

// In a frame whose slots are the body's variables.
Next run_body(Machine& machine, const Term& formula) {
  const Abstraction body = abstract(formula);
  const Term code = code_for_body(machine.agent, body);
  FrameReference& top = machine.intention->top;
  top = inner_frame(Frame::Role::body, code, *machine.frame);
  std::ranges::copy(body.variables, top->slots());
  machine.use(*top);
  // Its first formula takes the variable's own turn.
  const bool starts = top->step() != nullptr && top->step()->kind != StepKind::interpret;
  return starts ? top->instruction()->next() : top->instruction();
}

}  // namespace

Next give_up(Machine& machine, const Instruction& own) {
  return fail_plan(machine, is_literal(machine.bindings.peek(own.left))
                                ? KnownName("ia_failed")
                                : KnownName("constraint_failed"));
}

[[gnu::noinline]] Next assign_terms(Machine& machine, const Instruction& own) {
  Unifier& unifier = machine.query->unifier;
  if (unify_patterns(own.left, own.right, machine.bindings, true)) {
    unifier.forget(0);
    return own.next();
  }
  unifier.undo(0);
  return fail_plan(machine, "constraint_failed");
}

Next environment(Machine& machine, const Instruction& own) {
  Host& host = machine.agent.host();
  if (!host.has_environment() && machine.agent.policy_for(&binding::Hooks::act) == nullptr)
    return fail_plan(machine, "action_failed");
  if (!machine.worker.is_serial) return pause(machine, &own, true);
  host.act(machine.agent, machine.bindings.build_resolved(own.left));
  return end_step(machine);
}

Next interpret(Machine& machine, const Instruction& own) {
  const Term formula = machine.bindings.build_quoted(own.left);
  if (is_unknown(formula))
    throw ActionError("body_var_without_value", abridged(own.left) + " has no value here");
  if (formula.has_form(Form::body) || is_control_statement(formula))
    return run_body(machine, formula);
  if (formula.has_form(Form::formula) || formula.is("true")) return own.next();
  if (!is_literal(formula))
    throw ActionError("body_var_not_literal", abridged(formula) + " cannot be run");
  if (!is_internal_action(formula)) return environment(machine, own);
  const Action* action = action_for(machine.agent.library(), formula);
  if (action == nullptr) return run_body(machine, formula);  // Its code says what is wrong.
  if (action->is_searched_in_body() || gathers(*action, formula)) return own.next();
  return perform_action(machine, own, *action, arguments_of(formula), quotes_first(formula));
}

[[gnu::noinline]] void begin_while(Machine& machine, const Step& step) {
  guard_round(step, *machine.frame, begin_loop(machine, step).query->unifier);
}

Next for_each(Machine& machine, const Instruction& own) {
  if (const Loop* loop = loop_of(*machine.frame, step_of(own))) {
    machine.use(*loop->query);
    return failure;
  }
  machine.use(*begin_loop(machine, step_of(own)).query);
  return begin_condition(machine, own, Query::Mode::live);
}

Next iterate(Machine& machine, const Instruction& own) {
  ++machine.frame->extras->loop->rounds;
  guard_round(step_of(own), *machine.frame, machine.query->unifier);
  machine.use(*machine.worker.query);
  return leave_condition(machine, own.next());
}

Next end_loop(Machine& machine, const Instruction& own) {
  machine.use(*machine.worker.query);
  std::unique_ptr<Loop>& loop = machine.frame->extras->loop;
  loop->query->unifier.forget(0);
  machine.worker.give_back(std::move(loop->query));
  loop = std::move(loop->outer);
  return own.next();
}

Next fork(Machine& machine, const Instruction& /*own*/) {
  goals::fork(machine.agent, *machine.intention);
  return end_step(machine);
}

Next join(Machine& machine, const Instruction& /*own*/) {
  goals::join(machine.agent, *machine.intention);
  return end_step(machine);
}

[[gnu::noinline]] Next leave_slowly(Machine& machine) {
  machine.frame->pc = machine.frame->plan().exit_pc;
  goals::finish_plans(machine.agent, *machine.intention);
  return end_step(machine);
}

}  // namespace conatus::engine::vm
