// Assertions, for the plans that `conatus test` runs. docs/testing.md describes them.
//
// Each is decided by a context, so nothing can change between its parts, and none binds a variable.

+!assert_equals(Expected, Actual) : Expected == Actual.
+!assert_equals(Expected, Actual)
   <- !assertion_failed(["expected ", [Expected], ", but got ", [Actual]]).

+!assert_equals(Expected, Actual, Tolerance)
   :  .number(Actual) & Actual >= Expected - Tolerance & Actual <= Expected + Tolerance.
+!assert_equals(Expected, Actual, Tolerance)
   <- !assertion_failed(["expected ", [Expected], " +/- ", [Tolerance], ", but got ", [Actual]]).

+!assert_not_equals(Unwanted, Actual) : Unwanted \== Actual.
+!assert_not_equals(Unwanted, _)
   <- !assertion_failed(["expected anything but ", [Unwanted], ", but got that"]).

+!assert_true(Formula) : not (not Formula).
+!assert_true(Formula)
   <- !assertion_failed(["expected ", [Formula], " to hold, but it does not", like(Formula)]).

+!assert_false(Formula) : not Formula.
+!assert_false(Formula)
   <- !assertion_failed(["expected ", [Formula], " not to hold, but it does", like(Formula)]).

+!assert_contains(Items, Item)
   :  (.list(Items) | .type(Items, set)) & not (not .member(Item, Items)).
+!assert_contains(Items, Item)
   <- !assertion_failed(["expected a list or a set with ", [Item], ", but got ", [Items]]).

+!assert_not_contains(Items, Item) : (.list(Items) | .type(Items, set)) & not .member(Item, Items).
+!assert_not_contains(Items, Item)
   <- !assertion_failed(["expected a list or a set without ", [Item], ", but got ", [Items]]).

+!assert_greater_than(Actual, Bound) : .number(Actual) & .number(Bound) & Actual > Bound.
+!assert_greater_than(Actual, Bound)
   <- !assertion_failed(["expected more than ", [Bound], ", but got ", [Actual]]).

+!assert_greater_than_equals(Actual, Bound) : .number(Actual) & .number(Bound) & Actual >= Bound.
+!assert_greater_than_equals(Actual, Bound)
   <- !assertion_failed(["expected at least ", [Bound], ", but got ", [Actual]]).

+!assert_between(Actual, Least, Most)
   :  .number(Actual) & .number(Least) & .number(Most) & Actual >= Least & Actual <= Most.
+!assert_between(Actual, Least, Most)
   <- !assertion_failed(["expected from ", [Least], " to ", [Most], ", but got ", [Actual]]).

+!force_pass.
+!force_failure(Message) : .string(Message) <- !assertion_failed([Message]).
+!force_failure(Message) <- !assertion_failed([[Message]]).

// `conatus test` ends the test here, so no failure plan can hide it. Among the parts, a string is
// text, [Value] is shown as source, and like(Literal) lists the beliefs of that name.
+!assertion_failed(Parts) <- .fail(error(assertion_failed), error_msg(Parts)).
