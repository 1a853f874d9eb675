// What every guest does in a conversation.
{ include("conatus/conversation.asl") }
{ include("conatus/posture.asl") }
{ include("conatus/settings.asl") }

posture::profile("sociable.toml").
posture::feeling(Other, liking, Liking) :- default::feels(Other, Liking).

// It lasts half a minute, unless the other turns away.
+!talk(Other)
   <- !posture::converse(Other);
      .print("talks to ", Other);
      .wait(posture::dominant(Other, distant), 30000, _);
      if (posture::dominant(Other, Type)) { .print("sees that ", Other, " is ", Type) };
      !posture::leave.
