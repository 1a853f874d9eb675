// Keeps readings from several sources, and selects by their annotations.
size(200000).   // readings
!start.
+!start : size(Count) <- !read(Count, 1).
+!read(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!read(Left, Hash)
   <- +level(Hash mod 50)[source(probe), trust(Left mod 10), unit(cm)];
      ?level(Level)[trust(Trust), source(Who)];
      !weigh(Level, Weight)[trust(Trust)];
      -level(Level)[source(Who)];
      !read(Left - 1, (Hash * 31 + Weight) mod 1000003).
+!weigh(Level, Level * 2)[trust(Trust)] : Trust > 4.
+!weigh(Level, Level).
