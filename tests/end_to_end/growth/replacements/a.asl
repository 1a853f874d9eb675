stock(tea, 0).
!sell(1, done).
+!sell($i, Goal) : stock(Item, _) <- -+stock(Item, $i); !!Goal.
+!done.
