// The instruction set. Triggers, contexts, rules and bodies all compile to it.
//
// An operand is a pattern: a term whose variables are slots of the frame. A clause finds its
// arguments in its first slots. An instruction that fails goes back to the latest choice.
#pragma once

#include <cstdint>

#include "runtime/term/term.h"

// Instructions that search. An error in one makes it fail, with a warning.
#define CONATUS_QUERY_INSTRUCTIONS(X)                                                          \
  X(match)             /* Matches `left` with the argument in `slot`. */                       \
  X(match_namespace)   /* Matches `left` with the event's namespace. */                        \
  X(match_annotations) /* Matches the list `left` with the event's annotations. */             \
  X(match_event)       /* Matches `left` with the whole literal of the event. */               \
  X(neck)              /* A rule's head has matched. */                                        \
  X(consult)           /* Tries each belief that fits `left`. `right` gets its annotations. */ \
  X(consult_term)      /* The same for the literal that the slot `left` holds. */              \
  X(solve)             /* Solves whatever formula `left` turns out to be. */                   \
  X(act)               /* Calls the internal action `left`, for each of its answers. */        \
  X(reject)            /* Raises the error whose message is `right`. */                        \
  X(compare)           /* Compares `left` with `right`; `detail` is the Connective. */         \
  X(unify)             /* `left` = `right`. */                                                 \
  X(univ)              /* `left` =.. `right`. */                                               \
  X(choose)            /* Matches `left` with each of the annotations or items in `right`. */  \
  X(suffix)            /* Matches `left` with each tail of the annotations in `right`. */      \
  X(annotations)       /* Matches the list `left` with the annotations in `right`, once. */    \
  X(either)            /* Goes on, and leaves a choice to go to `offset`. */                   \
  X(jump)              /* Goes to `offset`. */                                                 \
  X(negate)            /* As `either`, for the formula that ends at a `refute`. */             \
  X(refute)            /* Drops the choices since its `negate`, and that one, and fails. */    \
  X(gather)            /* As `either`, for the formula that ends at a `collect`. */            \
  X(collect)           /* Keeps `left`, and fails. `detail` is the Gathering. */               \
  X(deliver)           /* Matches `left` with what was kept for the call `right`. */           \
  X(fail)              /* Fails. */                                                            \
  X(proceed)           /* Returns from a rule. */                                              \
  X(answer)            /* Gives an answer to whoever asked a query from outside the code. */   \
  X(intend)            /* The plan applies: its frame goes on the intention. */

// Instructions of a plan's body. An error in one fails the plan.
#define CONATUS_BODY_INSTRUCTIONS(X)                                                         \
  X(test)        /* Starts a condition. If it has no answer, goes to `offset`. */            \
  X(require)     /* The same, but an error in the condition itself fails the plan. */        \
  X(accept)      /* Keeps the condition's first answer, and goes to `offset`. */             \
  X(give_up)     /* Fails the plan, since a condition that it requires is false. */          \
  X(assign)      /* `left` = `right`, for good. */                                           \
  X(perform)     /* Calls the internal action `left`, which has one answer. */               \
  X(environment) /* Has the environment do `left`, and waits. */                             \
  X(achieve)     /* Posts `left` as a goal or a test goal, and waits for its plan. */        \
  X(spawn)       /* Posts `left` as the goal of a new intention. */                          \
  X(change)      /* Adds, removes or replaces the belief `left`. */                          \
  X(interpret)   /* Runs the action or body in `left`. For a condition it just goes on. */   \
  X(repeat)      /* Undoes the last round of a `while`, and is then a `test`. */             \
  X(for_each)    /* Looks for a `for` loop's next answer. With no more, goes to `offset`. */ \
  X(iterate)     /* Starts the loop's round for that answer. */                              \
  X(end_loop)    /* Forgets the loop. */                                                     \
  X(fork)        /* Runs each branch as an intention. */                                     \
  X(join)        /* Ends a branch. The plan goes on when its fork has what it needs. */      \
  X(leave)       /* Takes the finished plan off the intention, and returns its results. */

// The reasoning cycle. Only `step` is ever in compiled code; other instructions go to the rest.
#define CONATUS_CYCLE_INSTRUCTIONS(X)                                                       \
  X(step)           /* A formula starts, and so does a cycle. `offset` is its own place. */ \
  X(backtrack)      /* Takes the latest choice. With none, the query has failed. */         \
  X(select)         /* Tries the event's next plan. */                                      \
  X(end_cycle)      /* Counts the cycle, and starts the next. */                            \
  X(sense)          /* Ends the turn, or else reads a message and wakes intentions. */      \
  X(deliberate)     /* Takes the next event. */                                             \
  X(take_intention) /* Goes to the next formula of the next intention. */                   \
  X(halt)           /* Leaves the interpreter. */

#define CONATUS_INSTRUCTIONS(X) \
  CONATUS_QUERY_INSTRUCTIONS(X) CONATUS_BODY_INSTRUCTIONS(X) CONATUS_CYCLE_INSTRUCTIONS(X)

namespace conatus::engine {

enum class Opcode : std::uint8_t {
#define CONATUS_ENUMERATOR(name) name,
  CONATUS_INSTRUCTIONS(CONATUS_ENUMERATOR)
#undef CONATUS_ENUMERATOR
};

[[nodiscard]] constexpr bool is_query(Opcode opcode) { return opcode < Opcode::test; }
[[nodiscard]] constexpr bool is_cycle(Opcode opcode) { return opcode >= Opcode::step; }

struct Site;

struct Instruction {
  Opcode opcode = Opcode::fail;
  std::uint8_t detail = 0;
  std::uint16_t slot = 0;
  std::int32_t offset = 0;  // From this instruction.
  Term left;
  Term right;
  const Site* site = nullptr;  // The formula that it comes from.

  [[nodiscard]] const Instruction* next() const { return this + 1; }
  [[nodiscard]] const Instruction* target() const { return this + offset; }
};

}  // namespace conatus::engine
