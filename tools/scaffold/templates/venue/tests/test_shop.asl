// `conatus test .` runs each plan that is labelled [test], each in a fresh run of the project.
{ include("conatus/testing.asl") }

@[test]
+!the_stand_is_in_the_workshop
   <- world.room(stand, Room);
      !assert_equals(workshop, Room).

// Tests run on the virtual clock, so this takes no time.
@[test]
+!a_repair_takes_less_than_an_hour
   <- world::post(repair, Job);
      .wait(world::posted(Job, done), 3600000);
      !assert_false(world::step(Job, _, _)).
