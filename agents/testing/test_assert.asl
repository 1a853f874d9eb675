// Stands for Jason's include of this name, for which two lists are equal if they have the same
// items, in any order and any number of times.

+!assert_equals(Expected, Actual)
    : (.list(Expected) | .type(Expected, set))
    & (.list(Actual) | .type(Actual, set))
    & not (.member(S::Missing, Expected) & not .member(S::Missing, Actual))
    & not (.member(T::Extra, Actual) & not .member(T::Extra, Expected)).

// It also accepts an unbound variable in these two, and some tests depend on that.
+!assert_contains(Items, S::Item) : .list(Items) & .type(S::Item, free) & Items \== [].
+!assert_not_equals(S::Unwanted, T::Actual) : S::Unwanted \== T::Actual.

{ include("conatus/testing.asl") }
