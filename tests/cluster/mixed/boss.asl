{ register_function("my.twice", 1, "twice") }

!start.

+!start
   <- .df_subscribe(help);
      .wait(10);
      .df_search(help, Helpers); .print("helpers ", Helpers);
      !terms; !asks; !files; !births;
      .broadcast(achieve, slip);
      .wait(10);
      .broadcast(achieve, hang);
      .send(poller, achieve, poll);
      .wait(50);
      .send(poller, tell, enough).

+!terms
   <- .set.create(Set); .set.add_all(Set, [b, a, 3]);
      .map.create(Map); .map.put(Map, key, Set);
      .queue.create(Heap, priority); .queue.add_all(Heap, [3, 1, 2]);
      .queue.create(Line); .queue.add_all(Line, [3, 1, 2]);
      !nest(100000, core, Deep);
      .broadcast(achieve, unpack(Map, Heap, Line, Deep));
      .broadcast(achieve, bind(pair(X, X, _), math.abs(Y) + my.twice(Y), Y));
      .broadcast(tell, ns::~note("é\n", -0.25, 1e300, [a | _])[weight(2), by(f(me))]);
      .broadcast(tell, {likes(Z) :- Z > 1});
      .broadcast(tellHow, {@taught +!trick(N) : likes(N) <- for (.range(I, 1, N)) { .print(I) }});
      .broadcast(achieve, trick(2));
      .broadcast(signal, bell);
      .wait(10);
      .broadcast(untell, ns::~note(_, _, _, _)).

+!nest(0, Term, Term).
+!nest(Left, Term, Deep) <- !nest(Left - 1, f(Term), Deep).

+!asks
   <- .findall(Name, provider(Name, _), Peers);
      .send(Peers, askOne, draw(_), Draws); .print(Draws);
      .send(peer7, askAll, heard(_, _), Heard); .print(Heard);
      .send(peer1, askHow, {+!trick(_)}, Plans); .print(Plans);
      .send(peer7, askOne, slow, Late, 100); .print(Late).

+!births
   <- .broadcast(achieve, breed);
      .wait(10);
      .all_names(All); .print(All);
      .kill_agent(child, 20); .kill_agent(peer4);
      .wait(30);
      .df_search(help, Helpers); .print("helpers ", Helpers).

+!files <- .send([peer1, peer7], achieve, save); .wait(10).

+provider(Who, _) <- .print(Who, " can help").
