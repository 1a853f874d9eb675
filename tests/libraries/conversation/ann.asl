{ include("talker.asl") }

task(use(order(1, xia, bolt), lathe)).

@[test] +!an_order_is_taken_in_three_turns
   <- !conversation::hold(bob, take_order(order(1, bob, bolt)));
      .wait(1);
      !assert_true(world::heard(bob, tell, "One bolt, please."));
      !at(bob, { !assert_true(world::heard(ann, tell, "Coming up.")) }).

@[test] +!each_speaker_has_its_own_words
   <- !at(bob, { +conversation::wording(hello, ["Ahoy", "!"]) });
      !conversation::hold(bob, greeting);
      .wait(1);
      !assert_true(world::heard(bob, tell, "Ahoy!"));
      !at(bob, { !assert_true(world::heard(ann, tell, "Hello!")) }).

@[test] +!a_task_is_passed_on_by_shouting : task(Task)
   <- !conversation::negotiate(Task, outcome(performance, bob, none), [ann, bob]);
      .wait(1);
      !assert_true(world::heard(bob, shout, "Yes, leave it to me."));
      !assert_false(world::chatting(_)).

@[test] +!a_social_outcome_leads_to_a_chat : task(Task)
   <- !conversation::negotiate(Task, outcome(social, ann, bob), [ann, bob]);
      .wait(1000);
      !assert_true(world::chatting(bob));
      !assert_true(world::heard(bob, tell, "No! Tell me.")).

@[test] +!a_pair_that_both_plan_a_meeting_chat_once
   <- world::go([9, 0]);
      !start(bob, { !conversation::plan_meeting(ann) });
      !conversation::plan_meeting(bob);
      world::go(bob);
      .wait(60000);
      !assert_equals(4, world.time_spent(ann, chat)).

@[test] +!a_meeting_lapses
   <- world::go([9, 0]);
      !conversation::plan_meeting(bob);
      .wait(31000);
      world::go(bob);
      .wait(10000);
      !assert_equals(0, world.time_spent(ann, chat)).

@[test] +!nobody_waits_for_a_dead_partner
   <- .kill_agent(bob);
      !conversation::hold(bob, greeting);
      !assert_equals(0, conatus.seconds).
