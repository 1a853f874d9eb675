// Cleans the nearest dirty cell, until none is left.

distance(X, Y, D) :- at(MyX, MyY) & D = math.abs(X - MyX) + math.abs(Y - MyY).
nearest(X, Y) :- .min(cell(D, A, B), dirty(A, B) & distance(A, B, D), cell(_, X, Y)).

way(X, _, east) :- at(MyX, _) & MyX < X.
way(X, _, west) :- at(MyX, _) & MyX > X.
way(_, Y, south) :- at(_, MyY) & MyY < Y.
way(_, Y, north) :- at(_, MyY) & MyY > Y.

!work.

+!work : at(X, Y) & dirty(X, Y) <- clean; .print("cleaned ", X, ",", Y); !work.
+!work : nearest(X, Y) & way(X, Y, Way) <- move(Way); !work.
+!work <- .print("all clean").

// Another robot got the cell. Step aside, so that the two do not meet again.
-!work[env_failure_reason(taken)] <- .random([north, south, east, west], Way); !dodge(Way); !work.
-!work[env_failure_reason(already_clean)] <- !work.

+!dodge(Way) <- move(Way).
-!dodge(_) <- .wait(100).
