{ include("conatus/contract_net.asl") }
{ include("../remote.asl") }

@[test] +!the_cheapest_performs_the_task
   <- !contract_net::award(wall, [dear, cheap], 1000, Winner, Price);
      !assert_equals([cheap, 10], [Winner, Price]);
      .wait(1);
      .findall(Agent, performed(wall, 10)[source(Agent)], Performers);
      !assert_equals([cheap], Performers).

@[test] +!a_tie_does_not_depend_on_who_answers_first
   <- !contract_net::award(roof, [dear, cheap], 1000, Winner, _);
      !assert_equals(cheap, Winner).

@[test] +!a_late_offer_is_left_out
   <- !contract_net::award(door, [cheap, dear, slow], 1000, Winner, _);
      !assert_equals([dear, 1], [Winner, conatus.seconds]).

@[test] +!a_patient_manager_gets_the_late_offer
   <- !contract_net::award(door, [cheap, dear, slow], 9000, Winner, _);
      !assert_equals([slow, 5], [Winner, conatus.seconds]).

@[test] +!it_fails_without_offers
   <- !attempt({ !contract_net::award(moat, [cheap, dear], 1000, _, _) });
      !assert_true(ended(no_offers)).

@[test] +!two_awards_at_once_keep_their_answers_apart
   <- !contract_net::award(wall, [cheap, dear], 1000, _, _)
      |&| !contract_net::award(door, [cheap, dear], 1000, _, _);
      .wait(1);
      !assert_true(performed(wall, 10)[source(cheap)]);
      !assert_true(performed(door, 3)[source(dear)]).
