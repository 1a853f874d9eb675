next(early, late).
next(late, keeper).

!run.

+!run : .my_name(Me) & next(Me, Next)
    <- in(baton, Me, Lap); .print("lap ", Lap); out(baton, Next, Lap + 1).

{ include("$jacamo/templates/common-cartago.asl") }
