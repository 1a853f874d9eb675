{ register_function("twice", 1, "doubled") }

parcel(a, 3). parcel(b, 5). parcel(c, 8). parcel(d, 13).
heavy(Name, Weight) :- parcel(Name, Weight) & Weight > 4.
doubled(X, Y) :- Y = 2 * X.

!sort. !pair. !guard. !retry. !learn. !listen. !late. !rest. !crowd. !hire. !weigh.

+!greet : desk(Desk) <- .wait(3000); .print("at the ", Desk, " desk").

// A loop in a rule and in an action, with a collection that a belief shares.
+!sort
   <- .set.create(Seen); +seen(Seen); .map.create(Map); .map.put(Map, open, box(Unknown));
      for (heavy(Name, Weight) & .member(Side, [left, right])) {
        .set.add(Seen, Name); .wait(700); .random(R);
        .print(Name, " goes ", Side, " ", twice(Weight), " ", math.floor(R * 100));
        conatus.metric(sorted, Weight, sum);
      };
      ?seen(Same); Unknown = lid; .map.get(Map, open, Box); .print(Same, " ", Box).

+!pair <- (.wait(2600); .print(first)) |&| (.wait(900); !count(3, N); .print(second, N)).
+!count(0, 0).
+!count(N, M) <- .wait(600); !count(N - 1, K); M = K + 1.

+!guard : true <: closed <- .wait(60000). {
   +alarm(Where) <- .print("alarm at ", Where); +closed.
}

+!retry <- !slow[hard_deadline(2700)].
+!slow <- .wait(9000).
-!slow[error(Error)] <- .wait(100); .print("gave up: ", Error).

+!learn
   <- .add_plan({ +!taught(X) <- .wait(2800); .print("taught ", X) });
      .add_plan("+!spare <- .print(spare).");
      .asserta({ light(P) :- parcel(P, W) & W < 4 });
      -parcel(d, _); .include("stamps.asl", post);
      Body = { .wait(2550); .print("body ", Late) }; Late = done;
      !!taught(1); Body; ?light(P); .print("light ", P); !spare; !post::stamp.

+!listen <- .df_register(clerk); .wait(ready(_) & ready(porter2)); .print(ready); ++alarm(door).
+!late <- .at("now +4 s", "+!ask"); .wait({ +ready(Who) }); .print(Who, " is first").
+!ask <- .send([porter1, porter2], askOne, load(_), Loads); .print(Loads); .resume(nap).
+!weigh <- .send(porter1, askOne, weight(_), Answer); .print(Answer).
+!rest <- !!nap; .wait(10); .suspend(nap).
+!nap <- .wait(20); conatus.setting(bonus, 0, Bonus); .print("bonus ", Bonus).
+!crowd <- for (.range(N, 1, 20)) { +rumour[heard(N)] }; .wait(3100); .count(rumour[heard(_)], All); .print(All).
+!hire <- .create_agent(extra); .kill_agent(extra, 3300); .wait(3200); .create_agent(extra, "temp.asl").
