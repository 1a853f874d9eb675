// Actions and functions in C, on top of those in C++. No exception leaves these functions.
#include "runtime/interface/library_c.h"

#include <forward_list>

#include "runtime/interface/exceptions.h"

// NOLINTBEGIN(readability-identifier-naming): C fixes these names.
struct conatus_view {
  conatus_call* call;
  conatus::View view;
};

// It owns all that the callback is handed.
struct conatus_call {
  conatus::detail::Invocation* invocation;
  std::forward_list<conatus_view> terms;
  std::forward_list<std::vector<conatus_term>> arrays;
  std::forward_list<std::string> texts;
  std::exception_ptr error;

  conatus_term hand(conatus::View view) { return &terms.emplace_front(conatus_view{this, view}); }
  const char* hand(std::string_view text) { return texts.emplace_front(text).c_str(); }
};
// NOLINTEND(readability-identifier-naming)

namespace conatus::c {
namespace {

using engine::message_of_current_exception;
using engine::required;

static_assert(CONATUS_TOUCHES_SERIAL == static_cast<int>(Touches::serial));
static_assert(CONATUS_CODE == static_cast<int>(View::Kind::code));

// Gives what `work` does, with a view or a text handed over; or else -1 or null.
template <typename Result, typename Work>
Result guard(conatus_call* call, const Work& work) noexcept {
  try {
    if constexpr (std::is_pointer_v<Result> && !std::is_same_v<Result, const conatus_term*>) {
      if (call != nullptr) return call->hand(work(*call->invocation));
    } else {
      if (call != nullptr) return static_cast<Result>(work(*call->invocation));
    }
  } catch (...) {
    if (!call->error) call->error = std::current_exception();
  }
  if constexpr (std::is_pointer_v<Result>) {
    return nullptr;
  } else {
    return -1;
  }
}

template <typename Result, typename Work>
Result guard(conatus_term term, const Work& work) noexcept {
  return guard<Result>(term != nullptr ? term->call : nullptr,
                       [&](detail::Invocation& /*call*/) { return work(term->view); });
}

std::vector<View> views_of(std::size_t count, const conatus_term* terms) {
  std::vector<View> views;
  views.reserve(count);
  for (std::size_t index = 0; index < count; ++index)
    views.push_back(required(required(terms)[index])->view);
  return views;
}

// `callback` runs the user's, which cannot throw, so its first error is thrown afterwards.
template <typename Callback>
auto call_back(detail::Invocation& invocation, const Callback& callback) {
  conatus_call call = {&invocation};
  const auto result = callback(&call);
  if (call.error) std::rethrow_exception(call.error);
  if constexpr (std::is_pointer_v<decltype(result)>) {
    if (result == nullptr) throw Error("it gave no term");
    return result->view;
  } else {
    return result > 0;
  }
}

template <typename Fill>
int declare(conatus_library* library, const char* signature, const char* help, int touches,
            const Fill& fill) noexcept {
  if (library == nullptr) return -1;
  try {
    if (touches < CONATUS_TOUCHES_NOTHING || touches > CONATUS_TOUCHES_SERIAL)
      throw Error("`touches` is none of CONATUS_TOUCHES_*");
    detail::Native native = {required(signature), required(help), static_cast<Touches>(touches),
                             SIZE_MAX};
    fill(native);
    library->library->add(std::move(native));
    return 0;
  } catch (...) {
    library->error = message_of_current_exception();
    return -1;
  }
}

}  // namespace

extern "C" {

CONATUS_API int conatus_declare_action(conatus_library* library, const char* signature,
                                       const char* help, int touches, conatus_action action,
                                       void* user) {
  return declare(library, signature, help, touches, [&](detail::Native& native) {
    native.action = [run = required(action), user](detail::Invocation& invocation) {
      return call_back(invocation, std::bind_front(run, user));
    };
  });
}

CONATUS_API int conatus_declare_search(conatus_library* library, const char* signature,
                                       const char* help, int touches, conatus_search search,
                                       void* user) {
  return declare(library, signature, help, touches, [&](detail::Native& native) {
    native.answers = [run = required(search),
                      user](detail::Invocation& invocation) -> detail::NextAnswer {
      return [run, user, &invocation, cursor = std::size_t{0},
              is_first = true]() mutable -> std::optional<bool> {
        if (!std::exchange(is_first, false) && cursor == 0) return std::nullopt;
        const detail::Scratch scratch(invocation.builder());
        return call_back(invocation, [&](conatus_call* call) { return run(user, call, &cursor); });
      };
    };
  });
}

CONATUS_API int conatus_declare_function(conatus_library* library, const char* signature,
                                         const char* help, conatus_function function, void* user) {
  return declare(library, signature, help, CONATUS_TOUCHES_READS, [&](detail::Native& native) {
    native.uses_context = true;
    native.function = [run = required(function), user](detail::Invocation& invocation) {
      return call_back(invocation, std::bind_front(run, user));
    };
  });
}

CONATUS_API int conatus_call_size(conatus_call* call) {
  return guard<int>(call, [](auto& own) { return own.size(); });
}

CONATUS_API conatus_term conatus_call_argument(conatus_call* call, size_t index) {
  return guard<conatus_term>(call, [&](auto& own) { return own.argument(index); });
}

CONATUS_API double conatus_call_now(conatus_call* call) {
  return guard<double>(call, [](auto& own) { return own.context().now(); });
}

CONATUS_API double conatus_call_random(conatus_call* call) {
  return guard<double>(call, [](auto& own) { return own.context().random(); });
}

CONATUS_API const char* conatus_call_agent(conatus_call* call) {
  return guard<const char*>(call, [](auto& own) { return own.context().agent(); });
}

CONATUS_API int conatus_call_number(conatus_call* call, size_t index, double* number) {
  return guard<int>(call, [&](auto& own) {
    *required(number) = detail::take<double>(own, index);
    return 0;
  });
}

CONATUS_API const char* conatus_call_text(conatus_call* call, size_t index) {
  return guard<const char*>(call, [&](auto& own) {
    const Value value = own.argument(index).to_value();
    return value.kind() == Value::Kind::string ? value.text() : value.to_source();
  });
}

CONATUS_API int conatus_call_unify(conatus_call* call, size_t index, conatus_term term) {
  return guard<int>(call, [&](auto& own) { return own.unify(index, required(term)->view); });
}

CONATUS_API int conatus_call_unify_number(conatus_call* call, size_t index, double number) {
  return conatus_call_unify(call, index, conatus_make_number(call, number));
}

CONATUS_API int conatus_call_unify_string(conatus_call* call, size_t index, const char* text) {
  return conatus_call_unify(call, index, conatus_make_string(call, text));
}

CONATUS_API int conatus_call_unify_term(conatus_call* call, size_t index, const char* term) {
  return guard<int>(call, [&](detail::Invocation& own) {
    return own.unify(index, own.builder().term(Value::parse(required(term))));
  });
}

CONATUS_API int conatus_call_fail(conatus_call* call, const char* message) {
  guard<int>(call, [&](auto& /*own*/) -> int { throw Error(required(message)); });
  return 0;
}

CONATUS_API int conatus_term_kind(conatus_term term) {
  return guard<int>(term, [](View view) { return view.kind(); });
}

CONATUS_API int conatus_term_number(conatus_term term, double* number) {
  return guard<int>(term, [&](View view) {
    *required(number) = view.number();
    return 0;
  });
}

CONATUS_API const char* conatus_term_text(conatus_term term) {
  return guard<const char*>(term, [](View view) { return view.text(); });
}

CONATUS_API const conatus_term* conatus_term_items(conatus_term term, size_t* count) {
  if (count != nullptr) *count = 0;
  return guard<const conatus_term*>(term, [&](View view) {
    std::vector<conatus_term>& items = term->call->arrays.emplace_front();
    items.reserve(view.size() + 1);  // So that an empty one is not null.
    for (const View item : view) items.push_back(term->call->hand(item));
    *required(count) = items.size();
    return items.data();
  });
}

CONATUS_API conatus_term conatus_term_tail(conatus_term term) {
  return guard<conatus_term>(term, [&](View view) {
    return view.tail().value_or(term->call->invocation->builder().list({}));
  });
}

CONATUS_API conatus_term conatus_term_annotations(conatus_term term) {
  return guard<conatus_term>(term, [](View view) { return view.annotations(); });
}

CONATUS_API int conatus_term_is_negated(conatus_term term) {
  return guard<int>(term, [](View view) { return view.is_negated(); });
}

CONATUS_API const char* conatus_term_space(conatus_term term) {
  return guard<const char*>(term, [](View view) { return view.space(); });
}

CONATUS_API conatus_term conatus_make_number(conatus_call* call, double number) {
  return guard<conatus_term>(call, [&](auto& own) { return own.builder().number(number); });
}

CONATUS_API conatus_term conatus_make_string(conatus_call* call, const char* text) {
  return guard<conatus_term>(call, [&](auto& own) { return own.builder().string(required(text)); });
}

CONATUS_API conatus_term conatus_make_variable(conatus_call* call) {
  return guard<conatus_term>(call, [](auto& own) { return own.builder().variable(); });
}

CONATUS_API conatus_term conatus_make_literal(conatus_call* call, const char* name, size_t count,
                                              const conatus_term* arguments) {
  return guard<conatus_term>(call, [&](auto& own) {
    return own.builder().structure(required(name), views_of(count, arguments));
  });
}

CONATUS_API conatus_term conatus_make_list(conatus_call* call, size_t count,
                                           const conatus_term* items) {
  return guard<conatus_term>(call,
                             [&](auto& own) { return own.builder().list(views_of(count, items)); });
}

}  // extern "C"

}  // namespace conatus::c
