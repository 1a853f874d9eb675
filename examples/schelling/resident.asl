+setup : conatus.parameter(minority, Minority) & conatus.parameter(wanted, Share)
   <- Group = random.choice([orange, dodgerblue], [Minority, 1 - Minority]);
      +wants(Share, Group);
      space.publish(group, Group);
      grid.move_to_free;
      space.watch(adjacent, group).

// A resident sleeps until it has moved or a neighbour has.
+neighbours_changed : wants(Share, Group) & space.share(adjacent, group, Group) < Share
   <- space.publish(mood, unhappy);
      .wait({+tick(_)});
      space.withdraw(mood);
      grid.move_to_free.

+finish : wants(_, Group) <- conatus.metric(alike, space.share(adjacent, group, Group), mean).
