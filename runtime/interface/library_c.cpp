// Actions and functions in C, on top of those in C++. No exception leaves these functions.
#include "runtime/interface/library_c.h"

#include <functional>

namespace conatus::c {
namespace {

static_assert(CONATUS_TOUCHES_SERIAL == static_cast<int>(Touches::serial));
static_assert(CONATUS_LAST == static_cast<int>(Aggregate::last) + 1);

template <typename Result, typename Work>
Result guard(conatus_call* call, const Work& work) noexcept {
  return with_builder<Result>(call, [&](Builder& /*builder*/) {
    if (call->invocation == nullptr)
      throw Error("this is a builder, and not the call of an action");
    return work(*call->invocation);
  });
}

template <typename Callback>
auto call_back(detail::Invocation& invocation, const Callback& callback) {
  return c::call_back(invocation.builder(), &invocation, callback);
}

template <typename Fill>
int declare(conatus_library* library, const char* signature, const char* help, int touches,
            const Fill& fill) noexcept {
  if (library == nullptr) return -1;
  return attempt(library->error, [&] {
    if (touches < CONATUS_TOUCHES_NOTHING || touches > CONATUS_TOUCHES_SERIAL)
      throw Error("`touches` is none of CONATUS_TOUCHES_*");
    detail::Native native = {required(signature), required(help), static_cast<Touches>(touches),
                             SIZE_MAX};
    fill(native);
    library->library->add(std::move(native));
  });
}

}  // namespace

extern "C" {

CONATUS_API int conatus_declare_action(conatus_library* library, const char* signature,
                                       const char* help, int touches, conatus_action action,
                                       void* user) {
  return declare(library, signature, help, touches, [&](detail::Native& native) {
    native.action = [run = required(action), user](detail::Invocation& invocation) {
      return call_back(invocation, std::bind_front(run, user)) > 0;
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
        return call_back(invocation,
                         [&](conatus_call* call) { return run(user, call, &cursor) > 0; });
      };
    };
  });
}

CONATUS_API int conatus_declare_function(conatus_library* library, const char* signature,
                                         const char* help, conatus_function function, void* user) {
  return declare(library, signature, help, CONATUS_TOUCHES_READS, [&](detail::Native& native) {
    native.uses_context = true;
    native.function = [run = required(function), user](detail::Invocation& invocation) {
      return call_back(invocation, [&](conatus_call* call) {
        const conatus_term result = run(user, call);
        return result != nullptr ? call->hand(view_in(*call, result)) : nullptr;
      });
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

CONATUS_API conatus_agent conatus_call_agent_id(conatus_call* call) {
  conatus_agent id = 0;
  guard<int>(call, [&](auto& own) { id = own.context().agent_number(); });
  return id;
}

CONATUS_API conatus_term conatus_call_parameter(conatus_call* call, const char* name) {
  return guard<conatus_term>(call, [&](detail::Invocation& own) {
    return own.builder().term(own.context().parameter(required(name)));
  });
}

CONATUS_API int conatus_call_print(conatus_call* call, const char* line) {
  return guard<int>(call, [&](auto& own) { own.context().print(required(line)); });
}

CONATUS_API int conatus_call_metric(conatus_call* call, const char* name, double value,
                                    int aggregate) {
  return guard<int>(call, [&](detail::Invocation& own) {
    if (aggregate < CONATUS_ONLY || aggregate > CONATUS_LAST)
      throw Error("there is no such aggregate");
    aggregate == CONATUS_ONLY
        ? own.context().metric(required(name), value)
        : own.context().metric(required(name), value, static_cast<Aggregate>(aggregate - 1));
  });
}

CONATUS_API int conatus_call_trace(conatus_call* call, conatus_term event) {
  return guard<int>(call, [&](auto& own) { own.context().trace(value_of(event)); });
}

CONATUS_API int conatus_call_record(conatus_call* call, conatus_term row) {
  return guard<int>(call, [&](auto& own) { own.context().record(value_of(row)); });
}

CONATUS_API int conatus_call_add_belief(conatus_call* call, conatus_term belief) {
  return guard<int>(call, [&](auto& own) { own.context().add_belief(value_of(belief)); });
}

CONATUS_API int conatus_call_add_goal(conatus_call* call, conatus_term goal) {
  return guard<int>(call, [&](auto& own) { own.context().add_goal(value_of(goal)); });
}

CONATUS_API int conatus_call_count_steps(conatus_call* call, size_t steps) {
  return guard<int>(call, [&](auto& own) { own.context().count_steps(steps); });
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
  return guard<int>(call, [&](auto& own) { return own.unify(index, view_in(*call, term)); });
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
  with_builder<int>(call, [&](Builder& /*builder*/) -> int { throw Error(required(message)); });
  return 0;
}

}  // extern "C"

}  // namespace conatus::c
