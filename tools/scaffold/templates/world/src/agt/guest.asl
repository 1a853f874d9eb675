!visit.

+!visit
   <- !sit_down;
      world::order(coffee, Order);
      .print("a coffee, please");
      .wait(world::holding(Order));
      world::consume(Order);
      .print("that was good").

+!sit_down : world.free_place(stool, Stool)
   <- world::go(Stool);
      world::sit(Stool).
