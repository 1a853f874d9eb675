// Unlike a waiter, a nurse auctions only the work at the machines, and delivers every result in person.
{ include("conatus/task.asl") }
{ include("conatus/social.asl") }
{ include("conatus/conversation.asl") }
{ include("conatus/settings.asl") }

!start.
+!start <- !settings::apply; !shift.
+!shift <- !task::choose(Task); !perform(Task); !shift.

+!perform(attend(Order)) <- !task::attend(Order); !task::delegate(Order).
+!perform(use(Order, Resource)) <- !task::use(Order, Resource).
+!perform(give(_, _)) <- !task::give.

+!task::allocate(use(Order, Resource), Winner) : task::upcoming(Next) & task::colleagues(All)
   <- !social::auction(use(Order, Resource), Next, All, Outcome);
      Outcome = outcome(_, Winner, _);
      !task::award(use(Order, Resource), Winner);
      !conversation::negotiate(use(Order, Resource), Outcome, All).

// Company never counts when a case is urgent.
social::rule(use(Order, _), performance) :- world.property(Order, urgent, true).

+!task::on(taken(Order)) : Order = order(_, Patient, _)
   <- !conversation::hold(Patient, take_order(Order)).
+!task::on(served(Order)) : Order = order(_, Patient, _)
   <- !conversation::hold(Patient, hand_over(Order)).

conversation::wording(welcome, "What brings you in?").
conversation::wording(acknowledgement, "I will see to it.").
conversation::wording(make(use(order(_, Patient, What), _)),
                      ["Could you run the ", What, " for ", Patient, "?"]).
