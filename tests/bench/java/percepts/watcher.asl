// After each action it perceives 200 readings, of which 10 have changed.

size(5000).  // actions

!start.

+!start : size(Size) <- !watch(Size, 1).

+!watch(0, Hash)
   <- .print("checksum ", Hash);
      .stopMAS.
+!watch(Left, Hash)
   <- sample;
      Sensor = Left mod 200;
      ?reading(Sensor, Value);
      !!watch(Left - 1, (Hash * 31 + Value) mod 1000003).
