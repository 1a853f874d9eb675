// Code that ends the very intention for which it is being run.
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

TEST(GoalControl, AContextThatEndsItsGoalLetsNoOtherPlanRun) {
  for (const auto& [action, expected] : {std::pair(".drop_intention(main)", ""),
                                         {".fail_goal(main)", "failed"},
                                         {".succeed_goal(main)", ""}}) {
    EXPECT_EQ(
        output_of(std::string("!main. +!main <- !go; .print(after). -!main <- .print(failed).") +
                  "+!go : " + action + " & tired. +!go <- .wait(10); .print(second)."),
        expected);
  }
}

TEST(GoalControl, AFunctionOrAWaitCannotEndAGoal) {
  for (const char* body : {
           ".wait(.drop_intention(main) & ready, 100)",
           "+n(.count(.fail_goal(main)))",
           "!go(my.cost(3))",
           "!go(.count(.drop_all_intentions))",
           ".send(self, askOne, n(.count(.succeed_goal(main))), _)",
           "!trigger(1)",
           "+b(0); !!watch; .wait(1); -+b(1); .wait(1)",
       }) {
    const Result result = run(std::string(R"(
        { register_function("my.cost", 1, "cost") }
        cost(_, 1) :- .drop_intention(main).
        !main. -!main <- .print(lives).
        +!go(_). +!trigger(.count(.drop_intention(main))).
        +!watch <- .wait(not b(0) & .drop_intention(main), 5, _).
        +!main <- )") + body + "; .print(lives).");
    EXPECT_EQ(result.output, "lives") << body;
    EXPECT_THAT(result.problems, HasSubstr("cannot be used inside a function or the condition"))
        << body;
  }
}

TEST(GoalControl, ADeadlineFindsItsGoalAfterTheFirstBranchHasEnded) {
  EXPECT_EQ(output_of("!g[hard_deadline(50)]. +!g <- (true |&| .wait(10)); .wait(100)."
                      "-!g[error(Kind)] <- .print(Kind)."),
            "deadline_reached");
}

}  // namespace
}  // namespace conatus::engine::test
