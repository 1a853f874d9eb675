#include "runtime/vm/dispatch.h"

#include "runtime/agent/explain.h"
#include "runtime/agent/failures.h"
#include "runtime/agent/overruns.h"
#include "runtime/platform/machine.h"
#include "runtime/vm/body_instructions.h"
#include "runtime/vm/event_instructions.h"

namespace conatus::engine::vm {
namespace {

std::unique_ptr<Failure> failure_from(const TermError& error) {
  const auto* from_action = dynamic_cast<const ActionError*>(&error);
  auto cause = make_failure(
      from_action != nullptr ? from_action->kind() : KnownName("internal_action"), error.what());
  if (from_action != nullptr) cause->argument = from_action->argument();
  return cause;
}

// Whether an error in a query instruction fails the plan, rather than counting as false. As in
// Jason, the query of a .findall is a condition, where an action's error is false.
bool is_strict(const Query& query, Opcode opcode) {
  const bool is_gathered =
      !query.gathered.empty() && (opcode == Opcode::act || opcode == Opcode::solve);
  return query.mode == Query::Mode::strict && !query.activation && !is_gathered;
}

// For a catch block. Gives where to go on, or throws again.
[[gnu::noinline]] Next handle_error(Machine& machine, Next failed) {
  Agent& agent = machine.agent;
  Selector& selector = machine.worker.selector;
  const Instruction& cause = failed == failure ? *machine.retried : *failed;
  const bool is_nested = machine.query->mode == Query::Mode::nested;
  const bool is_selecting = !is_nested && selector.is_active();
  const bool is_between_formulas = !is_nested && !is_selecting &&
                                   (is_cycle(cause.opcode) || cause.opcode == Opcode::intend) &&
                                   failed != failure;
  std::unique_ptr<Failure> error;
  try {
    throw;
  } catch (const TermError& thrown) {
    if (!is_between_formulas && is_query(cause.opcode) &&
        !is_strict(*machine.query, cause.opcode)) {
      report_condition_error(agent, thrown, *cause.site);
      return failure;
    }
    error = failure_from(thrown);
  } catch (...) {  // NOLINT(bugprone-empty-catch): it is a limit, or is thrown again below.
  }
  machine.query->abandon();  // While the slots on its trail are still there.
  if (is_nested) throw;
  machine.use(*machine.worker.query);
  machine.pinned.reset();
  if (is_between_formulas) throw;
  if (is_selecting) {
    overruns::fail_selection(agent, *selector.take_event());
    agent.intentions().release_current();
    return control<Opcode::take_intention>;
  }
  machine.worker.unifier.undo(0);
  if (!error) {
    overruns::fail_step(agent, *machine.intention);
  } else if (machine.intention->state == Intention::State::running) {
    failures::fail(agent, *machine.intention, std::move(error));
  }
  return end_step(machine);
}

Next halt(Machine& /*machine*/, const Instruction& own) { return &own; }

// Only GCC and Clang can jump to a label's address. Windows gets the standard loop, which keeps it
// tested.
#if defined(__GNUC__) && !defined(_WIN32)

// Each instruction jumps straight to the next one's label, which saves a fifth of a short one.
template <bool MaySuspend>
// NOLINTNEXTLINE(readability-function-cognitive-complexity): it is one case, many times.
[[gnu::noinline]] void run_instructions(Machine& machine, Next next) {
#define CONATUS_LABEL_ADDRESS(name) &&name,  // NOLINT(bugprone-macro-parentheses)
  static const void* const labels[] = {      // NOLINT(modernize-avoid-c-arrays)
                                       CONATUS_INSTRUCTIONS(CONATUS_LABEL_ADDRESS)};
#undef CONATUS_LABEL_ADDRESS
  for (;;) {
    try {
      goto* labels[static_cast<std::size_t>(next->opcode)];
#define CONATUS_CASE(name)                  \
  name:                                     \
  if (Opcode::name == Opcode::halt) return; \
  next = name(machine, *next);              \
  goto* labels[static_cast<std::size_t>(next->opcode)];
      CONATUS_INSTRUCTIONS(CONATUS_CASE)
#undef CONATUS_CASE
    } catch (...) {
      next = handle_error(machine, next);
    }
  }
}

#else

template <bool MaySuspend>
void run_instructions(Machine& machine, Next next) {
  for (;;) {
    try {
      for (;;) {
        switch (next->opcode) {
#define CONATUS_CASE(name)                    \
  case Opcode::name:                          \
    if (Opcode::name == Opcode::halt) return; \
    next = name(machine, *next);              \
    break;
          CONATUS_INSTRUCTIONS(CONATUS_CASE)
#undef CONATUS_CASE
        }
      }
    } catch (...) {
      next = handle_error(machine, next);
    }
  }
}

#endif

}  // namespace

// In WebAssembly, a function that a debugger can stop in is slower; see bindings/web/suspend.js. So
// there are two copies of the same code.
void execute(Machine& machine, Next next) {
  if constexpr (platform::is_web) {
    if (machine.worker.is_observed()) return run_instructions<true>(machine, next);
  }
  run_instructions<false>(machine, next);
}

}  // namespace conatus::engine::vm
