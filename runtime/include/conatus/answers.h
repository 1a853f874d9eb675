// The results of an action that has several.
#pragma once

#include <coroutine>
#include <optional>
#include <utility>
#include <vector>

namespace conatus {

// All of them at once. A query may take them over many rounds, whatever changes meanwhile.
template <typename Result>
struct AnswerList : std::vector<Result> {
  using std::vector<Result>::vector;
};

// One at a time. Write `co_yield result;` for each. It goes on only when the query backtracks.
template <typename Result>
class Answers {
 public:
  // The language fixes these names.
  // NOLINTBEGIN(readability-identifier-naming,readability-convert-member-functions-to-static)
  struct promise_type {
    // As an aggregate, it would be given the coroutine's first argument as an answer.
    promise_type() = default;

    std::optional<Result> latest;

    Answers get_return_object() { return Answers(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(Result result) {
      latest.emplace(std::move(result));
      return {};
    }
    void return_void() noexcept {}
    [[noreturn]] void unhandled_exception() { throw; }
  };
  // NOLINTEND(readability-identifier-naming,readability-convert-member-functions-to-static)

  Answers(Answers&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Answers& operator=(Answers&&) = delete;
  ~Answers() {
    if (handle_) handle_.destroy();
  }

  // Nothing once there are no more.
  [[nodiscard]] std::optional<Result> next() {
    if (!handle_.done()) handle_.resume();
    return std::exchange(handle_.promise().latest, std::nullopt);
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Answers(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace conatus
