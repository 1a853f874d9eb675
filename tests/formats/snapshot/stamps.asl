{ namespace(ink, local) }
ink::colour(red).
+!stamp : ink::colour(Colour) <- .print("stamped in ", Colour).
