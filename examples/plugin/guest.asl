!visit.

+!visit : tavern.free_stool(Stool) & Stool \== corner & tavern.sit(Stool)
   <- .print("sits by the ", Stool);
      (!order(stew); !order(pie)) |&| !drink;
      tavern.charge(tavern.with_tax(8), Bill);
      tavern.tip(Bill, 10, Tip);
      .print("pays ", Bill, " and tips ", Tip).

+!order(Dish) <- tavern.cook(Dish, Plate); .print("eats ", Plate).
-!order(Dish)[error_msg(Why)] <- .print("gets no ", Dish, ": ", Why).

+!drink <- tavern.pour(Mug); while (tavern.sip(Mug)) { .print("sips while the kitchen works") }.
