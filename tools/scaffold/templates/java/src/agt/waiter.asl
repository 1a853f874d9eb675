!serve(40).

+!serve(Bill)
   <- shop.tip(Bill, 20, Tip);  // The class in src/java/shop/tip.java.
      deposit(Bill + Tip).      // An action of the environment.

// A percept.
+cash(Amount) <- .print("the till holds ", Amount).
