// The contract net protocol: R. G. Smith, "The Contract Net Protocol" (1980).
// docs/contract_net.md says how to use it.

// Asks each of Bidders for offer(Task, Price), and gives the task to the cheapest of those that
// answer within Timeout milliseconds. Fails with error(no_offers) if none makes an offer.
+!contract_net::award(Task, Bidders, Timeout, Winner, Price)
   <- .send(Bidders, askOne, offer(Task, _), Answers, Timeout);
      .findall(bid(Offered, Bidder), .member(offer(_, Offered)[source(Bidder)], Answers), Bids);
      if (Bids == []) { .fail(error(no_offers), error_msg("nobody made an offer")) };
      .min(Bids, bid(Price, Winner));
      .send(Winner, achieve, perform(Task, Price)).
