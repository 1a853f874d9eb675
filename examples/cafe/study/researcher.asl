// Runs one experiment in the café. The results are in the trace.
group(1, [selfconscious, 0.5]).
group(2, [barfly, 0.9, selfconscious, 0.3, private, 0.3, selfconscious, 0.2]).
group(3, [selfconscious, 0.6, private, 0.5]).
group(4, [barfly, 0.6, selfconscious, 0.5, private, 0.3, selfconscious, 0.2]).
group(5, [barfly, 0.6, selfconscious, 0.5]).
group(6, [barfly, 0.6, selfconscious, 0.5, barfly, 0.4, private, 0.3]).

mishaps([none, none, none, none, drops, dies, dawdles, trips, absent]).

!start.

+!start : conatus.parameter(experiment, Experiment) & conatus.parameter(count, Count)
   <- seating.open(cafe, "cafe.toml");
      !run(Experiment, Count).

// The worked example, and the first choices of random personalities in the empty café.
+!run(scores, Count)
   <- seating.affinity(selfconscious, [0.5, 0.8, 0.5, 0], Score);
      conatus.trace(example(score(Score)));
      for (.member(Size, [1, 2, 4]) & .range(_, 1, Count)) {
         seating.rank(cafe, [profile([math.random, math.random, math.random])], Size,
                      [value(Table, _) | _]);
         conatus.trace(favourite(size(Size), table(Table)));
      }.

// The reference groups, and then random ones, each with the café to itself.
+!run(groups, _) <- for (group(Party, People)) { !send(Party, People, [none]); .wait(120000) }.
+!run(calm, Count)
   <- for (.range(Party, 1, Count)) { !send_random(Party, 4, [none]); .wait(120000) }.

// Parties crowd in, and much goes wrong.
+!run(rush, Count) : mishaps(Mishaps)
   <- !!inspect;
      for (.range(Party, 1, Count)) {
         !send_random(Party, 5, Mishaps);
         .wait(1000 * math.floor(math.random * math.random * 25));
      };
      .wait(300000);
      .drop_intention(inspect).

+!inspect
   <- .findall(Party, seating.table(cafe, _, _, _, Parties) & .member(Party, Parties), Holders);
      conatus.trace(inspection(holders(Holders)));
      .wait(499);
      !inspect.

+!send_random(Party, Largest, Mishaps)
   <- Size = 1 + math.floor(math.random * Largest);
      .findall(Item,
               .range(_, 1, Size)
               & .member(Item, [[math.random, math.random, math.random], math.random]),
               People);
      !send(Party, People, Mishaps).

// People has a profile and a dominance for each member.
+!send(Party, People, Mishaps)
   <- .findall(Member,
               .range(Number, 1, .length(People) / 2)
               & .concat("p", Party, "_", Number, Text)
               & .term2string(Member, Text),
               Members);
      for (.nth(Index, Members, Member)) {
         .nth(2 * Index, People, Profile);
         .nth(2 * Index + 1, People, Dominance);
         .shuffle(Mishaps, [Mishap | _]);
         .create_agent(Member, "subject.asl");
         .send(Member, tell,
               [seating::profile(Profile), seating::dominance(Dominance), mishap(Mishap)]);
      };
      .send(Members, achieve, visit(Party, Members)).
