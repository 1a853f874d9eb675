// Of all the steps that could start, the one whose dish is due soonest.
+!task::select(_, Step)
    : conatus.parameter(first, earliest_due)
    & .min(choice(Due, step(Job, Name)),
           world.startable(step(Job, Name)) & world.job(Job, _, _, Due),
           choice(_, Step)).

{ include("conatus/worker.asl") }
