// shop.tip and shop.coin are in src/actions.cpp.
!settle(40).

+!settle(Bill)
   <- shop.tip(Bill, 20, Tip);
      .findall(Coin, shop.coin(Tip, Coin), Coins);
      .print("a tip of ", Tip, ", in the coins ", Coins).
