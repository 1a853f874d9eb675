!sell.
+!sell
   <- .create_agent(buyer);
      .send(buyer, askOne, wants(_), _);
      .print("a \"fine\" day");
      conatus.trace(sale(price(2.5), paid(true), lines([line(item(tea), count(2))]), by(f(x))));
      conatus.trace(closing(9));
      conatus.metric(takings, 5);
      .kill_agent(buyer);
      open(till).
