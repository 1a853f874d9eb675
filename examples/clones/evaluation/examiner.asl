setting(Setting)
   :- .member(Name, [k, guards, avoidance, printed_metric])
    & conatus.parameter(Name, Value)
    & Setting =.. [Name, [Value], []].

option(plot(File)) :- conatus.parameter(plot, File) & File \== "".
option(paths(File)) :- conatus.parameter(paths, File) & File \== "".
option(target_walks(0.3, 10, 3)) :- conatus.parameter(scene, moving).
option(obstacles(Ring)) :- conatus.parameter(scene, obstacles) & .findall(Disc, ring(Disc), Ring).

ring(disc([6.25 * math.cos(Angle), 6.25 * math.sin(Angle)], 0.6))
   :- .range(Sixth, 0, 5) & Angle = Sixth * math.pi / 3.

!examine.

+!examine
   <- !train(Clone);
      if (conatus.parameter(save, File) & File \== "") { navigation.save(Clone, File) };
      .findall(Option, option(Option), Options);
      navigation.evaluate(Clone, Options, Report);
      for (.member(Count, Report) & Count =.. [Name, [Value], _]) { conatus.metric(Name, Value) }.

+!train(Clone)
   <- conatus.parameter(clone, File);
      navigation.load(File, Loaded);
      .findall(Setting, setting(Setting), Settings);
      navigation.configure(Loaded, Settings, Configured);
      conatus.parameter(rounds, Rounds);
      navigation.generalise(Configured, Rounds, Trained);
      if (conatus.parameter(quantise, true)) {
         navigation.quantise(Trained, Clone)
      } else {
         Clone = Trained
      };
      navigation.property(Trained, samples(Learnt));
      navigation.property(Clone, samples(Kept));
      conatus.metric(samples, Learnt);
      conatus.metric(samples_kept, Kept).
