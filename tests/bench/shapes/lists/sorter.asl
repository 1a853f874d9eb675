// Builds lists, and sorts, joins, searches and folds them.
size(12000).    // lists
total([], 0).
total([Head | Tail], Sum) :- total(Tail, Rest) & Sum = Head + Rest.
!start.
+!start : size(Count) <- !round(Count, 1).
+!round(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!round(Left, Hash)
   <- .findall((Hash + I * I * 7) mod 101, .range(I, 1, 24), Items);
      .sort(Items, Sorted);
      .reverse(Sorted, Reversed);
      .concat(Sorted, Reversed, Both);
      .difference(Both, [1, 2, 3, 5, 8, 13], Kept);
      .nth(5, Both, Sixth);
      .count(.member(X, Both) & X > 50, Large);
      ?total(Kept, Sum);
      !round(Left - 1, (Hash * 31 + Sixth + Large + Sum) mod 1000003).
