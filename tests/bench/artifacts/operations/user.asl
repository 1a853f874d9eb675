size(200000).

!start.

+!start : size(N)
    <- makeArtifact("counter", "Counter", [], Id);
       focus(Id);
       for (.range(I, 1, N)) { add(I mod 3, _) };
       add(0, Total);
       .wait(count(Total));
       .print("total ", Total);
       .stopMAS.
