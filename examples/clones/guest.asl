{ include("conatus/navigation.asl") }

navigation::style(File) :- manner(Manner) & .concat("recordings/synthetic_", Manner, ".csv", File).
navigation::pose([-7, 4, 90]).       // Behind the host, and looking away.
navigation::obstacle([-3, 3], 0.6).  // A pillar.

!greet(host).

+!greet(Friend)
   <- !navigation::approach(Friend);
      ?navigation::pose([X, Y, _]);
      .printf("arrives at (%.1f, %.1f) after %.1f s", X, Y, conatus.seconds);
      .send(Friend, tell, hello).
-!greet(_)[error_msg(Why)] <- .print("gives up: ", Why).

+navigation::intruded(Friend) <- .print("sorry, ", Friend).
