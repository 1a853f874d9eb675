!hello.
+!hello <- .print("I was hired after the save").
