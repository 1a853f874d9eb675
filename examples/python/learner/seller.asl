stock(12).
!trade(0).

+!trade(Day) : stock(Stock) & (Day = 5 | Stock = 0) <- learner.finish([Day, Stock]).
+!trade(Day) : stock(Stock)
   <- learner.choose([Day, Stock], Price);
      .broadcast(achieve, consider(Price));
      .wait(1000);
      !trade(Day + 1).

@sell[atomic]
+!sell(Price) : stock(Stock) & Stock > 0 <- -+stock(Stock - 1); learner.reward(Price).
+!sell(_).
