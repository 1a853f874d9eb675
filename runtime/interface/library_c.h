// What the parts of the C interface share. No exception leaves any of them.
#pragma once

#include <atomic>
#include <exception>
#include <forward_list>
#include <string>

#include "conatus/library.h"
#include "conatus/library_c.h"
#include "runtime/interface/exceptions.h"
#include "runtime/interface/translator.h"
#include "runtime/term/garbage.h"
#include "runtime/term/rewrite.h"

// NOLINTBEGIN(readability-identifier-naming): C fixes these names.
struct conatus_library {
  conatus::Library* library;
  std::string error;  // The last one.
};

struct conatus_view {
  conatus_call* call;
  conatus::View view;
};

// It owns all that it hands out. That comes from the pool, so a call allocates nothing.
struct conatus_call {
  template <typename Item>
  using Pooled = conatus::engine::pool::Allocator<Item>;
  template <typename Item>
  using List = std::forward_list<Item, Pooled<Item>>;

  conatus::Builder* builder;
  conatus::detail::Invocation* invocation = nullptr;  // Null if it is only a builder.
  conatus::engine::pool::Account* account = nullptr;  // Only for a LastingBuilder.
  List<conatus_view> terms;
  List<conatus::engine::pool::Vector<conatus_term>> arrays;
  List<std::basic_string<char, std::char_traits<char>, Pooled<char>>> texts;
  std::exception_ptr error;  // The first.

  conatus_term hand(conatus::View view) { return &terms.emplace_front(conatus_view{this, view}); }
  const char* hand(std::string_view text) { return texts.emplace_front(text).c_str(); }
};

struct conatus_completion {
  conatus::Completion completion;
  // Made for the first callback, and cleared when this is freed.
  std::shared_ptr<std::atomic<bool>> is_held;
};
// NOLINTEND(readability-identifier-naming)

namespace conatus::c {

template <typename Pointer>
Pointer required(Pointer pointer) {
  if (pointer == nullptr) throw Error("an argument is null");
  return pointer;
}

// -1, or null.
template <typename Result>
Result failure() {
  if constexpr (std::is_pointer_v<Result>) {
    return nullptr;
  } else {
    return -1;
  }
}

// Gives what `work` does, or 0 if that is nothing. Or else it fails, and says why in `error`.
template <typename Result = int, typename Work>
Result attempt(std::string& error, const Work& work) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return 0;
    } else {
      return static_cast<Result>(work());
    }
  } catch (...) {
    error = engine::message_of_current_exception();
    return failure<Result>();
  }
}

// The same for a call or a builder, which keeps the error, and a view or a text that `work` gives.
template <typename Result, typename Work>
Result with_builder(conatus_call* call, const Work& work) noexcept {
  if (call == nullptr) return failure<Result>();
  std::optional<engine::pool::Scope> scope;
  if (call->account != nullptr) scope.emplace(*call->account);
  try {
    if constexpr (std::is_same_v<Result, conatus_term> || std::is_same_v<Result, const char*>) {
      return call->hand(work(*call->builder));
    } else if constexpr (std::is_void_v<decltype(work(*call->builder))>) {
      work(*call->builder);
      return 0;
    } else {
      return static_cast<Result>(work(*call->builder));
    }
  } catch (...) {
    if (!call->error) call->error = std::current_exception();
    return failure<Result>();
  }
}

// `callback` runs the user's, which cannot throw, so its first error is thrown afterwards.
template <typename Callback>
auto call_back(Builder& builder, detail::Invocation* invocation, const Callback& callback) {
  conatus_call call = {&builder, invocation};
  if constexpr (std::is_void_v<decltype(callback(&call))>) {
    callback(&call);
    if (call.error) std::rethrow_exception(call.error);
  } else {
    const auto result = callback(&call);
    if (call.error) std::rethrow_exception(call.error);
    if constexpr (std::is_same_v<decltype(callback(&call)), conatus_term>) {
      if (result == nullptr) throw Error("it gave no term");
      return result->view;
    } else {
      return result;
    }
  }
}

// A term of another builder is copied, since it may be another thread's or be cleared sooner.
[[nodiscard]] inline View view_in(conatus_call& call, conatus_term term) {
  if (required(term)->call == &call) return term->view;
  return Translator::of(*call.builder).keep(engine::detached(*Borrowed(term->view)));
}

[[nodiscard]] inline Value value_of(conatus_term term) {
  // Its own translator would keep its variables, and count the copy against a limit for ever.
  return Translator::of(required(term)->view).fresh().value(*Borrowed(term->view));
}

void archive_with(conatus_state callback, void* user, Archive& state);

// One that belongs to no callback.
class LastingBuilder : public conatus_call {
 public:
  LastingBuilder(const Translator& model, engine::pool::Account& memory)
      : conatus_call{nullptr, nullptr, &memory}, translator_(model.fresh()) {
    builder = &translator_;
  }
  LastingBuilder(const LastingBuilder&) = delete;
  LastingBuilder& operator=(const LastingBuilder&) = delete;
  ~LastingBuilder() { clear(); }

  void clear() {
    const engine::pool::Scope scope(*account);
    const engine::Garbage::Scope at_once;
    terms.clear();
    arrays.clear();
    texts.clear();
    error = nullptr;
    translator_.forget_all();
  }

 private:
  Translator translator_;
};

}  // namespace conatus::c
