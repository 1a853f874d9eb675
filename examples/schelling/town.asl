// Lays out the town, and counts the unhappy until there are none.
!open.

+!open
    : conatus.parameter(residents, Residents)
    & conatus.parameter(density, Density)
    & conatus.parameter(ticks, Ticks)
   <- Side = math.ceil(math.sqrt(Residents / Density));
      grid.create(Side, Side, [capacity(1)]);
      ticks.start(Ticks).

+after_tick(_)
   <- Unhappy = space.count(all, mood, unhappy);
      conatus.series(unhappy, Unhappy);
      if (Unhappy == 0) { ticks.stop }.
