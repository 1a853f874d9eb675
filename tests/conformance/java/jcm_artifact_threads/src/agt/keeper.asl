!keep.

+!keep
    <- makeArtifact(lamp, "Lamp", [], Lamp); focus(Lamp);
       flash(3); look(Seen); .print("saw ", Seen, " flashes");
       warm_up(State); .print(State);
       report("calm", First); .print(First);
       open_log(Log); linkArtifacts(Lamp, "log", Log); book::focus(Log);
       report("calm", Second); report("", Third); .print(Second, ", ", Third);
       .wait(book::open); close_log; .wait(not book::open); .print("closed");
       out(baton, early, 1); in(baton, keeper, Laps); .print(Laps, " laps");
       .stopMAS.

{ include("$jacamo/templates/common-cartago.asl") }
