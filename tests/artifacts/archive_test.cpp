// The workspaces are replaced by their own archive in the middle of a run.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <any>
#include <deque>

#include "embed/session.h"
#include "tests/artifacts/tank.h"

namespace conatus::test {
namespace {

class MemoryArchive final : public Archive {
 public:
  MemoryArchive(std::deque<std::any>& fields, bool is_restoring)
      : Archive(is_restoring), fields_(&fields) {}

  std::size_t count(std::size_t count) override {
    pass(count);
    return count;
  }

 private:
  template <typename Field>
  void pass(Field& field) {
    if (!is_restoring()) return fields_->push_back(field);
    field = std::any_cast<Field>(fields_->at(0));
    fields_->pop_front();
  }
  void field(std::int64_t& number) override { pass(number); }
  void field(double& number) override { pass(number); }
  void field(std::string& text) override { pass(text); }
  void field(Value& value) override { pass(value); }
  void field(Completion& completion) override { pass(completion); }
  [[noreturn]] void refuse_damage() const override { throw Error("it is damaged"); }

  std::deque<std::any>* fields_;
};

struct SavedArtifacts : ::testing::Test, engine::Observer {
  SavedArtifacts() { Tank::declare(session.library()); }

  void printed(std::string_view /*agent*/, std::string_view line) override {
    output.append(line).append("; ");
  }
  void reported(const engine::syntax::Diagnostic& problem) override {
    ADD_FAILURE() << problem.message;
  }

  // The program runs to its end, with `interlude` at 150 ms.
  void run(const std::string& source, const std::function<void()>& interlude) {
    engine::syntax::Diagnostics problems;
    engine::System& system = session.system();
    {
      const engine::System::Scope scope(system);
      system.programs().loader().define("a.asl", source, problems);
    }
    system.add_agents({{.name = "a", .source = {"a.asl", {}}}}, problems);
    ASSERT_THAT(problems, ::testing::IsEmpty());
    session.environment_host().after(150, interlude);
    system.run();
  }

  std::string output;
  engine::Session session{*this, {.clock = engine::ClockKind::simulated, .seed = 1}};
};

TEST_F(SavedArtifacts, WaitingOperationsGoOnAfterwards) {
  std::size_t saved = 0;
  run(R"(!main.
      +!main <- createWorkspace(yard); joinWorkspace(yard, _); out(note, 1);
                makeArtifact(t, tank, [0], T); makeArtifact(u, tank, [0], U);
                linkArtifacts(T, drain, U); near::focus(T); !!take; !!find; !!scrub(U); !!pour;
                trickle(4, L); .print(trickled, L); makeArtifact(v, tank, [7], _);
                in(note, N); .wait(500); ?near::level(K); .print(N, K).
      +!take <- draw(2, Left, _); .print(left, Left).
      +!find <- focusWhenAvailable(v); ?level(L); .print(found, L).
      +!scrub(U) <- scrub(L)[artifact_id(U)]; .print(scrubbed, L).
      +!pour <- .wait(50); pour(1, L); .print(poured, L).)",
      [&] {
        std::deque<std::any> fields;
        MemoryArchive writer(fields, false);
        session.artifact_host().archive(writer);
        saved = fields.size();
        MemoryArchive reader(fields, true);
        session.artifact_host().archive(reader);
        EXPECT_TRUE(fields.empty());
      });
  EXPECT_GT(saved, 0);
  EXPECT_EQ(output, "left0; trickled1; found7; scrubbed0; poured1; 11; ");
}

TEST_F(SavedArtifacts, OneWithNoArchiveIsNamed) {
  struct Lamp : Artifact {
    void init() { set("lit"); }
  };
  session.library().artifact("lamp", &Lamp::init, "");
  run("!main. +!main <- makeArtifact(porch, lamp).", [&] {
    std::deque<std::any> fields;
    MemoryArchive writer(fields, false);
    try {
      session.artifact_host().archive(writer);
    } catch (const Error& error) {
      output = error.what();
    }
  });
  EXPECT_EQ(output, "the artifact porch (lamp) cannot be saved: it does not define archive()");
}

}  // namespace
}  // namespace conatus::test
