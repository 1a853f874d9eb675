// How goals and intentions move on, end, and are suspended. failures.h has how they fail.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::goals {

// Moves the top frame past its step, and takes off the frames that have finished.
void advance(Agent& agent, Intention& intention);
// The top frame has no step left.
void finish_plans(Agent& agent, Intention& intention);
// Gives the caller what its subgoal has bound.
void return_results(Agent& agent, Frame& caller, Frame& callee);
// Ends the frames above `kept`, which may be null.
void unwind(Agent& agent, Intention& intention, const Frame* kept, KnownName state);
// Leaves it on the stack.
void end_frame(Agent& agent, const Intention& intention, Frame& frame, KnownName state);
// Takes the intention out of whatever it is in, as if it were running.
void interrupt(Agent& agent, Intention& intention);
// The same, before `goal` is ended from outside.
void cut_short(Agent& agent, Intention& intention, const Frame& goal);

void succeed(Agent& agent, Intention& intention, Frame& goal);
void succeed(Agent& agent, Event& goal);
void drop(Agent& agent, Intention& intention);
// Drops the event's intention too.
void drop(Agent& agent, Event& event);
// The other intentions that stand on a fork or a scope.
void drop_others_on(Agent& agent, const Frame& frame, const Intention& spared);
// `goal` is the one that the program named, if any.
void suspend(Agent& agent, Intention& intention, const Frame* goal = nullptr);
void suspend(Agent& agent, Event& event);
void resume(Agent& agent, Intention& intention);
void resume(Agent& agent, Event& event);

// For the step of the top frame.
void fork(Agent& agent, Intention& intention);
void join(Agent& agent, Intention& intention);

}  // namespace conatus::engine::goals
