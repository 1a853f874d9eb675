// Facts, rules, annotations, namespaces, lists, text and collections.
ancestor(A, B) :- parent(A, B).
ancestor(A, C) :- parent(A, B) & ancestor(B, C).
sibling(A, B) :- parent(P, A) & parent(P, B) & A \== B.
grown(P) :- person(P, _, Age) & (Age >= 18 | parent(P, _)).
join([], List, List).
join([Item | Rest], List, [Item | Joined]) :- join(Rest, List, Joined).
insert(Item, [], [Item]).
insert(Item, [Next | Rest], [Item, Next | Rest]) :- Item <= Next.
insert(Item, [Next | Rest], [Next | More]) :- Item > Next & insert(Item, Rest, More).
order([], Sorted, Sorted).
order([Item | Rest], Before, Sorted) :- insert(Item, Before, After) & order(Rest, After, Sorted).
spread([], _, 0).
spread([Item | Rest], Mean, Sum) :- spread(Rest, Mean, Others) & Sum = Others + (Item - Mean) ** 2.
apart(_, []).
apart(Item, [Other | Rest]) :- Item - 2 \== Other & apart(Item + 1, Rest).
towns([north, south, east]).

!main.

+!main : towns(Towns)
   <- for (.range(Id, 1, 400)) {
         .nth(Id mod 3, Towns, Town);
         +person(Id, home(Town, Id div 10), Id * 7 mod 80)[source(census), year(Id mod 5)];
         +parent(Id div 2, Id);
      };
      for (person(Id, home(Town, _), Age)[year(Year)] & Id > 10) {
         !study(Id, Age);
         !file(Town, Id, Year);
         !label(Town, Id);
      };
      .abolish(parent(_, _)).

+!study(Id, Age)
   <- .findall(Young, ancestor(Id div 8, Kin) & person(Kin, _, Young), Ages);
      .sort(Ages, Rising);
      ?order([Age, Id, 31, 4, 59, 26, 53, 5], [], Sorted);
      ?spread(Sorted, math.average(Sorted), _);
      .count(join(Front, [Middle | _], Sorted) & apart(Middle, Front), _);
      if (sibling(Id, Other) & not grown(Other)) { +carer(Id, Other) };
      .length(Rising, Count);
      .max([Count | Sorted], Most);
      .concat(Sorted, [Most], All);
      .reverse(All, Back);
      .setof(Rest, .member(Each, Back) & Rest = Each mod 4, _).

+!file(Town, Id, Year)
   <- +Town::entry(Id)[year(Year), by(clerk(Year))];
      !Town::check(Id, Year);
      -+Town::latest(Id);
      Query = entry(Id);
      if (not Query) {
         Query =.. [_, Name, Arguments, _]; Goal =.. [default, Name, Arguments, []]; !Goal
      };
      -Town::entry(Id - 6)[year(_), by(_)].
+!Town::check(Id, Year) : Town::entry(Id)[year(Year), by(clerk(_))].
+!entry(Id) <- .count(person(_, home(_, Id div 10), _), _).

+!label(Town, Id)
   <- .concat(Town, "-", Id, " street", Text);
      .upper_case(Text, Loud);
      .replace(Loud, "-", " ", Plain);
      if (.substring("1", Plain, At)) { .substring(Part, Plain, 0, At); .length(Part, _) };
      .term2string(home(Town, Id), _);
      .map.create(Counts);
      .set.create(Seen);
      .queue.create(Line);
      for (.range(Key, 1, 6)) {
         .map.put(Counts, Key mod 4, Id); .set.add(Seen, Key); .queue.add(Line, Key)
      };
      while (.length(Line) > 0) {
         .queue.remove(Line, Next); if (.map.get(Counts, Next, _)) { .member(Next, Seen) }
      }.
