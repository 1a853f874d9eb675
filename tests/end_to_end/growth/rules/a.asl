!main.
holds$i(X) :- base(X) | holds$next(X).
base(1).
+!main <- ?holds1(_).
