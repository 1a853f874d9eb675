size(40000).

!start.

+!start <- makeArtifact("counter", "Counter", [], _).

@last[atomic]
+watching : .count(watching[source(_)], 10) & not started <- +started; !!count.

+!count : size(N) <- for (.range(_, 1, N)) { add(1, _) }.

@sum[atomic]
+seen(_) : .findall(S, seen(S)[source(_)], All) & .length(All, 10) & not ended
    <- +ended;
       .print("changes seen ", math.sum(All));
       .stopMAS.
