mood(calm).

!visit.

+!visit : probe.tickets(Ticket) & Ticket mod 2 == 0
   <- probe.own_ticket(_); probe.own_ticket(Own);
      .print("has tickets ", Ticket, " and ", Own);
      probe.meddle(seen(f([1, "two" | _], {+!g <- .print(x)})[a]), Moods);
      .print(Moods, " moods");
      probe.box(Ticket, Box); probe.open(Box, Content);
      .print(Box, " holds ", Content);
      probe.echo(~pair(Box, -0.5), ~pair(Same, Half)); Same == Box;
      .print(Half);
      !try({probe.echo(nothing, _)}); !try({probe.box(word, _)}); !try({dance});
      !queue(Ticket).

+!queue(Ticket) : Ticket mod 3 == 0 <- wait(Ticket) ||| .wait(1500); !!leave.
+!queue(Ticket) <- wait(Ticket); .print("is served").

+!leave <- .create_agent(Late, "late.asl"); .wait(1000); .kill_agent(Late).

+!try(Body) <- Body.
-!try(_)[error(Kind), error_msg(Why)] <- .print(Kind, ": ", Why).

+!meddled(Draw, Goals) <- .print("drew ", Draw, " with the goals ", Goals).

+place(Number) <- .print("is number ", Number).
-place(Number) <- .print("is no longer number ", Number).
+served(Who) <- .print("sees ", Who, " go").
