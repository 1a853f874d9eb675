// `conatus test .` runs each plan that is labelled [test], each in a fresh run of the project.
{ include("conatus/testing.asl") }

@[test]
+!a_tip_is_a_share_of_the_bill
   <- shop.tip(40, 15, Tip);
      !assert_equals(6, Tip).

@[test]
+!the_largest_coins_come_first
   <- .findall(Coin, shop.coin(24, Coin), Coins);
      !assert_equals([10, 10, 2, 2], Coins).
