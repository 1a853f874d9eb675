// Which code a new agent runs.
#include <conatus/conatus_c.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

class Sources : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = std::filesystem::temp_directory_path() / "conatus-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers know the path.
  std::string write(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = folder_ / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
    return path;
  }

  // What a new agent from that file prints.
  static std::string output_of_new(Host& host, const std::string& file) {
    host.output.clear();
    const std::string name = host.add_agent("n", file);
    host.run();
    return host.output.substr(std::min(host.output.size(), name.size() + 2));
  }

  static std::string saying(const std::string& word) { return "!g. +!g <- .print(" + word + ")."; }

 private:
  std::filesystem::path folder_;
};

TEST_F(Sources, ANewAgentRunsTheFileAsItIsNow) {
  Host host;
  for (int version = 100; version < 120; ++version) {
    const std::string word = std::to_string(version);
    EXPECT_EQ(output_of_new(host, write("a.asl", saying(word))), word);
  }
  EXPECT_THAT(error_of([&] { host.add_agent("n", write("a.asl", "oops(")); }), HasSubstr("error"));
  EXPECT_EQ(output_of_new(host, write("a.asl", saying("mended"))), "mended");
}

TEST_F(Sources, SoAreItsIncludesAtAnyDepth) {
  Host host;
  const std::string main = write("main.asl", R"({include("lib/middle.asl")})");
  write("lib/middle.asl", R"({include("inner.asl")})");
  EXPECT_THAT(error_of([&] { host.add_agent("n", main); }), HasSubstr("cannot find inner.asl"));
  for (const char* word : {"one", "two"}) {
    write("lib/inner.asl", saying(word));
    EXPECT_EQ(output_of_new(host, main), word);
  }
  write("lib/inner.asl", saying("six"));
  EXPECT_EQ(output_of_new(host, write("other.asl", R"({include("lib/inner.asl")})")), "six");
}

TEST_F(Sources, CreateAgentSeesAnEditAndOlderAgentsKeepTheirCode) {
  Host host;
  write("kid.asl", "!g. +!g <- .print(old).");
  host.load_project(write("a.asl", R"(+!make(N) <- .create_agent(N, "kid.asl").)"));
  host.add_goal("a", "make(one)");
  host.run();
  write("kid.asl", "!g. +!g <- .print(new).");
  host.add_goal("a", "make(two)");
  host.run();
  host.add_goal("one", "g");
  host.run();
  EXPECT_EQ(host.output, "one: old; two: new; one: old");
}

