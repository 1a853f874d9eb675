!ask.
!kill.

+!ask
   <- .send(victim4, askOne, slow(_), Lost, 500); .print(Lost);
      .send(victim3, askOne, slow(_), Answer); .print(Answer).

+!kill
   <- .wait(5);
      .send(victim4, achieve, haunt); .kill_agent(victim4);
      .create_agent(victim4, "victim.asl"); .send(victim4, achieve, greet);
      .send(victim2, achieve, die);
      .wait(700);
      for (.range(_, 1, 4)) {
          .create_agent(prey, "victim.asl"); .broadcast(achieve, hunt(prey)); .wait(0);
      };
      .kill_agent(victim3, 10); .kill_agent(victim3, 5);
      .wait(30);
      .all_names(Names); .df_search(service, Providers); .print(Names, Providers);
      .stopMAS(100, 7).

+jag_shutting_down(Delay)
   <- .print("has ", Delay, " ms left");
      .create_agent(last, "victim.asl"); .send(last, achieve, greet).
