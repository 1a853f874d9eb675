// Starts the outbreak, and counts the cases until there are none. A tick is a day.
!open.

+!open : conatus.parameter(contacts, Contacts)
   <- network.create(random(Contacts));
      ticks.start(forever).

+after_tick(0) : conatus.parameter(first_cases, Count)
   <- .shuffle(space.agents(all), People);
      for (.range(Index, 0, Count - 1) & .nth(Index, People, Person)) {
         .send(Person, signal, exposed)
      }.

+after_tick(_)
   <- Infected = space.count(all, health, infected);
      conatus.series(infected, Infected);
      if (Infected == 0) { ticks.stop }.

+finish <- conatus.metric(final_size, space.share(all, health, recovered)).
