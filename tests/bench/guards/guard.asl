// It looks about four times a second. guard.lua is the same guard.
corner(0, 0, 0).  corner(1, 6, 0).  corner(2, 6, 6).  corner(3, 0, 6).

+!start(Delay) <- .wait(Delay + 240); !patrol(0).

+!patrol(Leg) : pos(X, Y) & game.player(PX, PY) & (PX - X) * (PX - X) + (PY - Y) * (PY - Y) < 400
                & partner(Partner)
   <- !go(PX, PY); .send(Partner, achieve, go(PX, PY)); .wait(240); !patrol(Leg).
+!patrol(Leg) : pos(X, Y) & target(X, Y) & post(PostX, PostY) & corner(Leg, DX, DY)
   <- !go(PostX + DX, PostY + DY); .wait(240); !patrol((Leg + 1) mod 4).
+!patrol(Leg) <- .wait(240); !patrol(Leg).

+!go(X, Y) <- -+target(X, Y); game.go(X, Y).
