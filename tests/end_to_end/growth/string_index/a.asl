!main.
+!main : conatus.parameter(n, N)
   <- .findall(I, .range(I, 1, N), List);
      .concat("é", List, Text);
      for (.range(I, 1, .length(Text))) {
         .nth(I - 1, Text, Character); .substring(Character2, Text, I - 1, I);
         Character == Character2; .length(Text) >= I
      }.
