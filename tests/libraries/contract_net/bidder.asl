+?offer(_, Price) : late_offer(Price) <- .wait(5000).
+!perform(Task, Price)[source(Manager)] <- .send(Manager, tell, performed(Task, Price)).
