// A guard. Edit this while you play: the guards take the new plans as soon as you save.
//
// The game gives it beat(Points), and the percepts sees(X, Y) and within_reach.

pace(walk, 1.6).  // Tiles a second. The thief does 4.
pace(run, 3.4).

!patrol.

+!patrol : beat(Points)
   <- game.show(calm);
      for (.member([X, Y], Points)) { !go(walk, X, Y); .wait(700) };
      !patrol.

// Noticing, and telling the others.

@notice[atomic]
+sees(X, Y)
   <- if (not .desire(chase(_, _))) { .print("stop, thief!"); .broadcast(achieve, help(X, Y)) };
      !turn_to(chase(X, Y)).

+!help(X, Y)[source(Caller)] : not .desire(chase(_, _))
   <- .print("coming, ", Caller, "!"); !turn_to(search(X, Y)).
+!help(_, _).

+within_reach <- .print("got you"); game.arrest.

// Giving chase. Dropping a goal cancels its walk.

@turn_to[atomic]
+!turn_to(Goal)
   <- .drop_desire(patrol); .drop_desire(chase(_, _)); .drop_desire(search(_, _)); !!Goal.

+!chase(X, Y) <- game.show(alert); !go(run, X, Y); !!search(X, Y).
+!search(X, Y) <- game.show(wary); !go(run, X, Y); !look_around; .print("nobody here"); !!patrol.

+!look_around <- for (.range(_, 1, 4)) { game.turn(90); .wait(500) }.

+!go(Gait, X, Y) : pace(Gait, Speed) <- game.walk_to(X, Y, Speed).
