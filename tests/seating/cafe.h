// The synthetic reference café, with guests whose trace is kept.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "tests/interface/host.h"

namespace conatus::test {

using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

inline constexpr const char* reference_cafe = R"(
  size(12, 8), entrance(0, 4), counter(6, 0),
  table(t1, [position(2, 7), seats(2), view(1)]),
  table(t2, [position(6, 7), seats(4), view(1)]),
  table(t3, [position(11, 7), seats(4), view(0.5)]),
  table(t4, [position(6, 4), seats(4)]),
  table(t5, [position(11, 2), seats(2)]),
  table(b1, [position(6, 1), seats(1), view(0.5), bar(true)]),
  table(b2, [position(4, 1), seats(4), view(0.5), bar(true)]))";

// The walk to its only table takes 5 s.
inline constexpr const char* small_room =
    "size(10, 10), entrance(0, 5), table(t, [position(6, 5), seats(2)])";

struct Cafe : Host {
  explicit Cafe(const std::string& room = reference_cafe, const std::string& settings = "",
                Clock clock = Clock::simulated)
      : Host(clock) {
    on_trace([this](std::string_view agent, const Value& event) {
      events.push_back({now() / 1000, std::string(agent), event});
    });
    add("owner", "!open. +!open <- seating.open(cafe, [" + room + "]); seating.configure(cafe, [" +
                     settings + "]).");
    run();
  }
  Cafe(const Cafe&) = delete;
  Cafe& operator=(const Cafe&) = delete;
  ~Cafe() { EXPECT_EQ(problems, ""); }

  // An agent that runs `body`, and prints the error if that fails.
  void guest(const std::string& name, const std::string& body, const std::string& clauses = "") {
    add(name, clauses + R"( {include("conatus/seating.asl")} !main. +!main <- )" + body +
                  R"(. -!main[error(E)] <- .print(E, " at ", conatus.seconds).)");
  }

  // The members are `name`1, `name`2 and so on, each with its own clauses. `after` follows sitting.
  void party(const std::string& name, const std::vector<std::string>& members, double second = 0,
             const std::string& after = "true") {
    std::string list;
    for (std::size_t number = 1; number <= members.size(); ++number)
      list += (number > 1 ? "," : "") + name + std::to_string(number);
    const std::string body = ".wait(" + Value(second * 1000).to_string() +
                             "); !seating::find_seat(cafe, " + name + ", [" + list + "]); " + after;
    for (std::size_t number = 1; number <= members.size(); ++number)
      guest(name + std::to_string(number), body, members[number - 1]);
  }

  // Each event of this kind, as its second and its fields' values: "3 p t1".
  [[nodiscard]] std::vector<std::string> seen(const std::string& kind,
                                              bool names_agent = false) const {
    std::vector<std::string> lines;
    for (const Event& each : events) {
      if (each.event.text() != kind) continue;
      std::ostringstream line;
      line << each.second << (names_agent ? " " + each.agent : "");
      for (const Value& field : each.event.items()) line << ' ' << field[0].to_string();
      lines.push_back(line.str());
    }
    return lines;
  }

  // The value of X in the first answer.
  [[nodiscard]] Value ask(const std::string& formula, const std::string& agent = "owner") {
    return query(agent, formula).at(0).at("X");
  }
  [[nodiscard]] std::string holders(const std::string& table) {
    return ask("seating.table(cafe, " + table + ", _, _, X)").to_string();
  }

  struct Event {
    double second;
    std::string agent;
    Value event;
  };
  std::vector<Event> events;
};

inline std::string person(const std::string& profile, double dominance = 0.5) {
  return "seating::profile(" + profile + "). seating::dominance(" + Value(dominance).to_string() +
         "). ";
}

}  // namespace conatus::test
