// `conatus test .` runs each plan that is labelled [test], each with a fresh environment.
{include("conatus/testing.asl")}

@[test]
+!a_tip_is_a_share_of_the_bill
   <- shop.tip(50, 10, Tip);
      !assert_equals(5, Tip).

@[test]
+!a_deposit_shows_in_the_till
   <- deposit(5);
      !assert_true(cash(25)).
