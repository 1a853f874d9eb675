// A failure that nothing handles is told to each goal that it ends.
!outer.
+!outer <- !inner.
+!inner <- .fail.
^!outer[state(S)] <- .print(outer, " ", S).
^!inner[state(S)] <- .print(inner, " ", S).
