// Stands for Jason's include of this name, for which two lists are equal if they have the same
// items, in any order and any number of times.

+!assert_equals(Expected, Actual)
   :  (.list(Expected) | .type(Expected, set)) & (.list(Actual) | .type(Actual, set))
   &  not (.member(S::Missing, Expected) & not .member(S::Missing, Actual))
   &  not (.member(T::Extra, Actual) & not .member(T::Extra, Expected)).

{ include("conatus/testing.asl") }
