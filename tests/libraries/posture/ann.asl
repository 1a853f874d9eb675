{ include("person.asl") }

@[test] +!both_know_of_a_conversation_and_of_its_end
   <- !posture::converse(bob);
      .wait(1000);
      !assert_partners([bob]);
      !at(bob, { !assert_partners([ann]); !posture::leave });
      .wait(1);
      !assert_partners([]);
      !assert_false(posture::shows(_, _, _)).

@[test] +!liking_shows_and_so_does_dislike
   <- +posture::feeling(bob, liking, 1);
      !at(bob, { +posture::feeling(ann, liking, -1) });
      !posture::converse(bob);
      .wait(30000);
      !assert_true(posture::dominant(ann, close));
      !assert_true(posture::dominant(bob, distant)).

@[test] +!an_invitation_can_be_declined
   <- !at(bob, { +posture::avoids(ann) });
      !attempt({ !posture::converse(bob) });
      !assert_true(ended(declined));
      !assert_partners([]).

@[test] +!invitations_that_cross_make_one_conversation
   <- !posture::converse(bob) |&| !at(bob, { !posture::converse(ann) });
      .wait(1);
      !assert_partners([bob]);
      !at(bob, { !assert_partners([ann]) }).

@[test] +!of_two_who_invite_a_third_one_finds_it_busy
   <- !attempt({ !posture::converse(bob) }) |&| !at(cat, { !attempt({ !posture::converse(bob) }) });
      .wait(1);
      ?ended(Mine);
      !at(cat, { ?ended(Cats) });
      .sort([Mine, Cats], Errors);
      !assert_equals([busy, none], Errors);
      if (Mine == none) { Winner = ann } else { Winner = cat };
      !at(bob, { !assert_partners([Winner]) }).

@[test] +!a_parting_can_cross_a_new_invitation
   <- !posture::converse(bob);
      !posture::leave;
      !at(cat, { !posture::converse(bob) });
      .wait(1);
      !assert_partners([]);
      !at(bob, { !assert_partners([cat]) }).

@[test] +!a_death_ends_the_conversation
   <- !posture::converse(bob);
      .kill_agent(bob);
      .wait(1000);
      !assert_partners([]).
