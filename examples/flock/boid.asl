+setup : plane.size(Width, Height)
   <- plane.move_to(random.uniform(0, Width), random.uniform(0, Height));
      !head(random.uniform(-1, 1), random.uniform(-1, 1)).

// Each draws its turn afresh. Those in one turn steer by the same picture, and move together.
+tick(_) : conatus.parameter(turns, Turns)
   <- Mine = random.integer(1, Turns);
      .wait({+phase(Mine)});
      !fly.

+!fly : heading(DX, DY) & steering(TurnX, TurnY)
   <- X = DX + TurnX;
      Y = DY + TurnY;
      Length = math.sqrt(X * X + Y * Y);
      !head(X / Length, Y / Length);
      plane.move_by(X / Length, Y / Length).
+!fly : heading(DX, DY) <- plane.move_by(DX, DY).

// Toward those in sight, away from those too close, and the way that they fly.
steering(X, Y)
   :- conatus.parameter(vision, Vision)
    & Seen = space.count(within(Vision))
    & Seen > 0
    & conatus.parameter(separation, Close)
    & conatus.parameter(cohere, Cohere)
    & conatus.parameter(separate, Separate)
    & conatus.parameter(match, Match)
    & plane.offset(within(Vision), ToX, ToY)
    & plane.offset(within(Close), CloseX, CloseY)
    & X = (Cohere * ToX - Separate * CloseX + Match * space.sum(within(Vision), dx)) / Seen
    & Y = (Cohere * ToY - Separate * CloseY + Match * space.sum(within(Vision), dy)) / Seen.

+!head(DX, DY) <- -+heading(DX, DY); space.publish(dx, DX); space.publish(dy, DY).

+after_tick(_) : conatus.parameter(vision, Vision)
   <- conatus.series(in_sight, space.count(within(Vision)), mean).
