// Connects a project's parameters to the hooks of the Social and Conversational libraries.
// A project need declare only those that it wants to vary. docs/bar.md lists them.
{ begin namespace(settings) }

auctions :- conatus.setting(auctions, true, true).

told(all, _).
told(brief, Act) :- .member(Act, [wish(_), offer(_), make(_), yes, no, gossip]).

conversation::aloud(Act)
   :- .findall(Each, settings::usual_account(Each) | Each = brief, [Usual | _])
    & conatus.setting(account, Usual, Account)
    & told(Account, Act).

// A role's own beliefs stay.
+!apply
   <- if (not social::sociability(_) & conatus.setting(sociability, 0.2, Sociability)) {
         +social::sociability(Sociability)
      };
      if (not social::weighting(_) & conatus.setting(weights, swapped, Weights)) {
         +social::weighting(Weights)
      };
      if (not conversation::meeting_lifetime(_) & conatus.setting(meeting_lifetime, 30, Seconds)) {
         +conversation::meeting_lifetime(Seconds)
      };
      if (conatus.setting(give_utility, corrected, printed)) { +social::printed_give_utility }.

{ end }

// For a slider in the viewer, and for a branch of a saved run.
+parameter_changed(sociability, Sociability) <- -+social::sociability(Sociability).
+parameter_changed(weights, Weights) <- -+social::weighting(Weights).
+parameter_changed(meeting_lifetime, Seconds) <- -+conversation::meeting_lifetime(Seconds).
+parameter_changed(give_utility, printed) <- +social::printed_give_utility.
+parameter_changed(give_utility, corrected) <- -social::printed_give_utility.
