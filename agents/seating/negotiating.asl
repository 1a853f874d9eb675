// The proposal pattern: members propose in order of dominance, until a majority approves.
{ begin namespace(seating) }

best_except(Rejected, Table)
   :- seating.party.ranking(Ranking)
    & .member(value(Table, _), Ranking)
    & not .member(Table, Rejected).

// The convener's part.

+!negotiate(Round, Rejected)
    : best_except(Rejected, _)
    & seating.party.speakers(Speakers)
    & Round <= .length(Speakers)
    & .nth(Round - 1, Speakers, Proposer)
    & party(_, Party)
    & .my_name(Me)
    & duration(round_time, Duration)
   <- // The time tells this round's answers from late ones to an earlier round.
      Ballot = ballot(Party, Me, Round, conatus.seconds);
      .abolish(seating::answer(_, _, _, _));
      !inform([Proposer], signal, your_turn(Ballot, Rejected));
      !spend(Duration);
      !count_answers(Ballot, Rejected).
// The fallback.
+!negotiate(_, _)
   <- !draw_attention_if_due;
      if (seating.party.joint_ranking([value(Table, _) | _])) { !claim(Table, fallback) }.

+!count_answers(Ballot, Rejected)
    : answer(Ballot, Table, _, _)
    & Ballot = ballot(Party, _, Round, _)
    & seating.party.speakers(Speakers)
    & setting(majority, Majority)
   <- Approvals = .count(.member(Member, Speakers)
                         & seating::answer(Ballot, _, Member, Answer)
                         & Answer \== no);
      conatus.trace(table_voted(party(Party), round(Round), table(Table), approvals(Approvals)));
      if (Approvals > Majority * .length(Speakers)) {
         !claim(Table, proposal);
      } else {
         !negotiate(Round + 1, [Table | Rejected]);
      }.
// Nothing was proposed.
+!count_answers(ballot(_, _, Round, _), Rejected) <- !negotiate(Round + 1, Rejected).

// Every member's part. Contexts do the thinking, since the agent may leave at any later step.

+your_turn(Ballot, Rejected)
    : Ballot = ballot(Party, Convener, Round, _)
    & party(_, Party)
    & best_except(Rejected, Table)
    & seating.party.companions(Companions)
    & .my_name(Me)
   <- conatus.trace(table_proposed(party(Party), round(Round), table(Table)));
      .signal({+seating::proposed(Table)});
      !inform(Companions, signal, proposal(Ballot, Table));
      !inform([Convener], tell, answer(Ballot, Table, Me, yes)).

+proposal(Ballot, Table)
    : Ballot = ballot(Party, Convener, Round, _)
    & party(_, Party)
    & (approves(Table, Round) & approval(Answer) | Answer = no)
    & .my_name(Me)
   <- conatus.trace(table_answered(party(Party), round(Round), table(Table), answer(Answer)));
      .signal({+seating::answered(Table, Answer)});
      !inform([Convener], tell, answer(Ballot, Table, Me, Answer)).

approves(Table, Round)
   :- seating.party.ranking(Ranking)
    & Ranking = [value(_, Best) | _]
    & .member(value(Table, Value), Ranking)
    & seating.party.threshold(Round, Share)
    & Value >= Share * Best.

approval(yes) :- seating.party.speaks.
approval(nod) :- not seating.party.speaks.

{ end }
