// Announces each job, waits for every firm's reply, and awards it to the cheapest.
jobs([roof, wall, floor, moat]).
firms(3).

everyone_replied(Job) :- firms(Firms) & .count(reply(Job, _)[source(_)], Firms).

!build.

+!build : jobs(Jobs)
   <- for (.member(Job, Jobs)) { !contract(Job) };
      .print("all jobs are settled");
      .stopMAS.

+!contract(Job)
   <- .broadcast(tell, call_for_bids(Job));
      .wait(everyone_replied(Job), 2000, _);
      .findall(bid(Price, Firm), reply(Job, price(Price))[source(Firm)], Bids);
      !award(Job, Bids).

+!award(Job, []) <- .print("nobody bids for the ", Job).
+!award(Job, Bids)
   <- .min(Bids, bid(Price, Winner));
      .print(Winner, " wins the ", Job, " at ", Price, ", of ", .length(Bids), " bids");
      .send(Winner, achieve, do(Job));
      .wait(done(Job)).
