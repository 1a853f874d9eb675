// Artifacts in C++, as a host sees them.
#include "tests/artifacts/tank.h"
#include "tests/interface/host.h"

namespace conatus::test {
namespace {

struct Artifacts : ::testing::Test {
  Artifacts() { Tank::declare(host.library()); }

  // The body starts with a tank of 5 litres, whose id is T.
  std::string with_tank(const std::string& body, const std::string& clauses = "") {
    return host.result_of("makeArtifact(t, tank, [5], T); " + body, clauses);
  }

  Host host;
};

TEST_F(Artifacts, AnOperationGivesResultsAndKnowsItsCaller) {
  EXPECT_EQ(with_tank("fill(2, A); draw(3, B, Who); .print(A, B, Who)"), "74a");
}

TEST_F(Artifacts, PropertiesAreBeliefsWhileItIsObserved) {
  EXPECT_EQ(with_tank("focus(T); fill(0, _); .wait(1); ?level(L)[artifact_id(T), artifact_name(N), "
                      "workspace(W, _), percept_type(P), source(percept)]; .print(L, N, W, P); "
                      "stopFocus(T); fill(1, _); .wait(1)",
                      "+level(L) <- .print(plus, L). -level(L) <- .print(minus, L)."),
            "plus5; minus5; plus5; 5t/mainobs_prop; minus5");
}

TEST_F(Artifacts, EqualPropertiesOfTwoArtifactsStayApart) {
  EXPECT_EQ(
      with_tank("makeArtifact(u, tank, [5], U); focus(T); focus(U); +level(5); "
                "fill(1, _)[artifact_id(T)]; fill(2, _)[artifact_id(U)]; fill(1, _); "
                ".setof(at(N, L), level(L)[artifact_name(N)], All); ?level(Own)[source(self)]; "
                "label(\"x\"); label(\"x\"); .count(label(_), K); .print(All, Own, K)"),
      "[at(t,7),at(u,7)]52");
}

TEST_F(Artifacts, AFailureUndoesChangesAndGivesItsReason) {
  EXPECT_EQ(
      with_tank("focus(T); !spill; fill(1, _); .findall(L, level(L) | puddle(L), All); .print(All)",
                "+!spill <- spill(3). "
                "-!spill[error_msg(M), env_failure_reason(R)] <- .print(M, \" \", R)."),
      "it is nailed down too_heavy(3); [6]");
}

TEST_F(Artifacts, MistakesFailTheActionAndSayWhy) {
  int number = 0;
  for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
           {"fill(much, _)", "fill needs a whole number"},
           {"is_empty", "the operation is_empty failed"},
           {"fill(1)", "has fill(+Litres, -Level)"},
           {"level(_)", "no artifact within reach has the operation level/1"},
           {"fill(1, _)[artefact(t)]", "but not artefact(t)"},
           {"focus(t)", "focus needs an artifact's id"},
           {"makeArtifact(x, tank, [], _)", "expected tank(+Litres), but got tank"},
           {"makeArtifact(x, tub, [], _)", "the artifact class tub"},
           {"disposeArtifact(T); fill(1, _)[artifact_id(T)]", "there is no artifact cobj_"},
           {"joinWorkspace(shed, _)", "there is no workspace /main/shed"}}) {
    const std::string make = "makeArtifact(t(" + std::to_string(++number) + "), tank, [5], T); ";
    EXPECT_THAT(host.result_of(make + body), HasSubstr(message)) << body;
  }
}

TEST_F(Artifacts, OperationsWaitForGuardsInTheOrderOfTheirComing) {
  EXPECT_EQ(
      with_tank("!!take(8); !!take(6); !!watch; .wait(1); fill(3, _); .wait(1); .print(half); "
                "fill(9, _); .wait(1)",
                "+!take(N) <- draw(N, Left, _); .print(N, leaves, Left). "
                "+!watch <- await_level(6, L); .print(saw, L)."),
      "8leaves0; half; 6leaves3");
}

TEST_F(Artifacts, WaitingTakesVirtualTimeAndLetsOthersIn) {
  EXPECT_EQ(with_tank("!!top_up; trickle(3, L); .print(L)", "+!top_up <- .wait(150); fill(10, _)."),
            "18");
  EXPECT_EQ(host.now(), 300);
}

TEST_F(Artifacts, AnOccupiedArtifactKeepsOthersOut) {
  EXPECT_EQ(with_tank("!!top_up; scrub(L); .print(L); .wait(1)",
                      "+!top_up <- .wait(150); fill(10, L); .print(L)."),
            "5; 15");
}

TEST_F(Artifacts, AnOperationThatIsStartedOutlastsItsCall) {
  EXPECT_EQ(with_tank("rain(3); .print(dry); await_level(8, L); .print(L)"), "dry; 8");
  EXPECT_EQ(host.problems, "");
}

TEST_F(Artifacts, ALinkedOperationGivesItsResultsBack) {
  EXPECT_EQ(with_tank("makeArtifact(u, tank, [1], U); linkArtifacts(T, drain, U); focus(T); "
                      "pour(2, L); .count(splash(_), K); .print(L, K)",
                      "+splash(N)[percept_type(P)] <- .print(N, P)."),
            "3obs_ev; 30");
}

TEST_F(Artifacts, DisposingFailsWhatWaits) {
  EXPECT_EQ(with_tank("focus(T); !!take; .wait(1); disposeArtifact(T); .wait(1); .count(level(_), "
                      "K); .print(K)",
                      "+!take <- draw(9, _, _). -!take <- .print(gone)."),
            "gone; 0");
}

TEST_F(Artifacts, ASignalCanBeForOneObserver) {
  const std::string listener =
      "!listen. +!listen <- focusWhenAvailable(t). +psst <- .print(heard).";
  host.add("b", listener);
  host.add("c", listener);
  EXPECT_EQ(with_tank(".wait(1); whisper(c); .wait(1)"), "c: heard");
}

TEST_F(Artifacts, EachIntentionStaysInItsOwnWorkspace) {
  EXPECT_EQ(
      host.result_of("createWorkspace(x); createWorkspace(y); !!use(\"/main/x\", 1); "
                     "!!use(\"/main/y\", 2); .wait(50)",
                     "+!use(W, N) <- joinWorkspace(W, Id); .wait(N); makeArtifact(t, tank, [N]); "
                     "fill(0, L); .print(L); quitWorkspace(Id)."),
      "1; 2");
}

TEST_F(Artifacts, ASignatureMustFitItsFunction) {
  struct Bell : Artifact {
    void init() {}
    [[nodiscard]] int ring(int times) const { return times + rung; }
    int rung = 0;
  };
  auto bell = host.library().artifact("bell", &Bell::init, "");
  EXPECT_THAT(error_of([&] { bell.operation("ring(+Times)", &Bell::ring, ""); }),
              HasSubstr("takes 1 and gives 1"));
}

}  // namespace
}  // namespace conatus::test
