// Bids for the jobs that it has a rate for. Each job that it has won makes it dearer.
price(Job, Rate + 10 * Won) :- rate(Job, Rate) & .count(won(_), Won).

+call_for_bids(Job)[source(Builder)] : price(Job, Price)
   <- .send(Builder, tell, reply(Job, price(Price))).
+call_for_bids(Job)[source(Builder)]
   <- .send(Builder, tell, reply(Job, refusal)).

+!do(Job)[source(Builder)]
   <- +won(Job);
      .print("building the ", Job);
      .send(Builder, tell, done(Job)).
