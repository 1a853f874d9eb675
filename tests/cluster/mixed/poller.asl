// Pure polls, of the clock and of a belief. They have to sleep, on whichever rank.
+!poll <- Start = system.time; while (system.time < Start + 20) {}; !poll(conatus.seconds).
+!poll(Since) : enough <- .print("polled from ", Since, " to ", conatus.seconds).
+!poll(Since) <- !poll(Since).

+!unpack(_, _, _, _). +!bind(_, _, _). +!breed. +!slip. +!hang.
