!main.
+!main : conatus.parameter(n, N)
   <- .findall(I, .range(I, 1, N), List);
      .shuffle(List, Mixed); .union(List, Mixed, All); .difference(All, Mixed, []);
      .concat(List, Mixed, Both); .delete(1, Both, Rest); .sort(Rest, Sorted);
      .term2string(Sorted, Text); .term2string(Read, Text); Read == Sorted;
      .count(.substring(",", Text, _), _); .count(.nth(_, Text, _), _); .count(.nth(_, Both, _), _).
