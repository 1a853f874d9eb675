// A waiter, who takes orders and auctions the work among colleagues. docs/bar.md describes it.
{include("conatus/task.asl")}
{include("conatus/social.asl")}
{include("conatus/conversation.asl")}
{include("conatus/settings.asl")}

task::team(waiter).

!start.
+!start <- !settings::apply; !choose.

// Choose, or Idle while there is nothing to choose. Chat suspends any state.
+!choose <- !task::choose(Task); !perform(Task); !choose.

+!perform(attend(Order))        <- !task::attend(Order); !task::delegate(Order).  // Attend, Ask
+!perform(use(Order, Resource)) <- !task::use(Order, Resource).                   // Use
+!perform(give(_, _))           <- !task::give.                                   // Give

// An owner auctions the Use when it takes an order, and the Give when the product is ready.
+!task::allocate(Task, Winner) : settings::auctions & task::upcoming(Next) & task::colleagues(All)
   <- !social::auction(Task, Next, All, Outcome);
      Outcome = outcome(_, Winner, _);
      !task::award(Task, Winner);
      !conversation::negotiate(Task, Outcome, All).
+!task::allocate(Task, Me) : .my_name(Me) <- !task::award(Task, Me).

+!task::on(taken(Order)) : Order = order(_, Client, _)
   <- !conversation::hold(Client, take_order(Order)).
+!task::on(served(Order)) : Order = order(_, Client, _)
   <- !conversation::hold(Client, hand_over(Order)).
+!task::on(made(Order, Owner))
   <- !conversation::report_ready(Order, Owner).
+!task::on(idle)                                        <- !conversation::small_talk.

!regulate.
+!regulate : conatus.setting(self_regulation, false, true) & task::colleagues(All)
   <- !social::regulate(world.order_time(waiter, spot), .length(All)).
+!regulate.
