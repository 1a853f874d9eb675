// Assertions, for the plans that `conatus test` runs. docs/testing.md describes them.
//
// Each is decided by a context, so nothing can change between its parts, and none binds a variable.
// A plain variable fits no literal of another namespace, and so some are written as S::Value.

+!assert_equals(S::Expected, T::Actual) : S::Expected == T::Actual.
+!assert_equals(S::Expected, T::Actual)
   <- !assertion_failed(["expected ", [S::Expected], ", but got ", [T::Actual]]).

+!assert_equals(Expected, Actual, Tolerance)
    : .number(Actual) & Actual >= Expected - Tolerance & Actual <= Expected + Tolerance.
+!assert_equals(Expected, Actual, Tolerance)
   <- !assertion_failed(["expected ", [Expected], " +/- ", [Tolerance], ", but got ", [Actual]]).

// An unbound variable differs from everything.
+!assert_not_equals(S::Unwanted, T::Actual)
    : not .type(S::Unwanted, free) & not .type(T::Actual, free) & S::Unwanted \== T::Actual.
+!assert_not_equals(S::Unwanted, T::Actual)
   <- !assertion_failed(["expected any value but ", [S::Unwanted], ", but got ", [T::Actual]]).

// An unbound variable would match any belief.
+!assert_true(S::Formula) : not .type(S::Formula, free) & not (not S::Formula).
+!assert_true(S::Formula)
   <- !assertion_failed(["expected ", [S::Formula], " to hold, but it does not", like(S::Formula)]).

+!assert_false(S::Formula) : not .type(S::Formula, free) & not S::Formula.
+!assert_false(S::Formula)
   <- !assertion_failed(["expected ", [S::Formula], " not to hold, but it does", like(S::Formula)]).

+!assert_contains(Items, S::Item)
    : (.list(Items) | .type(Items, set))
    & not .type(S::Item, free)
    & not (not .member(S::Item, Items)).
+!assert_contains(Items, S::Item)
   <- !assertion_failed(["expected a list or a set with ", [S::Item], ", but got ", [Items]]).

+!assert_not_contains(Items, S::Item)
    : (.list(Items) | .type(Items, set)) & not .member(S::Item, Items).
+!assert_not_contains(Items, S::Item)
   <- !assertion_failed(["expected a list or a set without ", [S::Item], ", but got ", [Items]]).

+!assert_greater_than(Actual, Bound) : .number(Actual) & .number(Bound) & Actual > Bound.
+!assert_greater_than(Actual, Bound)
   <- !assertion_failed(["expected more than ", [Bound], ", but got ", [Actual]]).

+!assert_greater_than_equals(Actual, Bound) : .number(Actual) & .number(Bound) & Actual >= Bound.
+!assert_greater_than_equals(Actual, Bound)
   <- !assertion_failed(["expected at least ", [Bound], ", but got ", [Actual]]).

+!assert_between(Actual, Least, Most)
    : .number(Actual) & .number(Least) & .number(Most) & Actual >= Least & Actual <= Most.
+!assert_between(Actual, Least, Most)
   <- !assertion_failed(["expected from ", [Least], " to ", [Most], ", but got ", [Actual]]).

+!force_pass.
+!force_failure(Message) : .string(Message) <- !assertion_failed([Message]).
+!force_failure(Message) <- !assertion_failed([[Message]]).

// `conatus test` ends the test here, so no failure plan can hide it. Among the parts, a string is
// text, [Value] is shown as source, and like(Literal) lists the beliefs of that name.
+!assertion_failed(Parts) <- .fail(error(assertion_failed), error_msg(Parts)).
