// Acts again and again. Each action replaces one percept of its own.

size(20000).  // actions for each runner

!start.

+!start : size(Size)
   <- while (at(Place) & Place < Size) { step(Place + 1) };
      ?at(Last);
      .send(judge, tell, finished(Last)).
