// Beliefs, and a rule.
price(tea, 3).
price(cake, 4).
stock(tea, 2).
stock(cake, 0).

available(Item) :- stock(Item, Count) & Count > 0.

// Plans: an event, when the plan applies, and what to do. The first that applies is used.
@[atomic]  // So that two customers cannot both get the last one.
+!sell(Item)[source(Customer)] : available(Item) & price(Item, Price)
   <- !take(Item);
      .send(Customer, tell, sold(Item, Price)).
+!sell(Item)[source(Customer)]
   <- .send(Customer, tell, sold_out(Item)).

+!take(Item) : stock(Item, Count)
   <- -stock(Item, Count);
      +stock(Item, Count - 1).
