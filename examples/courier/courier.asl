// Rules find a route, and failure plans deal with what the map does not show.
road(depot, bridge, 2).  road(bridge, market, 2).
road(depot, hill, 3).  road(hill, market, 4).
road(market, harbour, 1).

at(depot).
flooded(bridge, market).

link(From, To, Length) :- (road(From, To, Length) | road(To, From, Length)) & not closed(From, To).

route(Place, Place, _, [], 0).
route(From, To, Seen, [Next | Rest], First + Others)
   :- link(From, Next, First)
    & not .member(Next, Seen)
    & route(Next, To, [Next | Seen], Rest, Others).

shortest(From, To, Stops)
   :- .findall(way(Length, Way), route(From, To, [From], Way, Length), Ways)
    & .min(Ways, way(_, Stops)).

!round.

+!round <- !deliver(harbour); !deliver(island); .print("finished").

+!deliver(Place) : at(Here) & shortest(Here, Place, Stops)
   <- .print("going to the ", Place, " by ", Stops);
      for (.member(Stop, Stops)) { !drive(Stop) };
      .print("delivered at the ", Place).

-!deliver(Place)[error(flood), road(From, To)]
   <- .print("the road from ", From, " to ", To, " is flooded");
      +closed(From, To);
      !deliver(Place).
-!deliver(Place)[error(no_applicable)] <- .print("there is no way to the ", Place).

+!drive(To) : at(From) & flooded(From, To) <- .fail(error(flood), road(From, To)).
+!drive(To) <- -+at(To).
