// A worker for any venue, who auctions the work among colleagues. docs/jobs.md describes it.
{ include("conatus/task.asl") }
{ include("conatus/social.asl") }
{ include("conatus/conversation.asl") }
{ include("conatus/settings.asl") }

settings::usual_account(none).

!worker::start.
+!worker::start <- !settings::apply; !worker::go_on.

// Choose, or Idle while there is nothing to choose. Chat suspends any state.
+!worker::go_on <- !task::choose(Task); !task::perform(Task); !worker::go_on.

// An owner auctions the Use when it takes an order, and the Give when the product is ready.
+!task::allocate(Task, Winner) : settings::auctions & task::upcoming(Next) & task::colleagues(All)
   <- !social::auction(Task, Next, All, Outcome);
      Outcome = outcome(_, Winner, _);
      !task::award(Task, Winner);
      !conversation::negotiate(Task, Outcome, All).
+!task::allocate(Task, Me) : .my_name(Me) <- !task::award(Task, Me).

// The worker who is offered a step auctions each place in its crew.
+!task::hire(Work, Candidates, Worker) : settings::auctions & .my_name(Me) & Candidates \== [Me]
   <- !social::auction(Work, none, Candidates, Outcome);
      Outcome = outcome(Drawn, Winner, Partner);
      if (.member(Winner, Candidates)) { Worker = Winner } else { Candidates = [Worker | _] };
      // With no partner, nobody sought company, so no meeting follows.
      if (Partner == none) { Rule = performance } else { Rule = Drawn };
      !!conversation::negotiate(Work, outcome(Rule, Winner, Partner), Candidates).

// Company decides only if somebody bids for it, and the one that it favours can do the step.
social::winner(social, work(_, _), Bids, Winner, none)
   :- not (social::usual_winner(social, Bids, Favoured, Partner)
           & Partner \== none
           & .member(bid(Favoured, _, _, _, _, _), Bids))
    & social::usual_winner(performance, Bids, Winner, _).

+!task::on(taken(Order)) : Order = order(_, Client, _)
   <- !conversation::hold(Client, take_order(Order)).
+!task::on(served(Order)) : Order = order(_, Client, _)
   <- !conversation::hold(Client, hand_over(Order)).
+!task::on(made(Order, Owner))
   <- !conversation::report_ready(Order, Owner).
+!task::on(idle) : .my_name(Me) & world::friend(Me, _) <- !conversation::small_talk.
