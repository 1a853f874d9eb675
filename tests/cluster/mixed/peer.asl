twice(X, Y) :- Y = 2 * X.

!start.

+!start : conatus.parameter(rounds, Rounds)
   <- .df_register(help);
      for (.range(Round, 1, Rounds)) {
          .concat("peer", math.floor(math.random(7)) + 1, Other);
          .send(Other, achieve, gossip(Round, 4));
          .wait(math.floor(math.random(2)));
      }.

+!gossip(Round, 0)[source(Who)] <- +heard(Who, Round); conatus.metric(total, math.random, sum).
+!gossip(Round, Hops)[source(Who)]
   <- .print("hears ", Round, " from ", Who);
      conatus.trace(gossip(hops(Hops)));
      .concat("peer", math.floor(math.random(7)) + 1, Other);
      .send([Other, self], achieve, gossip(Round, Hops - 1)).

+!unpack(Map, Heap, Line, Deep)
   <- .queue.add(Heap, 0); .queue.add(Line, 0); !depth(Deep, 0, Depth);
      .map.get(Map, key, Set); .set.add(Set, c);
      .print(Map, Heap, Line, Depth).

+!depth(core, Depth, Depth).
+!depth(f(Inner), Above, Depth) <- !depth(Inner, Above + 1, Depth).

+!bind(pair(One, Two, Three), Sum, Y) <- One = 1; Y = -2; .print(Two, " ", Three, " ", Sum).

+ns::~note(A, B, C, D)[weight(W) | Rest] <- .print([A, B, C, D, W, Rest]).
-ns::~note(_, _, _, _) <- .print("forgets the note").
+bell <- .print("hears the bell").

+?draw(math.random).
+?slow <- .wait(1000).

+!breed
   <- .create_agent(Child, "child.asl"); .send(Child, achieve, greet);
      .clone(twin); .send(twin, achieve, trick(2));
      .include("child.asl", Space); .print("included as ", Space);
      .df_deregister(help); .df_register(help).

+!save
   <- .save_agent("saved/peer.asl", [trick(3)]);
      .list_files("saved", Files); .print(Files);
      .create_agent(copy, "saved/peer.asl").

// More problems than are shown, in one place and in a source that loads late.
+!slip <- .create_agent(lost, "missing.asl").
+!hang <- !!hang_too; .wait(never) |&| .wait(ever).
+!hang_too <- .wait(ever).
