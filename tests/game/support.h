#pragma once

#include "tests/interface/host.h"

namespace conatus::test {

struct GameHost : Host {
  GameHost() : Host(Clock::game) {}

  void frames(int count, std::uint64_t budget = UINT64_MAX) {
    for (; count > 0; --count) step(10, budget);
  }
  std::string take_output() { return std::exchange(output, ""); }
  // The values of X.
  std::string all(const std::string& agent, const std::string& formula) {
    return query(agent, ".findall(X, " + formula + ", Found) & .sort(Found, All)")
        .at(0)
        .at("All")
        .to_string();
  }
};

inline constexpr const char* runaway = "!count(0). +!count(N) <- !count(N + 1).";
inline constexpr const char* ticker =
    "!tick. +!tick <- .wait(100); .print(conatus.seconds); !tick.";

}  // namespace conatus::test
