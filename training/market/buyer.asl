// Orders at each sale, pays, and passes news to its neighbour.
!settle.

+!settle
   <- .my_name(Me);
      .delete("buyer", Me, Digits);
      .term2string(Number, Digits);
      .concat(buyer, Number mod 24 + 1, Name);
      .term2string(Neighbour, Name);
      +me(Number, Neighbour).

+sale(Sale, Price)[source(Shop)]
   <- .wait(me(Number, _)); .send(Shop, tell, order(Sale, (Number * Price) mod 7)).

+!pay(_, 0).
+!pay(Sale, Money)[source(Shop)] <- .send(Shop, achieve, take(Money)); -+paid(Sale).

+!gossip(0, _).
+!gossip(Left, News) : me(Number, Neighbour)
   <- .send(Neighbour, achieve, gossip(Left - 1, News + Number)).

+!haggle(0, _).
+!haggle(Left, Bid)
   <- .send(shop, askOne, offer(Bid, _), offer(_, Asked));
      if (Left mod 4 == 0) { .send(shop, askOne, price(_), _) };
      !haggle(Left - 1, Asked + 1).
