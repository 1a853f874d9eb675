// Moves money between modules, each with its own beliefs and plans.
size(150000).   // transfers
{begin namespace(north)}
balance(1000).
+!change(Amount) : balance(Old) <- -+balance(Old + Amount).
{end}
{begin namespace(south)}
balance(1000).
+!change(Amount) : balance(Old) <- -+balance(Old + Amount).
{end}
pair(0, north, south).
pair(1, south, north).
!start.
+!start : size(Count) <- !move(Count, 1).
+!move(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!move(Left, Hash) : pair(Hash mod 2, From, To)
   <- !From::change(-(Hash mod 7));
      !To::change(Hash mod 7);
      ?north::balance(North);
      !move(Left - 1, (Hash * 31 + math.abs(North)) mod 1000003).
