!goal1.
@label$i +!goal$i : fact$i(X) <- .abolish(fact$i(X)); !!goal$next.
fact$i($i).
+!Last.
