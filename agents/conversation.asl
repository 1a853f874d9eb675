// The Conversational library: dialogues, planned meetings and chats, in the semantic layer.
// After Francisco Grimaldo, Miguel Lozano, Fernando Barber and Guillermo Vigueras, "Animating
// groups of Socially Intelligent Agents". docs/social.md lists its goals and hooks.
{ begin namespace(conversation) }

// The paper's dialogue table. ask(Mine, Theirs) is an utterance and its response.
usual_script(performance(kept, otherwise, _), []).
usual_script(performance(kept, other_at_resource, Task), [ask(shout(make(Task)), shout(no))]).
usual_script(performance(kept, other_beside, Task), [ask(tell(make(Task)), tell(no))]).
usual_script(performance(passed, noisy, Task), [approach(Task), ask(tell(make(Task)), tell(yes))]).
usual_script(performance(passed, quiet, Task), [ask(shout(make(Task)), shout(yes))]).
usual_script(social(kept, otherwise, _), []).
usual_script(social(kept, partner, _), [plan_meeting]).
usual_script(social(passed, noisy, Task),
             [approach(Task), ask(tell(make(Task)), tell(yes)), plan_meeting]).
usual_script(social(passed, quiet, Task), [ask(shout(make(Task)), shout(yes)), plan_meeting]).

usual_script(take_order(Order), [ask(tell(welcome), tell(wish(Order))), tell(acknowledgement)]).
usual_script(hand_over(Order), [ask(tell(offer(Order)), tell(thanks))]).
usual_script(ready(Order, near), [tell(ready(Order))]).
usual_script(ready(Order, far), [shout(ready(Order))]).
usual_script(greeting, [ask(tell(hello), tell(hello))]).
usual_script(chat, [ask(tell(gossip), tell(gossip_back))]).
usual_script(small_talk, [ask(tell(small_talk), tell(small_talk_back))]).

// Words are a string, or a list whose items are joined.
usual_wording(make(use(order(_, _, Product), _)), ["Could you make the ", Product, " for me?"]).
usual_wording(make(give(order(_, Client, Product), _)),
              ["Could you take the ", Product, " to ", Client, "?"]).
usual_wording(make(work(step(job(_, Kind, _), Name), _)),
              ["Could you see to ", Name, " for the ", Kind, "?"]).
usual_wording(make(Task), ["Could you do ", Task, "?"]).
usual_wording(yes, "Yes, leave it to me.").
usual_wording(no, "Sorry, not now.").
usual_wording(welcome, "Hello, what would you like?").
usual_wording(wish(order(_, _, Product)), ["One ", Product, ", please."]).
usual_wording(acknowledgement, "Coming up.").
usual_wording(offer(order(_, _, Product)), ["Here is your ", Product, "."]).
usual_wording(thanks, "Thank you.").
usual_wording(ready(order(_, Client, Product)), ["The ", Product, " for ", Client, " is ready."]).
usual_wording(hello, "Hello!").
usual_wording(gossip, "Have you heard the news?").
usual_wording(gossip_back, "No! Tell me.").
usual_wording(small_talk, "Quiet, isn't it?").
usual_wording(small_talk_back, "Long may it last.").
usual_wording(Act, [Act]).

words(Act, Words) :- (wording(Act, Parts) | usual_wording(Act, Parts)) & joined(Parts, Words).

joined(Word, Words) :- not .list(Word) & .concat("", Word, Words).
joined([], "").
joined([First | Rest], Words) :- joined(Rest, End) & .concat("", First, End, Words).

// Dialogues

out_of_earshot(absent(_)).
out_of_earshot(unheard(_)).

+!hold(Other, Situation) : script(Situation, Script) | usual_script(Situation, Script)
   <- for (.member(Step, Script)) { !step(Step, Other) }.
-!hold(_, _)[error(receiver_not_found)].
-!hold(_, _)[env_failure_reason(Reason)] : out_of_earshot(Reason).

