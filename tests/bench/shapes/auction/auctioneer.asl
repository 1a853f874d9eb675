// Holds rising auctions. Each round waits on a condition: that every bidder has bid or passed.
size(2000).     // lots
bidders(5).
all_in(Lot, Round) :- bidders(N) & .count(bid(Lot, Round, _)[source(_)]) + .count(pass(Lot, Round)[source(_)]) == N.
!start.
+!start : size(Count) & bidders(N)
   <- for (.range(I, 1, N)) { .concat(bidder, I, Name); .send(Name, tell, seat(I)); };
      .wait(.count(seated[source(_)], N));
      !sell(Count, 1).
+!sell(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!sell(Lot, Hash) <- !round(Lot, 1, 10, Price); !sell(Lot - 1, (Hash * 31 + Price) mod 1000003).
+!round(Lot, Round, Asked, Price)
   <- .broadcast(achieve, consider(Lot, Round, Asked));
      .wait(all_in(Lot, Round));
      .findall(offer(Value, Who), bid(Lot, Round, Value)[source(Who)], Offers);
      .abolish(bid(Lot, _, _));
      .abolish(pass(Lot, _));
      if (.length(Offers) > 1) {
         .max(Offers, offer(Highest, _));
         !round(Lot, Round + 1, Highest + 5, Price);
      } elif (Offers = [offer(Price, Winner)]) {
         .send(Winner, tell, won(Lot, Price));
      } else {
         Price = Asked;
      }.
