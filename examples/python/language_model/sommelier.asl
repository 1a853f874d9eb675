// Asks a language model which wine goes with each dish. It serves all tables at once.
order(1, "trout").
order(2, "venison").
order(3, "haggis").
order(4, "porridge").
stocked("riesling").
stocked("pinot noir").

!open.
+!open <- for (order(Table, Dish)) { !!advise(Table, Dish) }.

// The answer is a string, and so only data. It counts only if it names a wine that we have.
+!advise(Table, Dish)
   <- .concat("Which wine goes with ", Dish, "? Answer with the grape alone.", Prompt);
      llm.ask(Prompt, 1500, Wine);
      ?stocked(Wine);
      .print("table ", Table, ": ", Wine, " with the ", Dish).

-!advise(Table, Dish)[error(timeout)]
   <- .print("table ", Table, ": no advice in time, so the house wine with the ", Dish).
-!advise(Table, Dish)
   <- .print("table ", Table, ": no advice that we can use, so the house wine with the ", Dish).
