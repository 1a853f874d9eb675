// Makes the plane, and at the end measures how far the boids all fly one way.
!open.

+!open
    : conatus.parameter(boids, Boids)
    & conatus.parameter(density, Density)
    & conatus.parameter(ticks, Ticks)
    & conatus.parameter(turns, Turns)
   <- Side = math.sqrt(Boids / Density);
      plane.create(Side, Side, [wrapped]);
      ticks.start(Ticks, Turns).

+finish
   <- DX = space.mean(all, dx);
      DY = space.mean(all, dy);
      conatus.metric(order, math.sqrt(DX * DX + DY * DY)).
