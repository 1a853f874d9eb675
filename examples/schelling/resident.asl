+setup : conatus.parameter(minority, Minority)
   <- Group = random.choice([orange, dodgerblue], [Minority, 1 - Minority]);
      +group(Group);
      space.publish(group, Group);
      grid.move_to_free;
      space.watch(adjacent, group).

// A resident sleeps until it has moved or a neighbour has.
+neighbours_changed : group(Mine) & conatus.parameter(wanted, Wanted)
                    & space.share(adjacent, group, Mine) < Wanted
   <- space.publish(mood, unhappy);
      .wait({+tick(_)});
      space.withdraw(mood);
      grid.move_to_free.

+finish : group(Mine) <- conatus.metric(alike, space.share(adjacent, group, Mine), mean).
