// `conatus test .` runs each plan that is labelled [test], each in a fresh run of the project.
{ include("conatus/testing.asl") }
{ include("seller.asl") }

@[test]
+!taking_lowers_the_stock
   <- !take(tea);
      ?stock(tea, Count);
      !assert_equals(1, Count).

@[test]
+!what_is_out_of_stock_is_not_available
   <- !assert_true(available(tea));
      !assert_false(available(cake)).
