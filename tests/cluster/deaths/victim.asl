!start.

+!start <- .df_register(service); .df_subscribe(service).
+provider(Who, _) <- .print("knows ", Who).

+?slow(1) <- .wait(100).
+!greet <- .print("is new, and draws ", math.random).
+!haunt <- .wait(1); .print(ghost).
+!die <- .broadcast(tell, farewell); .my_name(Me); .kill_agent(Me); .print(ghost).

+!hunt(Prey) <- .send(Prey, tell, boo); .kill_agent(Prey); .print("killed ", Prey).
-!hunt(_)[error_msg(Why)] <- .print(Why).

+jag_shutting_down(Delay) <- .wait(Delay); .print("is out of time").
