{ include("conatus/conversation.asl") }
{ include("conatus/settings.asl") }

conversation::wording(wish(order(_, _, What)), ["My doctor sent me for the ", What, "."]).

!visit.
+!visit : .findall(Each, world.product(Each), All) & .shuffle(All, [Need | _])
   <- .wait(math.random(300) * 1000);
      world::enter(bed, _);
      world::order(Need, Order);
      .wait(world::holding(Order));
      world::consume(Order);
      world::leave.
