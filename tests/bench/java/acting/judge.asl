@[atomic]
+finished(_) : .count(finished(_)[source(_)], 10) & not reported
   <- +reported;
      .findall(Place, finished(Place)[source(_)], Places);
      .print("checksum ", math.sum(Places));
      .stopMAS.
