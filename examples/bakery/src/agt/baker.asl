minutes(bread, 40).
minutes(buns, 15).
minutes(pie, 30).
minutes(tart, 95).

+!supply([]).
+!supply([Dish | Rest]) <- !bake(Dish); !supply(Rest).

// The operation waits for a free shelf, and then for as long as the dish takes.
+!bake(Dish) : minutes(Dish, Minutes)
   <- bake(Dish, Minutes, Batch);
      .print("takes out the ", Dish, ", batch ", Batch).

-!bake(Dish)[env_failure_reason(too_long(Most))]
   <- .print("gives up on the ", Dish, ": the timer goes only to ", Most).

{ include("$jacamo/templates/common-cartago.asl") }
