// Delivers parcels with declarative goals. Doors stick and batteries run down, so plans fail.
size(12000).    // parcels
at(0).
charge(9).
step_to(From, To, From + 1) :- From < To.
step_to(From, To, From - 1) :- From > To.
!start.
+!start : size(Count) <- !deliver(Count, 1).
+!deliver(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!deliver(Left, Hash)
   <- Room = Hash mod 6;
      -+pushes(Left mod 3);
      !at(Room);
      !open(Room);
      !signed(Left);
      -open(Room);
      -signed(Left);
      ?charge(Charge);
      !deliver(Left - 1, (Hash * 31 + Charge + Left) mod 1000003).

// Blind commitment, written out: go on until the goal is believed.
+!at(Room) : at(Room).
+!at(Room) : at(Here) & step_to(Here, Room, Next) <- !spend; -+at(Next); !at(Room).
-!at(Room)[flat] <- -+charge(9); !at(Room).
+!spend : charge(Charge) & Charge > 0 <- -+charge(Charge - 1).
+!spend <- .fail(flat).

// Backtracking: test the goal afterwards, and try again if that fails.
+!open(Room) : open(Room).
+!open(Room) <- !push(Room); ?open(Room).
-!open(Room) <- !open(Room).
+!push(Room) : pushes(0) <- +open(Room).
+!push(_) : pushes(More) <- -+pushes(More - 1).

{begin dg(signed(Parcel))}
+!signed(Parcel) : Parcel mod 4 == 0 <- +knocked; -knocked; +signed(Parcel).
+!signed(Parcel) <- +signed(Parcel).
{end}
