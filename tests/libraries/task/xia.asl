// A client, who sees who does what.
{ include("../remote.asl") }

+!be_served(Order) <- world::order(bolt, Order); .wait(world::holding(Order)); .wait(1).

+!assert_did(Worker, Expected)
   <- .setof(Name, did(Name)[source(Worker)], Actual);
      !assert_equals(Expected, Actual).

@[test] +!one_worker_serves_an_order
   <- !start(ann, { !work });
      !be_served(Order);
      !assert_did(ann, [made, served, taken]);
      !at(ann, { !assert_true(task::status(status(none, 0, 0))) });
      !assert_true(world.order(Order, served, _)).

@[test] +!an_owner_passes_the_work_on
   <- !start(ann, { +helper(bob); !work });
      !start(bob, { .wait(100); !work });
      !be_served(_);
      !assert_did(ann, [taken]);
      !assert_did(bob, [made, served]).

@[test] +!an_owner_takes_back_the_task_of_a_dead_worker
   <- !start(ann, { +helper(bob); !work });
      !start(bob, { .wait(100); !work });
      !be_served(_) |&| (.wait(did(taken)); .wait(100); .kill_agent(bob));
      !assert_did(ann, [made, served, taken]).

@[test] +!another_goes_on_with_the_order_of_a_dead_owner
   <- !start(ann, { !work });
      !start(bob, { .wait(100); !work });
      !be_served(_) |&| (.wait(did(taken)); .wait(100); .kill_agent(ann));
      !assert_did(bob, [made, served]).

@[test] +!workers_who_pass_to_each_other_serve_every_order
   <- !start(ann, { +helper(bob); !work });
      !start(bob, { +helper(ann); !work });
      !be_served(_) |&| !at(yan, { world::order(bolt, Other); .wait(world::holding(Other)) });
      !assert_true(world::served(2));
      !assert_did(ann, [made, served, taken]);
      !assert_did(bob, [made, served, taken]).

@[test] +!a_dropped_task_is_taken_up_again
   <- !start(ann, { !work });
      !be_served(_)
      |&| (.wait(did(taken)); .wait(100); !start(ann, { .drop_desire(work); !work }));
      !assert_did(ann, [made, served, taken]).
