// Interprets a workflow: its goals, guards and effects are data, and are run from variables.
size(20000).    // cases
task(check, case(Id) & Id mod 5 > 0, weigh(Id), checked(Id)).
task(check, case(Id), reject(Id), rejected(Id)).
task(price, checked(Id) & weight(W), charge(W, Id mod 7), priced(Id)).
task(price, rejected(Id), charge(0, 1), priced(Id)).
task(ship, priced(Id) & not rejected(Id), route(Id mod 3), closed(Id)).
task(ship, priced(Id), route(none), closed(Id)).
stages([check, price, ship]).
total(0).
!start.
+!start : size(Count) <- !cases(Count, 1).
+!cases(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!cases(Left, Hash) : stages(Stages)
   <- +case(Hash);
      !each(Stages, [case(Hash)], Facts);
      for (.member(Fact, Facts)) { -Fact; };
      Query = total(Total);
      ?Query;
      !cases(Left - 1, (Hash * 31 + Total + Left) mod 1000003).
+!each([], Facts, Facts).
+!each([Stage | Stages], Before, Facts) : task(Stage, Guard, Goal, Effect) & Guard
   <- !Goal;
      +Effect;
      Effect =.. [_, Name, _, _];
      Note =.. [default, latest, [Name], []];
      -+Note;
      !each(Stages, [Effect | Before], Facts).
+!weigh(Id) <- -+weight(Id mod 13).
+!reject(_) <- !add(1).
+!charge(Weight, Rate) <- !add(Weight * Rate).
+!route(none).
+!route(Zone) <- !add(Zone + 2).
+!add(Amount) : total(Total) <- -+total((Total + Amount) mod 9973).
