r :- ns::~p(X, [1, -2.5e3 | T], "a\n")[s(1)] & not (X > 2 ** 3 | q('A b', { +!g : c <- a; !b })).
{include("other", m)} {register_function("twice", 1, "b")}
{begin namespace(n, local)} b(twice(2)). !g. {end}
{begin ebdg(g)} @p[atomic] +!g : b(X) <- if (X) { a } elif (c) { -+d } else { e |&| f }. {end}
+!h <: done <- for (b(X)) { .puts("#{X + 1}") }; while (c) { !!h }. { +e <- ?b(_). }
