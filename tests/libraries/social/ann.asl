{ include("bidder.asl") }

+!auction(Outcome) <- !social::auction(job, none, [ann, bob, cat], Outcome).

@[test] +!the_best_performer_wins_and_both_count_the_favour
   <- !at(bob, { +worth(performance, 0.5) });
      !at(cat, { +worth(performance, 0.9) });
      !auction(Outcome);
      !assert_equals(outcome(performance, cat, none), Outcome);
      !assert_true(social::favours(cat, 0, 1));
      .wait(1);
      !at(cat, { !assert_true(social::favours(ann, 1, 0)) }).

@[test] +!a_tie_goes_to_the_first_bidder_whoever_answers_first
   <- !at(bob, { +worth(performance, 1) });
      !at(cat, { +worth(performance, 1) });
      !auction(Outcome);
      !assert_equals(outcome(performance, bob, none), Outcome).

@[test] +!the_auctioneer_wins_a_tie_that_it_is_in
   <- +worth(performance, 1);
      !at(bob, { +worth(performance, 1) });
      !social::auction(job, none, [bob, ann], Outcome);
      !assert_equals(outcome(performance, ann, none), Outcome);
      !assert_false(social::favours(_, _, _)).

@[test] +!a_sociable_auctioneer_keeps_the_task_for_company
   <- +social::sociability(1);
      !at(bob, { +worth(internal, 1) });
      !at(cat, { +worth(external, 1) });
      !auction(Outcome);
      !assert_equals(outcome(social, ann, cat), Outcome).

@[test] +!friends_take_turns_to_do_favours
   <- +social::sociability(1);
      !at(bob, { +worth(internal, 1) });
      !at(cat, { +worth(internal, 1) });
      !auction(outcome(_, First, _));
      !auction(outcome(_, Second, _));
      !auction(outcome(_, Third, _));
      !assert_equals([bob, cat, bob], [First, Second, Third]).

@[test] +!a_dead_bidder_has_no_bid
   <- !at(bob, { +worth(performance, 1) });
      !at(cat, { +worth(performance, 0.5) });
      .kill_agent(bob);
      !auction(Outcome);
      !assert_equals(outcome(performance, cat, none), Outcome).

@[test] +!auctions_that_cross_keep_the_books_balanced
   <- +worth(performance, 1);
      !start(bob, { !social::auction(one, none, [ann, bob, cat], _) });
      !start(cat, { !social::auction(two, none, [ann, bob, cat], _) });
      !start(cat, { !social::auction(three, none, [ann, bob, cat], _) });
      .wait(1);
      ?social::balance(Mine);
      !at(bob, { ?social::balance(Bobs) });
      !at(cat, { ?social::balance(Cats) });
      !assert_equals([3, -1, -2], [Mine, Bobs, Cats]).
