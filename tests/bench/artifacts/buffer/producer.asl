size(100000).

!start.

+!start : size(N)
    <- makeArtifact("buffer", "Buffer", [], _);
       for (.range(I, 1, N)) { put(I mod 7) }.
