// Saved by conatus, format 1: plain AgentSpeak.

any(_).
friend(#'Ann Lee',#"C:\\")[source(ann),source(self)].
shop::price(tea,2.5).
double(X,Y) :- Y = 2*X.

!show.

{ register_function("twice", 1, "double") }
@shop::label[atomic] +!show : shop::price(tea,N) & any(N) <- if (twice(N) == 5) { !inner }. { +!inner : friend(Who,Where)[source(ann)] <- .print(Who," ",Where). }
