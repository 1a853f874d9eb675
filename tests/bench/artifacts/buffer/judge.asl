!start.

+!start <- makeArtifact("shared", "Buffer", [], _); .broadcast(achieve, work).

@last[atomic]
+done(_, _) : .findall(Sum, done(_, Sum), Sums) & .length(Sums, 3) & not ended
    <- +ended;
       .print("total ", math.sum(Sums));
       .stopMAS.
