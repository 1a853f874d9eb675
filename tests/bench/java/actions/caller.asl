// Calls one Java action in a body, and backtracks into another in a context.

size(400000).  // passes

!start.

+!start : size(Size) <- !pass(Size, 1).

+!pass(0, Hash)
   <- .print("checksum ", Hash);
      .stopMAS.
+!pass(Left, Hash) : calc.digit(Hash, Digit) & Digit > 4
   <- calc.mix(Hash, [Left, Digit], Next);
      !!pass(Left - 1, Next).
+!pass(Left, Hash)
   <- calc.mix(Hash, [Left], Next);
      !!pass(Left - 1, Next).
