// Lets a test act through other agents. Both sides include it.
{ include("conatus/testing.asl") }

// Has Agent run Body, and goes on at once.
+!start(Agent, Body) <- .send(Agent, achieve, obey(Body)).
+!obey(Body) <- Body.

// The same, but waits until Body has ended, and takes its bindings.
+!at(Agent, Body) <- .send(Agent, askOne, obeyed(Body), obeyed(Body)).
+?obeyed(Body) <- Body.

// Runs Body, and then believes ended(Error), where Error is none unless Body has failed.
+!attempt(Body) <- Body; +ended(none).
-!attempt(_)[error(Error)] <- +ended(Error).
