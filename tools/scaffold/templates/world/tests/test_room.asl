// `conatus test .` runs each plan that is labelled [test], each in a fresh run of the project.
{ include("conatus/testing.asl") }

@[test]
+!the_machine_makes_coffee
   <- world.supplier(coffee, Machine);
      !assert_equals(machine, Machine).

// Tests run on the virtual clock, so this takes no time.
@[test]
+!the_guest_is_served_within_a_minute
   <- .wait(world::served(1), 60000);
      ?world::seated(ann, Seat);
      !assert_equals(stool, Seat).
