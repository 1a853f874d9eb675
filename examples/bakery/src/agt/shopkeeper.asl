// A signal is an event, and leaves no belief.
+ready(Dish)[artifact_name(Oven)] <- .print("hears from the ", Oven, " that there is ", Dish).

// A property is a belief.
+batches(3) <- .print("opens the shop").

{ include("$jacamo/templates/common-cartago.asl") }