+!step(tell(Act), Other) : words(Act, Words)
   <- world::tell(Other, Words); !print(Act, " s, to ", Other, Words).
+!step(shout(Act), Other) : words(Act, Words)
   <- world::shout(Other, Words); !print(Act, " s, shouting to ", Other, Words).
+!step(ask(Mine, Theirs), Other)
   <- !step(Mine, Other); .send(Other, askOne, conversation::response(Mine, Theirs), _::_, 250).
// Only an agent that has just taken the order is free to walk.
+!step(approach(use(Order, _)), Other) : task::asking(Order)
   <- world.position(Other, Point);
      world::go(Point, world.talking_distance) ||| .wait(not task::asking(Order)).
+!step(approach(_), _).
+!step(plan_meeting, Other) <- !plan_meeting(Other).

+?response(_, Step)[source(Speaker)] <- !step(Step, Speaker).
-?response(_, _)[env_failure_reason(Reason)] : out_of_earshot(Reason).

+!print(Act, Manner, Other, Words)
   <- if (aloud(Act)) {
         .print(math.round(conatus.seconds * 100) / 100, Manner, Other, ": ", Words)
      }.

// The dialogue that follows an auction.
+!negotiate(Task, outcome(Rule, Winner, Partner), Colleagues)
    : circumstances(Rule, Task, Winner, Partner, Colleagues, Other, Result, Condition)
   <- Situation =.. [Rule, [Result, Condition, Task], []]; !hold(Other, Situation).

circumstances(_, _, Winner, _, _, Winner, passed, Condition)
   :- not .my_name(Winner) & (world.noise(Winner, high) & Condition = noisy | Condition = quiet).
circumstances(social, _, _, Partner, _, Partner, kept, partner) :- Partner \== none.
circumstances(performance, use(_, Resource), Me, _, Colleagues, Other, kept, Condition)
   :- Colleagues = [_, _ | _]
    & .min(key(Distance, Each),
           .member(Each, Colleagues) & Each \== Me & Distance = world.route_length(Each, Resource),
           key(_, Other))
    & world.near(Other, Resource)
    & (world.near(Other, Me) & Condition = other_beside | Condition = other_at_resource).
circumstances(_, _, Me, _, _, Me, kept, otherwise).

+!report_ready(Order, Owner) : .my_name(Me)
   <- if (Owner \== Me & (world.near(Owner, Me) & Distance = near | Distance = far)) {
         !hold(Owner, ready(Order, Distance))
      }.

// Meetings. The first of a pair, by name, keeps its one meeting.

+!plan_meeting(Other) : .my_name(Me) & Me < Other <- !renew_meeting(Other).
+!plan_meeting(Other) : .my_name(Me) <- .send(Other, achieve, conversation::renew_meeting(Me)).

@renew_meeting[atomic]
+!renew_meeting(Other)
   <- .drop_desire(conversation::await_meeting(Other));
      !!await_meeting(Other);
      conatus.trace(meeting(partner(Other))).

+!await_meeting(Other) : meeting_lifetime(Seconds) | Seconds = 30
   <- world::meet(Other, Seconds); !!chat(Other).
-!await_meeting(_)[error(action_failed)].

+!chat(Other) <- world::chat(Other).
-!chat(_)[error(action_failed)].

+world::chatting(Other) : .my_name(Me)
   <- conatus.trace(state(name(chat))); if (Me < Other) { !hold(Other, chat) }.
-world::chatting(_) : task::state(State) <- conatus.trace(state(name(State))).

// One exchange with a friend who is close by and idle too. It takes no time.
+!small_talk : .my_name(Me)
   <- .wait(2000);
      .findall(Friend,
               world::friend(Me, Friend)
               & Me < Friend
               & world::present(Friend)
               & world.distance(Me, Friend) <= world.talking_distance,
               Friends);
      .send(Friends, askOne, task::state(idle), Answers, 250);
      if (.member(task::state(idle)[source(Other)], Answers)) { !hold(Other, small_talk) }.

{ end }
