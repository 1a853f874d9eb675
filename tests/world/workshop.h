// A small world for tests.
#pragma once

#include <string>

#include "tests/interface/host.h"

namespace conatus::test {

inline const std::string workshop_file = R"(version = 1
objects = [
  { name = "a", class = "worker", at = [0, 0] },
  { name = "b", class = "worker", at = [1, 0] },
  { name = "c", class = "worker", at = [6, 0] },
  { name = "x", class = "client", at = [0, 4] },
  { name = "y", class = "client", at = [1, 4] },
  { class = "lathe", at = [0, 2] },
  { class = "crate", at = [9, 0] },
  { class = "bolt", count = 3, in = "crate" },
  { class = "stool", at = [2, 0] },
]
relations = [{ name = "friend", pairs = [["a", "b"], ["b", "c"]] }]
[classes]
worker = { is = "actor" }
client = { is = "actor" }
metal = { properties = { shiny = true, weight = 1 } }
bolt = { is = ["product", "metal"], consume_time = 1, properties = { weight = 2 } }
lathe = { is = "resource", supplies = "bolt", use_time = 10, slots = 2 }
crate = { is = "container", capacity = 3 }
stool = { is = "place" }
)";

struct Workshop : Host {
  explicit Workshop(const std::string& file = workshop_file) {
    add_source("w.toml", file);
    set_environment(R"(world("w.toml"))");
  }

  // `!try(Action)` prints the reason if it fails, and `!now` prints the time.
  void actor(const std::string& name, const std::string& body, const std::string& clauses = "") {
    add(name, "!main. +!main <- " + body + ".\n" + clauses + R"(
        +!try(Action) <- Action.
        -!try(_)[env_failure_reason(Reason)] <- .print(Reason).
        +!now <- .print(conatus.seconds).)");
  }

  std::string result() {
    step(1e6);
    return output + problems;
  }
};

}  // namespace conatus::test
