// Every call fails three times, in three ways, and a failure plan tries again.
size(60000).    // calls
!start.
+!start : size(Count) <- !calls(Count, 1).
+!calls(0, Hash) <- .print("checksum ", Hash); .stopMAS.
+!calls(Left, Hash) <- !dial(0, Tries); !calls(Left - 1, (Hash * 31 + Tries + Left) mod 1000003).
+!dial(0, _) <- .fail.
+!dial(1, _) <- ?line_is_free.
+!dial(Try, Tries) <- !connect(Try); Tries = Try.
+!connect(Try) <- Try > 2.
-!dial(Try, Tries)[error(_)] <- !dial(Try + 1, Tries).
