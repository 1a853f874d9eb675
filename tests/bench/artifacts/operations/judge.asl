!start.

+!start <- makeArtifact("shared", "Counter", [], _); .broadcast(achieve, work).

@last[atomic]
+done(_, _) : .findall(Sum, done(_, Sum), Sums) & .length(Sums, 5) & not ended
    <- +ended;
       .print("total ", math.sum(Sums));
       .stopMAS.
