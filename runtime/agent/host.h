// All that an agent knows of the system around it, and what it hands over at the end of a round.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "conatus/context.h"
#include "runtime/agent/member.h"
#include "runtime/native/library.h"
#include "runtime/syntax/diagnostic.h"
#include "runtime/term/key.h"

namespace conatus::engine {

class Agent;

// Whether the sender of the message with that id is waiting for the answer.
[[nodiscard]] constexpr bool is_question(std::uint64_t id) { return id % 2 == 1; }

// Shares nothing counted with its sender.
struct Message : pool::Pooled {
  Message* next = nullptr;
  Message* previous = nullptr;
  Member* receiver = nullptr;
  Term sender;
  Term performative;
  Term content;
  std::uint64_t id = 0;
  std::uint64_t in_reply_to = 0;
};

// A goal has reached one of the states that meta events name.
struct GoalChange {
  std::string goal;
  std::string state;
  std::string reason;
};

// One report of a metric.
struct Measurement {
  std::string name;
  double value = 0;
  std::optional<Aggregate> aggregate;
  bool is_series = false;
};

// What problems are counted by. One with no place in a file, such as a goal from the host that has
// no plan, goes by its message up to the first bracket.
struct ProblemPlace {
  explicit ProblemPlace(const syntax::Diagnostic& problem)
      : begin(problem.span.begin),
        topic(problem.span.file != nullptr
                  ? problem.span.file->name()
                  : problem.message.substr(0, problem.message.find_first_of("(["))) {}

  std::uint32_t begin;
  std::string topic;  // The file's name, which outlasts the file, or else that part of the message.

  auto operator<=>(const ProblemPlace&) const = default;
};

// A printed line, a problem, or something else that has to keep its place among them.
struct Output : pool::Pooled {
  Output* next = nullptr;
  Output* previous = nullptr;
  Term line;
  std::unique_ptr<syntax::Diagnostic> diagnostic;
  std::unique_ptr<GoalChange> goal_change;
  std::unique_ptr<Measurement> measurement;
  std::unique_ptr<Value> traced;  // An event for the trace.
  std::unique_ptr<Value> row;     // For a table.
  std::uint64_t mark = 0;     // A number of the observer's own, which it gets back in this place.
  std::uint64_t repeats = 0;  // Further problems at the diagnostic's place, which are only counted.
  bool is_bare = false;
  bool is_unhandled_failure = false;
  bool is_out_of_memory = false;  // And failing goals has not helped.
};

// Thrown through a long formula, when the run has to end.
struct Interrupted {};

// Agents call these during a round, from any thread.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  [[nodiscard]] virtual const Library& library() const = 0;
  [[nodiscard]] virtual Time now() const = 0;
  // `name` is an atom or a string.
  [[nodiscard]] virtual Member* find_member(const Term& name) const = 0;
  // Throws ActionError if the term cannot go to a remote receiver.
  virtual void check_travel(const Term& term, const Member& receiver) const = 0;
  // How many more problems at this place would be shown, and so are worth explaining.
  [[nodiscard]] virtual std::size_t room_for_problems(const ProblemPlace& place) const = 0;
  [[nodiscard]] virtual bool is_interrupted() const = 0;
  [[nodiscard]] virtual bool has_environment() const = 0;
  // Only serially. Makes the agent's running intention wait for the action.
  virtual void act(Agent& agent, const Term& action) = 0;
  // The agent's percepts of one of the offered kinds, oldest first.
  [[nodiscard]] virtual std::vector<Term> fetch_percepts(const Member& agent, std::size_t offer,
                                                         bool subscribes) = 0;

  // The kinds that an agent gets only once it subscribes. There are at most 32.
  std::vector<Key> offered_percepts;
  // An intention whose action has ended goes on only after the cycle's event has been taken.
  // Programs with artifacts expect to hear an operation's signal before they get its result.
  bool resumes_actions_late = false;
};

}  // namespace conatus::engine
