size(30000).

// Each operation changes a property that all five observe.
+!work : size(N) & .my_name(Me)
    <- lookupArtifact("shared", Id);
       focus(Id);
       for (.range(I, 1, N)) { add(I mod 3, _) };
       Total = 5 * N;
       .wait(count(Total));
       .send(judge, tell, done(Me, Total)).
