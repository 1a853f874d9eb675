!close.
+!close <- .wait(world::gone(guest, 4)); .stopMAS.
