// `conatus test .` runs each plan that is labelled [test], each in a fresh run of the project.
{ include("conatus/testing.asl") }

@[test]
+!a_tip_is_a_share_of_the_bill
   <- shop.tip(50, 10, Tip);
      !assert_equals(5, Tip).

@[test]
+!a_deposit_shows_in_the_till
   <- .wait(cash(68));  // The waiter has paid in.
      deposit(2);
      !assert_true(cash(70)).
