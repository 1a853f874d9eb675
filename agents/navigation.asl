// Walking up to someone in a recorded style: Doron Friedman and Peleg Tuchman, "Virtual Clones:
// Data-Driven Social Navigation". docs/navigation.md says how to use it.
//
// A role believes navigation::style(FileOrClone). It may also give any of these, before or after
// the include:
//
//   navigation::pose([X, Y, Heading])                  where it starts; updated after each step
//   navigation::own_pose([X, Y, Heading])              where it really is; or just [X, Y]
//   navigation::target_pose(Target, [X, Y, Heading])   with no answer once Target has gone
//   navigation::obstacle([X, Y], Radius)
//   navigation::person(Name, [X, Y])
//   +!navigation::step(Action, [X, Y, Heading], Seconds) <- ...
//   +navigation::intruded(Target) <- ...

// Ends in front of Target, facing it. Fails with error(E), where E is no_style, target_gone,
// timed_out or interrupted.
+!navigation::approach(Target) : not .ground(Target) | .number(Target)
   <- .concat("navigation::approach needs a name or a pose, but got ", Target, Message);
      .fail(error(wrong_arguments), error_msg(Message)).
+!navigation::approach(Target)
   <- !navigation::take_over(Ticket);
      // Another intention's step ends first. This one may hold a step that has failed.
      .intention(Own, _, _, current);
      .wait(not (.intend(navigation::carry_out(_, _, _), Other) & Other \== Own));
      !navigation::find_clone(Clone);
      ?navigation::sighting(Target, Sighting);
      navigation.property(Clone, step_limit(Limit));
      navigation.property(Clone, intrusion(TooNear));
      conatus.trace(approach_started(target(Target)));
      !navigation::walk(walk(Ticket, Clone, Target, Sighting, Limit, TooNear),
                        progress(0, false, start)).

// Interrupts the approach that is under way, if any, once its step has ended.
+!navigation::stop <- !navigation::take_over(_).

// The agent has one body, so only the approach with the latest ticket goes on.
@navigation_take_over[atomic]
+!navigation::take_over(Ticket)
   <- if (navigation::ticket(Last)) { Ticket = Last + 1 } else { Ticket = 1 };
      -+navigation::ticket(Ticket).

+!navigation::find_clone(Clone) : navigation::style(File) & .string(File)
   <- navigation.load(File, Clone).
+!navigation::find_clone(Clone) : navigation::style(Clone).
+!navigation::find_clone(_)
   <- .fail(error(no_style), error_msg("there is no belief navigation::style(FileOrClone)")).

// Walking

+!navigation::walk(Walk, progress(Steps, HadIntruded, Memory))
   <- Walk = walk(Ticket, Clone, Target, Sighting, Limit, TooNear);
      !navigation::locate(Sighting, Target, There);
      if (not navigation::ticket(Ticket)) {
         !navigation::give_up(Target, interrupted, Steps, HadIntruded, " was interrupted")
      } elif (There == nowhere) {
         !navigation::give_up(Target, target_gone, Steps, HadIntruded, " has lost its target")
      };
      ?navigation::here(Here);
      navigation.state(Here, There, [Distance, _, _]);
      if (Distance < TooNear & HadIntruded == false) {
         .signal({+navigation::intruded(Target)});
         HasIntruded = true
      } else {
         HasIntruded = HadIntruded
      };
      if (navigation.arrived(Clone, Here, There)) {
         !navigation::record(Target, arrived, Steps, HasIntruded)
      } elif (Steps == Limit) {
         !navigation::give_up(Target, timed_out, Steps, HasIntruded, " took too many steps")
      } else {
         .findall(Obstacle, navigation::in_the_way(Target, Obstacle), Obstacles);
         if (Steps mod 10 == 0 & conatus.is_traced) {
            conatus.trace(approach_surveyed(target(Target), pose(There), obstacles(Obstacles)))
         };
         navigation.decide(Clone, Here, There, Obstacles, Memory,
                           step(Action, Next, Seconds, Kept));
         !navigation::carry_out(Action, Next, Seconds);
         !navigation::walk(Walk, progress(Steps + 1, HasIntruded, Kept))
      }.

+!navigation::carry_out(Action, Pose, Seconds)
   <- if (.relevant_plan({+!navigation::step(Action, Pose, Seconds)}, _)) {
         !navigation::step(Action, Pose, Seconds)
      } else {
         !navigation::usual_step(Action, Pose, Seconds)
      };
      -+navigation::pose(Pose);
      if (conatus.is_traced) { conatus.trace(approach_step(action(Action), pose(Pose))) }.

+!navigation::usual_step(_, _, Seconds) <- .wait(Seconds * 1000).

+!navigation::give_up(Target, Outcome, Steps, HasIntruded, Cause)
   <- !navigation::record(Target, Outcome, Steps, HasIntruded);
      .concat("the approach to ", Target, Cause, Message);
      .fail(error(Outcome), error_msg(Message)).

+!navigation::record(Target, Outcome, Steps, HasIntruded)
   <- conatus.trace(approach_ended(target(Target), outcome(Outcome), steps(Steps),
                                   intruded(HasIntruded))).

// Where things are. Only the first answer of `here` and `sighting` is used.

navigation::here([X, Y, Heading])
   :- navigation::own_pose([X, Y]) & navigation::usual_own_pose([_, _, Heading]).
navigation::here(Pose) :- navigation::own_pose(Pose).
navigation::here(Pose) :- navigation::usual_own_pose(Pose).

navigation::usual_own_pose(Pose) :- navigation::pose(Pose).
navigation::usual_own_pose([0, 0, 0]).

// An approach keeps to one way of finding its target, so that one that leaves the role's world is
// not then asked where it is.
navigation::sighting(Target, fixed) :- .list(Target).
navigation::sighting(Target, hook) :- navigation::target_pose(Target, _).
navigation::sighting(Target, hook) :- .relevant_rules(navigation::target_pose(Target, _), [_ | _]).
navigation::sighting(_, asking).

+!navigation::locate(fixed, Pose, Pose).
+!navigation::locate(hook, Target, Pose) : navigation::target_pose(Target, Pose).
+!navigation::locate(asking, Target, Pose) <- !navigation::ask_for_pose(Target, Pose).
+!navigation::locate(_, _, nowhere).

// One who has not walked yet has no such belief.
+?navigation::pose(Pose) <- ?navigation::here(Pose).

// This fails if there is no such agent, or it has no pose, or it does not answer within a second.
+!navigation::ask_for_pose(Target, Pose)
   <- .send(Target, askOne, navigation::pose(_), navigation::pose(Pose), 1000).
-!navigation::ask_for_pose(_, nowhere).

navigation::in_the_way(_, disc(Centre, Radius)) :- navigation::obstacle(Centre, Radius).
navigation::in_the_way(Target, person(Position))
   :- navigation::person(Name, Position) & Name \== Target & not .my_name(Name).
