// Seat selection: Elin Carstensdottir, Kristin Gudmundsdottir, Gunnar Valgardsson and Hannes
// Vilhjalmsson, "Where to Sit? The Study and Implementation of Seat Selection in Public Places"
// (2011). docs/seating.md says how to use it, and lists the hooks.
{ include("conatus/seating/choosing.asl") }
{ include("conatus/seating/negotiating.asl") }
{ include("conatus/seating/sitting.asl") }

{ begin namespace(seating) }

usual_profile(neutral).
usual_dominance(0.5).
usual_extroversion(0.5).

person([profile(Profile), dominance(Dominance), extroversion(Extroversion), friends(Friends)])
   :- (profile(Profile) | usual_profile(Profile))
    & (dominance(Dominance) | usual_dominance(Dominance))
    & (extroversion(Extroversion) | usual_extroversion(Extroversion))
    & .findall(Friend, seating::friend(Friend), Friends).

setting(Key, Value) :- party(Room, _) & seating.setting(Room, Key, Value).
// Plans count in whole milliseconds, so that rounding cannot part two moments that should be one.
duration(Key, Milliseconds) :- setting(Key, Seconds) & Milliseconds = math.round(Seconds * 1000).

// Each search has a number, so that clearing up after one cannot end the next.
searches(0).

+!find_seat(Room) : .my_name(Me) <- !find_seat(Room, Me, [Me]).

// Each of Members adopts this goal. It ends with the belief seat(Table, Chair), or fails with
// error(no_table) or error(too_late).
+!find_seat(Room, Party, Members) <- !number(Search); !search(Search, Room, Party, Members).

@number[atomic]
+!number(Last + 1) : searches(Last) <- -+searches(Last + 1).

@begin_search[atomic]
+!begin_search(Search, Room, Party, Members)
   <- !leave; +searching(Search); !enter(Room, Party, Members).

+!search(Search, Room, Party, Members)
   <- !begin_search(Search, Room, Party, Members);
      // Companions who have just given up need a moment to go, before there can be a fresh start.
      if (seating.party.state(given_up) & duration(glance_time, Glance)) {
         !withdraw; !pause(Glance); !enter(Room, Party, Members)
      };
      !scan;
      !agree(Table, Position, Milliseconds);
      !occupy(Search, Table, Position, Milliseconds);
      -searching(Search).

// A search that fails, or is dropped, gives up its place. The failure then goes on to the role.
-!search(Search, _, _, _)[error(Error), error_msg(Message), env_failure_reason(Reason)]
   <- !abandon(Search);
      .fail(error(Error), error_msg(Message), env_failure_reason(Reason)).
-!search(Search, _, _, _)[error(Error), error_msg(Message)]
   <- !abandon(Search);
      .fail(error(Error), error_msg(Message)).

@search_ended[atomic]
^!search(Search, _, _, _)[state(finished)] <- !abandon(Search).

@abandon[atomic]
+!abandon(Search) : searching(Search) <- -searching(Search); !withdraw.
+!abandon(_).

+!enter(Room, Party, Members) : person(Person)
   <- seating.party.enter(Room, Party, Members, Person);
      ++party(Room, Party);
      conatus.trace(room_entered(room(Room), party(Party), size(.length(Members)))).

// Gives up the agent's chair, or fails its search for one. Walking out is up to the role.
+!leave : searching(Search)
   <- .fail_goal(seating::search(Search, _, _, _));
      !abandon(Search).
+!leave <- !withdraw.

@withdraw[atomic]
+!withdraw : seating.party.membership(Room, Party) & seating.party.companions(Companions)
   <- seating.party.leave(Released, Waiting);
      .abolish(seating::seat(_, _));
      .abolish(seating::table(_));
      .abolish(seating::party(_, _));
      conatus.trace(room_left(room(Room), party(Party)));
      // One of them may have to take charge.
      !inform(Companions, tell, news(left));
      for (.member(Table, Released)) {
         conatus.trace(table_released(party(Party), table(Table)));
         !inform(Waiting, tell, released(Table));
      }.
+!withdraw.

// Content arrives in this namespace.
+!inform(Agents, Performative, Content)
   <- for (.member(Agent, Agents)) { !inform_one(Agent, Performative, Content) }.

+!inform_one(Agent, Performative, Content) <- .send(Agent, Performative, seating::Content).
// It has just been killed.
-!inform_one(_, _, _)[error(receiver_not_found)].

+!pause(Milliseconds) <- if (Milliseconds > 0) { .wait(Milliseconds) }.

{ end }
