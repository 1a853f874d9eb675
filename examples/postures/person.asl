{ include("conatus/posture.asl") }

posture::profile(File) :- .my_name(Me) & .concat("profiles/", Me, ".toml", File).

+!talk_to(Partner)
   <- !posture::converse(Partner);
      conatus.parameter(seconds, Seconds);
      .wait(Seconds * 1000);
      for (posture.shows(Who, Type, Value) & Value > 0.001) {
         .printf("%s ends with %s %.3f", Who, Type, Value)
      };
      !posture::leave.

+posture::dominant(Who, Type) : posture::partner(Who) & Type \== neutral
   <- .printf("at %.1f s, sees %s show %s", conatus.seconds, Who, Type).
