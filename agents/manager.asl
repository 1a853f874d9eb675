// A manager, who only watches. When the last client has gone it prints the workers' figures,
// reports the metrics of docs/bar.md, and ends the run.
{ include("conatus/social.asl") }

// The classes of the workers, the clients, and the places where clients wait.
venue(Worker, Client, Place) :- manager::venue(Worker, Client, Place).
venue(waiter, customer, spot).

!watch.
+!watch : venue(Worker, Client, Place) & Clients = world.count(Client)
   <- .wait(world::served(Clients) | world::gone(Client, Clients));
      .findall(Each, world.instance(Worker, Each), Workers);
      for (.member(Each, Workers)) { !take_sheet(Each) };
      .wait(Clients == 0 | world::gone(Client, Clients));
      world.hand_overs(Times);
      if (Times \== [] & sheet(_, _, _, _, _, _)) {
         !print_sheets;
         !report_pace(Times, world.order_time(Worker, Place), world.count(Worker));
         !report_shares(Times)
      };
      .stopMAS.

+!ask_balance(Worker, Balance)
   <- .send(Worker, askOne, social::balance(_), social::balance(Balance), 250).
-!ask_balance(_, 0).

+!take_sheet(Worker)
   <- !ask_balance(Worker, Balance);
      +>sheet(Worker, world.time_spent(Worker, queue), world.time_spent(Worker, use),
              world.time_spent(Worker, give), world.time_spent(Worker, chat), Balance).

+!print_sheets
   <- .printf("%-12s %8s %8s %8s %8s %8s", "", "wait s", "use s", "give s", "chat s", "balance");
      for (sheet(Worker, Wait, Use, Give, Chat, Balance)) {
         .printf("%-12s %8.1f %8.1f %8.1f %8.1f %8.0f", Worker, Wait, Use, Give, Chat, Balance)
      }.

+!report_pace(Times, OrderTime, Workers) : .length(Times, Served) & .max(Times, Duration)
   <- conatus.metric(duration, Duration);
      conatus.metric(throughput, Served * OrderTime / Workers / Duration);
      ?social::animation(Served, OrderTime, Workers, Duration, Animation);
      conatus.metric(animation, Animation);
      // From half of the hand-overs to nine tenths, which leaves out the start and the end.
      First = Served div 2;
      Last = Served * 9 div 10;
      if (First > 0
          & .nth(First - 1, Times, From)
          & .nth(Last - 1, Times, To)
          & To > From
          & social::animation(Last - First, OrderTime, Workers, To - From, Steady)) {
         conatus.metric(steady_animation, Steady)
      }.

+!report_shares(Times) : .max(Times, Duration)
   <- .findall(Wait, sheet(_, Wait, _, _, _, _), Waits);
      conatus.metric(mean_wait, math.mean(Waits));
      .findall(Use, sheet(_, _, Use, _, _, _), Uses);
      conatus.metric(mean_use, math.mean(Uses));
      .findall(Chat, sheet(_, _, _, _, Chat, _), Chats);
      conatus.metric(chat_share, math.mean(Chats) / Duration);
      .findall(Size, sheet(_, _, _, _, _, Balance) & Size = math.abs(Balance), Sizes);
      conatus.metric(max_balance, math.max(Sizes));
      .findall(Share, sheet(_, _, Use, Give, _, _) & Use + Give > 0 & Share = Use / (Use + Give),
               Shares);
      ?spread(Shares, Specialisation);
      conatus.metric(specialisation, Specialisation);
      if (table_mates(Same, All) & All > 0) { conatus.metric(classmate_share, Same / All) }.

// The figures so far, for whoever watches. They are only traced, and are not the run's metrics.
+world::served(Served) : conatus.is_traced & Served > 0 & conatus.seconds > 0
   <- .findall(metric(name(Name), value(Value)), so_far(Served, Name, Value), Records);
      for (.member(Record, Records)) { conatus.trace(Record) }.

so_far(Served, served, Served).
so_far(Served, throughput, Throughput)
   :- staff(Worker, Place)
    & Work = Served * world.order_time(Worker, Place)
    & Throughput = Work / world.count(Worker) / conatus.seconds.
so_far(_, chat_share, Share) :- mean_time(chat, Seconds) & Share = Seconds / conatus.seconds.
so_far(_, mean_wait, Seconds) :- mean_time(queue, Seconds).
so_far(_, mean_use, Seconds) :- mean_time(use, Seconds).
so_far(_, classmate_share, Share) :- table_mates(Same, All) & All > 0 & Share = Same / All.

staff(Worker, Place) :- .findall([W, P], venue(W, _, P), [[Worker, Place] | _]).
mean_time(Activity, Mean)
   :- staff(Worker, _)
    & .findall(Time, world.instance(Worker, Each) & Time = world.time_spent(Each, Activity), Times)
    & Mean = math.mean(Times).

// The population's standard deviation; math.std_dev is a sample's.
spread(Values, Spread)
   :- .length(Values, Count)
    & Count > 1
    & Spread = math.std_dev(Values) * math.sqrt((Count - 1) / Count).
spread(_, 0).

// Pairs who sit at one table at the same time, and how many of them are of one class.
table_mates(0, 0).

@count_table_mates[atomic]
+world::seated(Client, Chair) : world.property(Chair, of, Table)
   <- for (at_table(Table, Other)) {
         ?table_mates(Same, All);
         .count(world.related(class, Client, Class) & world.related(class, Other, Class), Shared);
         -+table_mates(Same + Shared, All + 1)
      };
      +at_table(Table, Client).
-world::seated(Client, _) <- -at_table(_, Client).
