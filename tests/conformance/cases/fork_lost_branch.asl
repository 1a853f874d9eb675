// What follows |&| needs every branch, so it does not run if one was dropped.
!dropped. !unhandled.
+!dropped <- (.wait(100); .print(other)) |&| !quit; .print(wrong).
+!quit <- .drop_intention.
+!unhandled <- (.wait(200); .print(another)) |&| !trip; .print(wrong).
+!trip <- .fail.
-!trip : false.
