// Stands for Jason's include of this name.

{ include("conatus/testing/test_assert.asl") }
{ include("conatus/testing/test_performance.asl") }

// Older tests ask for this themselves. `conatus test` is what runs them.
+!execute_test_plans.

// An agent with no plans of its own, of which this one believes sleeping(Name) while it is idle.
+!create_mock_agent(Name)
   <- .create_agent(Name, "mock_agent.asl");
      .my_name(Me);
      .send(Name, tell, mock_owner(Me)).

// Reasoning takes no time on a test's clock, so a millisecond lets the mock do all that it can.
+!wait_idle(Name)
   <- .wait(1);
      .wait(sleeping(Name)).
