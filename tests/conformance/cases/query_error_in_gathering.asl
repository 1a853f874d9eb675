// An action's error inside .findall or .count is only a false condition.
holds([a]). holds(none). holds([b]).
!main.
+!main
 <- .findall(X, holds(L) & .member(X, L), All); .print(All);
    .count(.member(_, none), N); .print(N).
