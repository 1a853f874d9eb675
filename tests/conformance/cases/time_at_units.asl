// A number with no unit is milliseconds.
!main.
+!main
 <- .at("now +1 s", {+!say(s)}); .at("now +2 seconds", {+!say(seconds)}); .at("now +1 m", {+!say(m)});
    .at("now +1500 ms", {+!say(ms)}); .at("now +500", {+!say(none)});
    .wait(2500); .drop_all_intentions.
+!say(Unit) <- .print(Unit).
