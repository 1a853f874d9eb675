size(21000).

+!work : size(N)
    <- lookupArtifact("shared", Id);
       focus(Id);
       for (.range(I, 1, N)) { put(I mod 7) }.