TEST_F(Sources, CreateAgentSeesAnEditByACallbackJustBefore) {
  Host host;
  std::string said;
  write("kid.asl", saying("old"));
  host.on_print([&](std::string_view agent, std::string_view line) {
    agent == "a" ? void(write("kid.asl", saying("new"))) : void(said += line);
  });
  host.load_project(write("a.asl", R"(!g.
      +!g <- for (.range(_, 1, 2)) { .create_agent(k, "kid.asl") };
             .print(edit); .create_agent(k, "kid.asl").)"));
  host.run();
  EXPECT_EQ(said, "oldoldnew");
}

TEST_F(Sources, CreateAgentSeesAnEditByAnActionInTheSameQuery) {
  Host host;
  host.library().action(
      "test.edit(+Word)", [&](const Atom& word) { write("kid.asl", saying(word.name)); }, "",
      Touches::serial);
  host.load_project(write("a.asl", R"(make(W) :- test.edit(W) & .create_agent(W, "kid.asl").
                                      !g. +!g <- ?make(one); ?make(two); ?make(six).)"));
  host.run();
  EXPECT_EQ(host.output, "one: one; two: two; six: six");
}

TEST_F(Sources, AnUnchangedFileIsCompiledOnce) {
  Host host;
  for (int count = 0; count < 3; ++count) {
    host.add_source("other.asl", "");
    host.problems.clear();
    host.add_agent("n" + std::to_string(count), write("a.asl", "+!g <- .pirnt(x)."));
    EXPECT_EQ(host.problems.empty(), count > 0) << host.problems;
  }
}

TEST_F(Sources, AddSourceReplacesAnInclude) {
  Host host;
  host.add_source("memory.asl", R"({include("lib.asl")})");
  write("lib.asl", saying("disk"));
  const std::string disk = write("disk.asl", R"({include("lib.asl")})");
  EXPECT_EQ(output_of_new(host, disk), "disk");
  for (const char* word : {"one", "two"}) {
    host.add_source("lib.asl", saying(word));
    EXPECT_EQ(output_of_new(host, "memory.asl"), word);
    EXPECT_EQ(output_of_new(host, disk), word);
  }
}

TEST_F(Sources, ALaterAgentGetsAnActionThatWasDeclaredMeanwhile) {
  Host host;
  host.add_source("a.asl", "!g. +!g <- t.get(X); .print(X). -!g <- .print(none).");
  EXPECT_EQ(output_of_new(host, "a.asl"), "none");
  host.library().action("t.get(-X)", [] { return 1; }, "");
  EXPECT_EQ(output_of_new(host, "a.asl"), "1");
}

TEST_F(Sources, InMemoryAnIncludeIsLookedForBesideItsFileFirst) {
  Host host;
  host.add_source("lib.asl", saying("top"));
  host.add_source("orc/lib.asl", saying("orc"));
  for (const char* file : {"orc/ai.asl", "elf/ai.asl", "ai.asl"})
    host.add_source(file, R"({include("lib.asl")})");
  host.add_source("./orc\\boss/ai.asl", R"({include("../lib")})");
  EXPECT_EQ(output_of_new(host, "orc/ai.asl"), "orc");
  EXPECT_EQ(output_of_new(host, "elf/ai.asl"), "top");
  EXPECT_EQ(output_of_new(host, "ai.asl"), "top");
  EXPECT_EQ(output_of_new(host, "orc/boss/ai"), "orc");
  host.add_source("orc/chief.asl", R"(!g. +!g <- .create_agent(kid, "lib.asl").)");
  host.output.clear();
  host.add_agent("chief", "orc/chief.asl");
  host.run();
  EXPECT_EQ(host.output, "kid: orc");
}

TEST_F(Sources, MemoryAndDiskShareTheProjectsFolders) {
  Host host;
  write("orc/disk.asl", R"({include("memory.asl")})");
  write("orc/last.asl", saying("found"));
  host.add_source("orc/memory.asl", R"({include("last.asl")})");
  host.load_project(write("m.mas2j", "MAS m { agents: a orc/disk.asl; }"));
  host.run();
  EXPECT_EQ(host.output, "found");
}

TEST_F(Sources, AHostNamesTheEncoding) {
  Host host;
  const std::string file = write("a.asl", saying("\"\xCF\xF0\xE8\xE2\xE5\xF2\""));
  EXPECT_THAT(error_of([&] { host.add_agent("n", file); }), HasSubstr("are not UTF-8"));
  EXPECT_THAT(error_of([&] { host.set_encoding("klingon"); }), HasSubstr("no encoding named"));
  host.set_encoding("windows-1251");
  EXPECT_EQ(output_of_new(host, file), "Привет");

  conatus_system* system = conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1);
  EXPECT_EQ(conatus_add_agent(system, "a", file.c_str()), -1);
  EXPECT_EQ(conatus_set_encoding(system, ""), -1);
  EXPECT_EQ(conatus_set_encoding(system, "cp1251"), 0);
  EXPECT_EQ(conatus_add_agent(system, "a", file.c_str()), 0);
  conatus_destroy(system);
}

TEST_F(Sources, AParameterMustBeOneOfTheProjects) {
  write("a.asl", "!g. +!g : conatus.parameter(greed, G) <- .print(G).");
  const std::string project = write("m.mas2j", "MAS m { parameters: greed = 1; agents: a; }");
  conatus_system* system = conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1);
  EXPECT_EQ(conatus_set_parameter(system, "gred", "2"), 0);
  EXPECT_EQ(conatus_load_project(system, project.c_str()), -1);
  EXPECT_THAT(conatus_error(system), HasSubstr("no parameter named gred; did you mean greed?"));
  EXPECT_EQ(conatus_set_parameter(system, "gred", "2"), -1);
  EXPECT_EQ(conatus_set_parameter(system, "greed", "high"), -1);
  EXPECT_THAT(conatus_error(system), HasSubstr("needs a value like 1, but got high"));
  conatus_destroy(system);

  Host host;
  host.set_parameter("greed", "2");
  EXPECT_THAT(error_of([&] { host.load_project(project); }), HasSubstr("needs a value like 1"));
  host.set_parameter("greed", 2);
  host.load_project(project);
  host.run();
  EXPECT_EQ(host.output, "2");
}

TEST_F(Sources, ClosingTellsHowAPeerEnded) {
  const std::string peer = write("peer.sh", R"(read start
      echo '{"type": "ready", "protocol": 1}'; echo '{"type": "done"}'; read stop; exit 3)");
  Host host;
  host.set_environment(literal("process", std::vector<std::string>{"sh", peer}));
  EXPECT_EQ(host.exit_status(), 0);
  host.close();
  EXPECT_EQ(host.exit_status(), 1);
  EXPECT_THAT(host.problems, HasSubstr("its process exited with status 3"));
  EXPECT_EQ(host.step(1), Progress::stopped);
}

}  // namespace
}  // namespace conatus::test
