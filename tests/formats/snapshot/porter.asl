load(1).
!start.
+!start <- .my_name(Me); .wait(2900); .df_search(clerk, [Clerk]); .send(Clerk, tell, ready(Me)).
+?weight(W) <- .wait(2800); W = 40.
