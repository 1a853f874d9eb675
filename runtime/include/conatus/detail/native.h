// A native function with its types erased. Nothing under detail/ is for users.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "conatus/context.h"
#include "conatus/environment.h"
#include "conatus/view.h"

namespace conatus {

// What an action may touch, which decides when it runs.
enum class Touches : std::uint8_t {
  nothing,  // As `local`, and it changes nothing, so it may be repeated to explain a failure.
  tracked,  // As `local`, and it changes only beliefs, plans or output.
  local,    // Its arguments, its agent and immutable data. It runs in the round, on any thread.
  reads,    // Also shared state, which nothing changes during a round.
  serial,   // Anything. It runs between rounds, alone, on the thread that runs the system.
};

namespace detail {

class CONATUS_API Invocation {
 public:
  Invocation(const Invocation&) = delete;
  Invocation& operator=(const Invocation&) = delete;

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual View argument(std::size_t index) = 0;
  // The error to throw for a wrong argument.
  [[nodiscard]] virtual std::exception_ptr refusal(std::size_t index,
                                                   const std::string& expected) = 0;
  [[nodiscard]] virtual bool unify(std::size_t index, View term) = 0;
  [[nodiscard]] virtual Builder& builder() = 0;
  [[nodiscard]] virtual Context& context() = 0;
  [[nodiscard]] virtual World& world() = 0;
  [[nodiscard]] virtual Completion completion() = 0;

 protected:
  Invocation() = default;
  ~Invocation() = default;
};

// A list that shares its parts may be far larger as a vector. This throws at the limit `memory`.
CONATUS_API void count_copy_of(View term);

// At its end, the builder lets go of what it has made meanwhile.
class CONATUS_API Scratch {
 public:
  explicit Scratch(Builder& builder);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

 private:
  Builder* builder_;
  std::size_t kept_;
};

// Unifies the next answer, and gives whether it fitted. Nothing once there are no more.
using NextAnswer = std::function<std::optional<bool>()>;

struct Native {
  std::string signature;
  std::string help;
  Touches touches = Touches::serial;
  std::size_t inputs = 0;  // SIZE_MAX if it takes its arguments itself.
  std::size_t optional_inputs = 0;
  std::size_t fewest_outputs = 0;
  std::size_t most_outputs = 0;
  bool is_slow = false;
  bool uses_context = false;
  // One of these five.
  std::function<bool(Invocation&)> action;
  std::function<NextAnswer(Invocation&)> answers;
  std::function<View(Invocation&)> answer_list;  // Each answer's outputs in turn, in one list.
  std::function<View(Invocation&)> function;
  std::function<std::unique_ptr<Environment>(Invocation&)> environment;
};

}  // namespace detail
}  // namespace conatus
