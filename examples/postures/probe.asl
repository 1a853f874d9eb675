// One of a random pair, for reproduce.py. It uses the actions alone, without the plan library.

!load.
+!load <- .my_name(Me); .concat(Me, ".toml", File); posture.load(File).

// Prints the pair's number, how far any type varies during steps 1,001 to 1,200, the least and the
// greatest value, the last values, and its own joints.
+!watch(Number, Partner)
   <- .wait(1);
      posture.pair(Partner);
      .wait(100000);
      !sample(200, Samples);
      .findall([math.min(Values), math.max(Values)],
               .range(Index, 0, 11) & .findall(V, .member(S, Samples) & .nth(Index, S, V), Values),
               Ranges);
      .max(High - Low, .member([Low, High], Ranges), Spread);
      .min(Low, .member([Low, _], Ranges), Least);
      .max(High, .member([_, High], Ranges), Greatest);
      .nth(199, Samples, Last);
      posture.joints(Joints);
      .findall(Rotation, .member(joint(_, rotation(Rotation)), Joints), Rotations);
      .print([Number, Spread, Least, Greatest, Last, Rotations]).

+!sample(0, []).
+!sample(Count, [Values | Later])
   <- .wait(100);
      .findall(Value, posture.shows(_, _, Value), Values);
      !sample(Count - 1, Later).
