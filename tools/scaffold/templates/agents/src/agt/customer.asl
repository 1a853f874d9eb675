// A goal to start with.
!shop.

+!shop
   <- .send(seller, achieve, sell(tea));
      .send(seller, achieve, sell(cake)).

// What the seller tells this agent becomes a belief, and so an event.
+sold(Item, Price) <- .print("bought ", Item, " for ", Price).
+sold_out(Item) <- .print("there is no ", Item, " left").
