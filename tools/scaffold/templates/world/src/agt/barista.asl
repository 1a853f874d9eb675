// What the room tells an agent, and what an agent does to it, is in the namespace `world`.
+world::waiting(_)
   <- world::claim(Order);
      !serve(Order).

+!serve(Order) : Order = order(_, Guest, Product) & world.supplier(Product, Machine)
   <- world::go(Guest);
      world::attend(Order);
      .print("one ", Product, ", coming up");
      !make(Order, Machine);
      world::go(Guest);
      world::give(Order, Guest).

+!make(Order, Machine)
   <- world::go(Machine);
      world::occupy(Machine);
      world::reserve(Machine, Order);
      world::load(Machine, Order);
      world::release(Machine);
      world::pick(Order).
