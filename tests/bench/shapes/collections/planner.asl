// Finds shortest paths in a graph, with a priority queue, a set and a map.
size(150).      // searches
nodes(200).
edge(From, To, Cost) :- nodes(N) & .member(K, [1, 7, 31]) & To = (From * K + K + 2) mod N & Cost = 1 + (From + K) mod 9.
!start.
+!start : size(Count) <- !search(Count, 1).
+!search(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!search(Left, Hash) : nodes(N)
   <- .queue.create(Open, priority);
      .set.create(Closed);
      .map.create(Best);
      .queue.add(Open, at(0, Hash mod N));
      .map.put(Best, Hash mod N, 0);
      while (.length(Open) > 0) {
         .queue.remove(Open, at(Distance, Node));
         if (not .member(Node, Closed)) { .set.add(Closed, Node); !relax(Node, Distance, Open, Best); };
      };
      .findall(Value, .map.value(Best, Value), Values);
      .set.difference(Closed, [0, 1, 2, 3]);
      !search(Left - 1, (Hash * 31 + math.sum(Values) + .length(Closed)) mod 1000003).
+!relax(Node, Distance, Open, Best)
   <- for (edge(Node, Next, Cost)) {
         if (not .map.get(Best, Next, _) | .map.get(Best, Next, Known) & Distance + Cost < Known) {
            .map.put(Best, Next, Distance + Cost);
            .queue.add(Open, at(Distance + Cost, Next));
         };
      }.
