{ include("conatus/navigation.asl") }
{ include("../remote.asl") }

navigation::style("../../../examples/clones/recordings/synthetic_direct.csv").

+!assert_faces(Target) : navigation::pose(Pose) & navigation::style(File)
   <- navigation.load(File, Clone);
      !assert_true(navigation.arrived(Clone, Pose, Target)).

@[test] +!it_walks_up_to_another_agent
   <- !navigation::approach(host);
      !assert_faces([3, 0, 180]);
      !assert_greater_than(conatus.seconds, 1).

@[test] +!it_follows_a_target_that_moves
   <- !navigation::approach(host)
      |&| (.wait(500); .send(host, tell, navigation::pose([5, 1, 180])));
      !assert_faces([5, 1, 180]).

@[test] +!it_gives_up_on_a_target_that_dies
   <- !attempt({ !navigation::approach(host) }) |&| (.wait(500); .kill_agent(host));
      !assert_true(ended(target_gone)).

@[test] +!a_new_approach_interrupts_the_old
   <- !attempt({ !navigation::approach(host) })
      |&| (.wait(500); !navigation::approach([0, 4, 270]));
      !assert_true(ended(interrupted));
      !assert_faces([0, 4, 270]).

@[test] +!it_needs_a_style
   <- .abolish(navigation::style(_));
      !attempt({ !navigation::approach(host) });
      !assert_true(ended(no_style)).
