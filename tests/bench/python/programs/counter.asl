// Replaces two beliefs on every pass.
count(0).
hash(1).

+!start
   <- while (count(N) & N < 15000) {
         ?hash(H);
         -+hash((H * 31 + N) mod 1000003);
         -+count(N + 1);
      };
      ?hash(Hash);
      .print(Hash).
