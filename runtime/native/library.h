// Native actions and functions. One declaration drives the checks, the errors and the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/native/answers.h"
#include "runtime/term/arithmetic.h"

namespace conatus::engine {

class Call;

// When an action may run; docs/architecture.md explains why.
enum class Touches : std::uint8_t {
  nothing,  // Like `local`, and changes nothing, so it is safe to repeat when explaining a failure.
  tracked,  // Like `local`, and changes only beliefs, plans or output, so a poll may still be pure.
  local,    // Its arguments and its agent. Runs in the round, on any thread.
  reads,    // Also shared state, which is frozen during a round.
  serial,   // Anything. Runs at the end of the round, while its agent pauses.
};

// Actions that run a query of their own are compiled into the caller's, so that they can pause.
enum class Gathering : std::uint8_t { none, list, set, count, least, greatest, any };

// Written ".nth(?Index, +List, ?Item)". Optional parameters go in brackets; "..." allows any more.
class Signature {
 public:
  Signature(const char* text);  // NOLINT(google-explicit-constructor): declarations read better.
  Signature(std::string_view name, std::size_t arity) : text_(name), fewest_(arity), most_(arity) {}

  // What a user's action needs in order to run, which must outlive the library. Otherwise null.
  [[nodiscard]] const void* closure() const { return closure_; }
  void set_closure(const void* closure) { closure_ = closure; }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t fewest() const { return fewest_; }
  [[nodiscard]] std::size_t most() const { return most_; }
  [[nodiscard]] std::string_view name() const { return text_.substr(0, text_.find_first_of("([")); }
  [[nodiscard]] bool accepts(std::size_t count) const { return count >= fewest_ && count <= most_; }
  // Whether it is marked +.
  [[nodiscard]] bool is_input(std::size_t index) const;
  // Such as "Index".
  [[nodiscard]] std::string parameter(std::size_t index) const;

 private:
  // The text from the argument's mark on. Empty if it has none.
  [[nodiscard]] std::string_view from_mark(std::size_t index) const;

  std::string_view text_;
  std::size_t fewest_ = 0;
  std::size_t most_ = 0;
  const void* closure_ = nullptr;
};

struct Action {
  Signature signature;
  std::string_view help;
  Touches touches = Touches::serial;
  // One of these two.
  bool (*run)(Call&) = nullptr;
  Answers (*answers)(Call&) = nullptr;
  Gathering gathering = Gathering::none;
  bool backtracks = false;  // It may have several answers, and keeps a cursor.
};

struct Function : FunctionBase {
  Signature signature;
  std::string_view help;
  Term (*apply)(Call&) = nullptr;
  Term predicate;  // Instead of `apply`, the one that register_function named.
};

// It changes only between rounds. Texts must outlive it.
class Library {
 public:
  void action(Signature signature, Touches touches, bool (*run)(Call&), std::string_view help);
  void action(Signature signature, Touches touches, Answers (*run)(Call&), std::string_view help);
  // One that may have several answers; see Call::cursor().
  void search(Signature signature, Touches touches, bool (*run)(Call&), std::string_view help);
  // `run` serves the calls that have no query, such as .max(List, Item), and may be null.
  void gathering(Signature signature, Gathering kind, bool (*run)(Call&), std::string_view help);
  void function(Signature signature, Term (*apply)(Call&), std::string_view help,
                FunctionBase traits = {});

  [[nodiscard]] const Action* find_action(std::string_view name) const;
  [[nodiscard]] const Function* find_function(std::string_view name) const;
  // By name.
  [[nodiscard]] const std::map<std::string_view, const Action*>& actions() const {
    return actions_;
  }
  [[nodiscard]] const std::map<std::string_view, const Function*>& functions() const {
    return functions_;
  }
  // Whether it is no action, and starts as some function does, as math.nope does.
  [[nodiscard]] bool is_in_family_of_functions(std::string_view name) const;
  // "did you mean ...?", or nothing.
  [[nodiscard]] std::string suggestion(std::string_view unknown) const;

 private:
  void add(Action action);

  // Compiled code points at these, so one that is replaced stays.
  std::deque<Action> all_actions_;
  std::deque<Function> all_functions_;
  std::map<std::string_view, const Action*> actions_;
  std::map<std::string_view, const Function*> functions_;
};

}  // namespace conatus::engine
