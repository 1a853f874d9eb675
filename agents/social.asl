// The Social library: sealed-bid auctions that weigh performance against company.
// After Francisco Grimaldo, Miguel Lozano, Fernando Barber and Guillermo Vigueras, "Animating
// groups of Socially Intelligent Agents". docs/social.md lists its goals and hooks.
{ begin namespace(social) }

// Bidding. A call is call(Auctioneer, Task, AuctioneersNextTask).

bid(Call, Me, Performance, Internal, External)
   :- .my_name(Me)
    & (task::status(Status) | Status = none)
    & (printed_give_utility & AsPrinted = true | AsPrinted = false)
    & (utility(performance, Call, Performance)
       | Status \== none & social.performance(Call, Status, AsPrinted, Performance)
       | Performance = 0)
    & (utility(internal, Call, Internal)
       | Status \== none & social.internal(Call, Status, Internal)
       | Internal = 0)
    & (utility(external, Call, External)
       | Status \== none & social.external(Call, Status, External)
       | External = 0).

// Bids is a list of bid(Bidder, Task, Performance, Internal, External). A bidder may fill in
// whatever Task leaves open. One that is silent or dead has no bid.
+!gather(Task, Next, Bidders, Bids) : .my_name(Me) & (patience(Patience) | Patience = 250)
   <- .send(Bidders, askOne, social::bid(call(Me, Task, Next), _, _, _, _), Answers, Patience);
      .findall(bid(Bidder, Task, P, I, E),
               .member(social::bid(call(_, Task, _), Bidder, P, I, E), Answers), Bids).
-!gather(Task, Next, Bidders, Bids)[error(receiver_not_found)]
   <- .all_names(Alive);
      .findall(Bidder, .member(Bidder, Bidders) & .member(Bidder, Alive), Rest);
      !gather(Task, Next, Rest, Bids).

// The auction

drawn_rule(Task, Rule) :- rule(Task, Rule).
drawn_rule(_, social) :- sociability(Sociability) & .random(Draw) & Draw < Sociability.
drawn_rule(_, performance).

+!auction(Task, Next, Bidders, outcome(Rule, Winner, Partner))
   <- !gather(Task, Next, Bidders, Raw);
      ?weighed(Task, Raw, Bidders, Bids);
      ?drawn_rule(Task, Rule);
      ?winner(Rule, Task, Bids, Winner, Partner) | usual_winner(Rule, Bids, Winner, Partner);
      !record(Task, Rule, Bids, Winner, Partner);
      if (not .my_name(Winner)) { !count_favour(Winner, 0, 1); !thank(Winner) }.

// Each becomes bid(Bidder, Performance, Internal, External, InternalWeight, ExternalWeight).
weighed(Task, Raw, Bidders, Bids)
   :- (task::site(Task, Site) & .ground(Site) | Site = here)
    & (.member(Weighting, [none, printed]) & weighting(Weighting) | Weighting = swapped)
    & .findall(favours(Other, Done, Received), social::favours(Other, Done, Received), Favours)
    & social.weigh(Raw, Bidders, Site, Favours, Weighting, Bids).

score(performance, bid(Bidder, Score, _, _, _, _), Bidder, Score).
score(internal, bid(Bidder, _, Utility, _, Weight, _), Bidder, Score)
   :- not .my_name(Bidder) & Score = Utility * Weight.
score(external, bid(Bidder, _, _, Utility, _, Weight), Bidder, Score)
   :- not .my_name(Bidder) & Score = Utility * Weight.

// The first answer is the highest score above zero, or else none with 0.
best(Kind, Bids, Bidder, Best)
   :- .findall(Score, .member(Bid, Bids) & social::score(Kind, Bid, _, Score), Scores)
    & .max([0 | Scores], Best)
    & (Best == 0 & Bidder = none | Best > 0 & .member(Bid, Bids) & score(Kind, Bid, Bidder, Best)).

usual_winner(performance, Bids, Winner, none)
   :- .my_name(Me)
    & best(performance, Bids, Bidder, Best)
    & ((Best == 0 | .member(bid(Me, Best, _, _, _, _), Bids)) & Winner = Me | Winner = Bidder).
usual_winner(social, Bids, Winner, Partner)
   :- best(internal, Bids, Doer, Internal)
    & best(external, Bids, Stayer, External)
    & (External >= Internal & .my_name(Winner) & Partner = Stayer
       | Winner = Doer & Partner = Doer).

+!record(Task, Rule, Bids, Winner, Partner) : conatus.is_traced
   <- .findall(bid(bidder(Bidder), performance(P), internal(I), external(E), internal_weight(IW),
                   external_weight(EW)),
               .member(bid(Bidder, P, I, E, IW, EW), Bids), Records);
      conatus.trace(auction(task(Task), rule(Rule), bids(Records), winner(Winner),
                            partner(Partner))).
+!record(_, _, _, _, _).

// Reciprocity. favours(Other, Done, Received) counts the tasks that this agent has accepted from
// Other, and that Other has accepted from it.

account(Other, Done, Received) :- favours(Other, Done, Received).
account(Other, 0, 0) :- not favours(Other, _, _).

balance(Balance)
   :- .findall(Net, social::favours(_, Done, Received) & Net = Done - Received, All)
    & Balance = math.sum(All).

@count_favour[atomic]
+!count_favour(Other, MoreDone, MoreReceived) : account(Other, Done, Received)
   <- -favours(Other, _, _); +favours(Other, Done + MoreDone, Received + MoreReceived).

+!thank(Winner) <- .send(Winner, achieve, social::take_credit).
-!thank(_)[error(receiver_not_found)].
+!take_credit[source(Auctioneer)] <- !count_favour(Auctioneer, 1, 0).

// Self-regulation, which runs for ever. OrderTime is the seconds that one unaided order takes.

animation(Served, OrderTime, Workers, Seconds, Animation)
   :- Animation = 1.35 * OrderTime * Served / (Workers * Seconds).

+!regulate(OrderTime, Workers) <- .wait(60000); !keep_regulating(OrderTime, Workers).

+!keep_regulating(OrderTime, Workers) : .my_name(Me)
   <- .wait(60000);
      if (world::waiting(_) & world::friend(Me, _) & sociability(Old)) {
         Now = conatus.seconds;
         world.hand_overs(Times);
         .count(.member(Time, Times) & Time > Now - 60, Served);
         ?animation(Served, OrderTime, Workers, 60, Animation);
         .findall(Chat, world::friend(Me, Friend) & Chat = world.time_spent(Friend, chat), Chats);
         New = social.regulated(Old, Animation, world.time_spent(Me, chat) / Now,
                                math.mean(Chats) / Now);
         -+sociability(New);
         conatus.trace(sociability(value(New)))
      };
      !keep_regulating(OrderTime, Workers).

{ end }
