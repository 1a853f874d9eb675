// The buyer's side of one tender at a time.
spent(0).
+!tender(Id, Goods, Names, Price)
   <- .send(Names, tell, call(Id, Goods)[reply_in(this_ns), urgency(Id mod 3), currency(euro)]);
      .wait(this_ns::complete(Id));
      .findall(quote(Cost, Days, Who), this_ns::offer(Id, Cost)[days(Days), source(Who)], Quotes);
      .min(Quotes, quote(Price, _, Winner));
      for (.member(quote(_, _, Name), Quotes)) { !answer(Id, Name, Winner); };
      .abolish(this_ns::offer(Id, _));
      -complete(Id);
      ?spent(Before);
      -+spent((Before + Price) mod 9973).
@count[atomic]
+offer(Id, _) : .count(this_ns::offer(Id, _)[source(_)], 6) <- +complete(Id).
+!answer(Id, Winner, Winner) <- .send(Winner, achieve, close(Id)[outcome(won), lane(this_ns)]).
+!answer(Id, Name, _) <- .send(Name, achieve, close(Id)[outcome(lost), lane(this_ns)]).
