// Bids up to its own value for a lot.
paid(0).
value(Lot, Value) :- seat(Seat) & Value = 10 + (Lot * Seat * 7 + Seat * Seat) mod 31.
+seat(_)[source(Auctioneer)] <- .send(Auctioneer, tell, seated).
+!consider(Lot, Round, Asked)[source(Auctioneer)] : value(Lot, Value) & Value >= Asked & seat(Seat)
   <- .send(Auctioneer, tell, bid(Lot, Round, math.min(Value, Asked + Seat))).
+!consider(Lot, Round, _)[source(Auctioneer)] <- .send(Auctioneer, tell, pass(Lot, Round)).
@pay[atomic]
+won(Lot, Price)[source(Auctioneer)] : paid(Before)
   <- -+paid(Before + Price); -won(Lot, Price)[source(Auctioneer)].
