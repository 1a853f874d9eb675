// Announces sales, takes orders, and haggles with one buyer at a time.
price(10).
takings(0).

!open(120).

+!open(0) <- .send(buyer1, achieve, haggle(6000, 1)).
+!open(Sale) : price(Price)
   <- .broadcast(tell, sale(Sale, Price)[ends(soon)]);
      .wait(.count(order(Sale, _)[source(_)], 24));
      .findall(wish(Amount, Buyer), order(Sale, Amount)[source(Buyer)], Wishes);
      .sort(Wishes, [wish(_, Least) | Others]);
      .send(Least, achieve, gossip(60, Sale));
      for (.member(wish(Amount, Buyer), Others)) {
         .send(Buyer, achieve, pay(Sale, Amount * Price))
      };
      .abolish(order(Sale, _));
      .broadcast(untell, sale(Sale, Price)[ends(soon)]);
      -+price(Price mod 13 + 2);
      .wait(10);
      !open(Sale - 1).

@take[atomic]
+!take(Money)[source(Buyer)] : takings(Before)
   <- -+takings(Before + Money); .send(Buyer, signal, thanks).

+?offer(Bid, Asked) : price(Price) <- Asked = (Bid + Price) / 2.
