// Not loaded with the project, so its `reads` action is not refused.
+open : probe.peek(Last) <- .print("comes after ticket ", Last); wait(100).
