// Conversations in which each partner's posture answers the other's: Marco Gillies and Daniel
// Ballin, "A Model of Interpersonal Attitude and Posture Generation" (2003). See docs/posture.md.
//
// Goals:   !posture::converse(Partner), !posture::leave
// Hooks:   posture::profile(File), posture::feeling(Partner, Slider, Value), posture::avoids(Agent)
// Beliefs: posture::partner(Agent), posture::dominant(Who, Type), posture::shows(Who, Type, Value)

posture::usual_profile("conatus/posture/profile.toml").

// The actions know who is paired. The belief posture::partner follows them, in posture::look.
posture::paired_with(Partner) :- .my_name(Me) & posture.dominant(Partner, _) & Partner \== Me.

// Starts a conversation, which goes on after this goal is achieved, until either leaves.
// Fails with error(declined), error(no_answer) or error(busy).
+!posture::converse(Partner) : not .atom(Partner) | .my_name(Partner)
   <- .concat("posture::converse needs another agent's name, but got ", Partner, Why);
      .fail(error(wrong_arguments), error_msg(Why)).
+!posture::converse(Partner)
   <- !posture::prepare;
      .my_name(Me);
      .send(Partner, askOne, posture_reply(Me, _), Answer, 5000);
      if (posture_reply(_, no) = Answer) {
         .concat(Partner, " avoids ", Me, Why);
         .fail(error(declined), error_msg(Why))
      } elif (not posture_reply(_, yes) = Answer) {
         .concat(Partner, " does not answer; it needs conatus/posture.asl and a sound profile",
                 Why);
         .fail(error(no_answer), error_msg(Why))
      };
      !posture::join(Partner);
      .wait(posture::dominant(Partner, _) | not posture::partner(Partner)).

// Atomic, so that no pair is left unannounced by a role that drops its goal.
@posture_join[atomic]
+!posture::join(Partner)
   <- if (not posture.pair(Partner)) {
         .my_name(Me);
         .concat(Me, " or ", Partner, " is in another conversation", Why);
         .fail(error(busy), error_msg(Why))
      };
      .send(Partner, achieve, posture::look);
      !posture::look.

// It has no namespace, since Answer must also be able to hold `timeout`.
+?posture_reply(Caller, no) : posture::avoids(Caller).
+?posture_reply(_, yes) <- !posture::prepare.

// Ends the conversation for both, if there is one.
@posture_leave[atomic]
+!posture::leave
   <- if (posture::paired_with(Partner)) {
         posture.part;
         .send(Partner, achieve, posture::look)
      };
      !posture::look.

// An agent has sliders once it has a profile, which its role may have loaded.
@posture_prepare[atomic]
+!posture::prepare
   <- if (not posture.slider(_, _) & (posture::profile(File) | posture::usual_profile(File))) {
         posture.load(File)
      }.

// Finds out who the partner is. Invitations and partings can cross, so a message only says to look.
@posture_look[atomic]
+!posture::look
   <- if (posture::partner(Old) & not posture::paired_with(Old)) { !posture::end(Old) };
      if (posture::paired_with(New) & not posture::partner(New)) { !posture::begin(New) }.

+!posture::begin(Partner)
   <- ++posture::partner(Partner);
      for (posture::feeling(Partner, Slider, Value)) { posture.set(Slider, Value) };
      conatus.setting(posture_step, 0.1, Step);
      !!posture::keep_looking(Step);
      conatus.setting(posture_trace_interval, 0.5, Interval);
      if (not .number(Interval) | (Interval \== 0 & Interval < 0.001)) {
         .concat("posture_trace_interval needs 0 or a number from 0.001 up, but got ", Interval,
                 Why);
         .fail(error(wrong_arguments), error_msg(Why))
      };
      if (conatus.is_traced) {
         posture.skeleton(Heading, Joints);
         conatus.trace(posture_begin(partner(Partner), heading(Heading), skeleton(Joints)));
         if (Interval > 0) { !!posture::keep_tracing(Interval) }
      }.
// Half a conversation would keep the partner waiting, and the run alive.
-!posture::begin(_)[error(Error), error_msg(Why)]
   <- !posture::leave;
      .fail(error(Error), error_msg(Why)).

+!posture::end(Partner)
   <- .drop_desire(posture::keep_looking(_));
      .drop_desire(posture::keep_tracing(_));
      .abolish(posture::shows(_, _, _));
      .abolish(posture::dominant(_, _));
      --posture::partner(Partner);
      conatus.trace(posture_end(partner(Partner))).

// The only timers. They post no goals, which would fill a trace.
+!posture::keep_looking(Seconds)
   <- while (true) { .signal({+posture::glance}); .wait(Seconds * 1000) }.
+!posture::keep_tracing(Seconds) : .my_name(Me) & posture::partner(Partner)
   <- while (true) {
         if (posture.attitude(Affiliation, Status)
             & posture.dominant(Me, Dominant)
             & .findall(shows(type(T), value(V)), posture.shows(Me, T, V) & V > 0, Types)
             & posture.joints(Joints)) {
            conatus.trace(posture(partner(Partner), affiliation(Affiliation), status(Status),
                                  dominant(Dominant), types(Types), joints(Joints)))
         };
         .wait(Seconds * 1000)
      }.

// With ++, a role's reaction has its own intention, and can take as long as it likes.
@posture_glance[atomic]
+posture::glance
   <- if (posture::partner(Partner) & posture::paired_with(Partner)) {
         for (posture.shows(Who, Type, Value) & not posture::shows(Who, Type, Value)) {
            .abolish(posture::shows(Who, Type, _));
            ++posture::shows(Who, Type, Value)[source(percept)]
         };
         for (posture.dominant(Who, Type) & not posture::dominant(Who, Type)) {
            .abolish(posture::dominant(Who, _));
            ++posture::dominant(Who, Type)[source(percept)]
         }
      } else {
         !posture::look
      }.
