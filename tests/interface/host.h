// A system that keeps what it is told.
#pragma once

#include <conatus/conatus.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

namespace conatus::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Host : System {
  explicit Host(Clock clock = Clock::simulated, std::size_t threads = 1)
      : System(clock, 1, threads) {
    on_print([this](std::string_view agent, std::string_view line) {
      if (!output.empty()) output += "; ";
      if (agent != "a") output += std::string(agent) + ": ";
      output += line;
    });
    on_problem([this](std::string_view text) { problems += text; });
  }

  void add(const std::string& agent, const std::string& source) {
    add_source(agent + ".asl", source);
    add_agent(agent, agent + ".asl");
  }

  // What an agent prints that runs `body`, or else the error that failed it.
  std::string result_of(const std::string& body, const std::string& clauses = "") {
    output.clear();
    add("a", "!main. +!main <- " + body + "; .kill_agent(a).\n" + clauses +
                 R"( -!main[error(E), error_msg(M)] <- .print(E, ": ", M); .kill_agent(a).)");
    run();
    return output;
  }

  std::string output;  // Lines are joined by "; ". Only agents other than `a` are named.
  std::string problems;
};

template <typename Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace conatus::test
