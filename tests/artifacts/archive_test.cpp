// A snapshot holds the workspaces, with the operations that are under way.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/artifacts/tank.h"

namespace conatus::test {
namespace {

struct SavedArtifacts : ::testing::Test {
  SavedArtifacts() {
    for (System* each : {&original, &copy}) {
      Tank::declare(each->library());
      each->on_print([&](auto /*agent*/, auto line) { output.append(line).append("; "); });
      each->on_problem([](std::string_view text) { ADD_FAILURE() << text; });
    }
  }

  void start(const std::string& source) {
    original.add_source("a.asl", source);
    original.add_agent("a", "a.asl");
    original.step(150);
  }

  std::string output;
  System original;
  System copy;
};

TEST_F(SavedArtifacts, WaitingOperationsGoOnAfterwards) {
  start(R"(!main.
      +!main <- createWorkspace(yard); joinWorkspace(yard, _); out(note, 1);
                makeArtifact(t, tank, [0], T); makeArtifact(u, tank, [0], U);
                linkArtifacts(T, drain, U); near::focus(T); !!take; !!find; !!scrub(U); !!pour;
                trickle(4, L); .print(trickled, L); makeArtifact(v, tank, [7], _);
                in(note, N); .wait(500); ?near::level(K); .print(N, K).
      +!take <- draw(2, Left, _); .print(left, Left).
      +!find <- focusWhenAvailable(v); ?level(L); .print(found, L).
      +!scrub(U) <- scrub(L)[artifact_id(U)]; .print(scrubbed, L).
      +!pour <- .wait(50); pour(1, L); .print(poured, L).)");
  copy.restore(original.save());
  copy.run();
  EXPECT_EQ(output, "left0; trickled1; found7; scrubbed0; poured1; 11; ");
}

TEST_F(SavedArtifacts, OneWithNoArchiveIsNamed) {
  struct Lamp : Artifact {
    void init() { set("lit"); }
  };
  original.library().artifact("lamp", &Lamp::init, "");
  start("!main. +!main <- makeArtifact(porch, lamp).");
  EXPECT_THAT([&] { static_cast<void>(original.save()); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr(
                  "the artifact porch (lamp) cannot be saved: it does not define archive()")));
}

}  // namespace
}  // namespace conatus::test
