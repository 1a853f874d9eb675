state(1).
!act.
+!act : state($i) <- -+state($next).
