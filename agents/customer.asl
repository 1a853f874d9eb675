// A customer, who orders at the counter and would like to sit with classmates.
// docs/bar.md describes it.
{ include("conatus/social.asl") }
{ include("conatus/conversation.asl") }
{ include("conatus/settings.asl") }

// The product is the agent's first draw, so that every condition sees the same orders.
!visit.
+!visit : .findall(Each, world.product(Each), Products) & random(Product, Products) & spot(Spot)
   <- !settings::apply;
      ?arrival(Seconds);
      .wait(Seconds * 1000);
      !state(outside);
      world::enter(Spot, _);
      !state(order);
      world::order(Product, Order);
      .wait(world::holding(Order));
      world::vacate;
      !state(choose);
      !take_chair;
      !state(consume);
      world::consume(Order);
      !state(leave);
      world::leave.

+!state(Name) <- conatus.trace(state(name(Name))).

arrival(Seconds) :- customer::arrival(Seconds).
arrival((Number - 1) * Interval)
   :- .my_name(Me) & world.property(Me, number, Number) & conatus.setting(interval, 1, Interval).
arrival(0).
spot(Spot) :- customer::spot(Spot) | Spot = spot.

// With no chair free, it stays standing. If another is quicker, it chooses again.
+!take_chair
    : .findall(Chair, world.free_place(chair, Chair), Free)
    & Free \== []
    & social::drawn_rule(sit(_), Rule)
   <- !choose_chair(Rule, Free, Chair);
      world::reserve(Chair);
      !state(sit);
      world::go(Chair);
      world::sit(Chair);
      for (table(Chair, Table) & sits_at(Table, Other) & is_classmate(Other)) {
         !conversation::hold(Other, greeting)
      }.
+!take_chair.
-!take_chair[env_failure_reason(taken(_))] <- !take_chair.

+!choose_chair(performance, Free, Chair) <- ?random(Chair, Free).
+!choose_chair(social, Free, Chair)
   <- .findall(Other,
               world.instance(chair, Each)
               & world.holder(Each, Other)
               & world.class(Other, customer),
               Others);
      !social::gather(sit(_), none, Others, Bids);
      .findall(bid(Bidder, Table), .member(bid(Bidder, sit(Table), _, _, 1), Bids), Offers);
      ?best_chair(Free, Offers, Chair) & table(Chair, Chosen);
      conatus.trace(seat_auction(bids(Offers), table(Chosen))).

social::utility(external, call(Caller, sit(Table), _), 1)
   :- default::is_classmate(Caller) & world::place(Chair) & default::table(Chair, Table).

// At the first table with a bid, or else at an empty one, or else anywhere.
best_chair(Free, Offers, Chair)
   :- .member(Chair, Free) & table(Chair, Table) & .member(bid(_, Table), Offers).
best_chair(Free, _, Chair)
   :- .setof(Table, world.instance(chair, Each) & world.holder(Each, _) & table(Each, Table), Taken)
    & .shuffle(Free, Shuffled)
    & .member(Chair, Shuffled)
    & table(Chair, Table)
    & not .member(Table, Taken).
best_chair(Free, _, Chair) :- random(Chair, Free).

table(Chair, Table) :- world.property(Chair, of, Table).
sits_at(Table, Other)
   :- world.part(Table, Chair) & world.holder(Chair, Other) & not .my_name(Other).
is_classmate(Other) :- world::class(_, Class) & world.related(class, Other, Class).
random(Item, List) :- .shuffle(List, [Item | _]).
