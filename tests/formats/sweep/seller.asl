!sell.
+!sell : conatus.parameter(buyers, Buyers) & conatus.parameter(greed, Greed)
   <- conatus.metric(price, Buyers * Greed + math.random);
      if (Greed > 0) { conatus.metric("-loss, net", 1e-7); conatus.metric(greed, 1 / 0) }.
