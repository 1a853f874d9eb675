// Collects gold on a grid that is kept in beliefs, by way of the best neighbouring cell.
size(25000).    // steps
width(16).
pos(0, 0).
score(0).
direction(1, 0).
direction(-1, 0).
direction(0, 1).
direction(0, -1).
inside(X, Y) :- width(W) & X >= 0 & Y >= 0 & X < W & Y < W.
free(X, Y) :- inside(X, Y) & not cell(X, Y, rock).
neighbour(X, Y, NX, NY) :- direction(DX, DY) & NX = X + DX & NY = Y + DY & free(NX, NY).
distance(X1, Y1, X2, Y2, math.abs(X1 - X2) + math.abs(Y1 - Y2)).
visits(X, Y, N) :- visited(X, Y, N).
visits(X, Y, 0) :- not visited(X, Y, _).
!start.
+!start : size(Count) & width(W)
   <- for (.range(X, 0, W - 1) & .range(Y, 0, W - 1) & X mod 4 == 2 & (X + Y) mod 3 == 1) {
         +cell(X, Y, rock);
      };
      for (.range(I, 1, 8)) { !bury(I * 37); };
      !choose;
      !walk(Count, 1).
+!bury(Seed) : width(W) & X = Seed mod W & Y = (Seed div W) mod W & not cell(X, Y, _)
   <- +cell(X, Y, gold).
+!bury(Seed) <- !bury(Seed + 7).
+!choose : pos(X, Y)
   <- .findall(gold(D, GX, GY), cell(GX, GY, gold) & distance(X, Y, GX, GY, D), Golds);
      .min(Golds, gold(_, TX, TY));
      -+target(TX, TY);
      .abolish(visited(_, _, _)).
+!walk(0, Hash) : score(Score) <- .print("checksum ", Hash + Score); .stopMAS.
+!walk(Left, Hash) : pos(X, Y) & cell(X, Y, gold) & score(Score)
   <- -cell(X, Y, gold); -+score(Score + 1); !bury(Hash); !choose;
      !walk(Left - 1, (Hash * 31 + Score) mod 1000003).
+!walk(Left, Hash) : pos(X, Y) & target(TX, TY)
   <- .findall(option(D + 2 * N, NX, NY),
               neighbour(X, Y, NX, NY) & distance(NX, NY, TX, TY, D) & visits(NX, NY, N), Options);
      .min(Options, option(_, BX, BY));
      ?visits(X, Y, Times);
      -visited(X, Y, _);
      +visited(X, Y, Times + 1);
      -+pos(BX, BY);
      !walk(Left - 1, (Hash * 31 + BX * 16 + BY) mod 1000003).
