// Slow actions in C.
#include "conatus/dynamic.h"
#include "runtime/interface/library_c.h"

namespace conatus::c {
namespace {

// Frees `done` whatever `work` does. If that throws, the action fails with the error.
int end_with(conatus_completion* done, const auto& work) noexcept {
  if (done == nullptr) return -1;
  const std::unique_ptr<conatus_completion> owned(done);
  if (done->is_held) *done->is_held = false;
  std::string error;
  if (attempt(error, [&] { work(done->completion); }) == 0) return 0;
  attempt(error, [&] { done->completion.fail(error); });
  return -1;
}

}  // namespace

extern "C" {

CONATUS_API int conatus_declare_slow_action(conatus_library* library, const char* signature,
                                            const char* help, conatus_slow_action action,
                                            void* user) {
  if (library == nullptr) return -1;
  return attempt(library->error, [&] {
    dynamic::declare_slow_action(
        *library->library, {required(signature), required(help)},
        [start = required(action), user](dynamic::Call& invocation, Completion done) {
          call_back(invocation.builder(), &invocation, [&](conatus_call* call) {
            start(user, call, new conatus_completion{std::move(done)});
          });
        });
  });
}

CONATUS_API int conatus_succeed(conatus_completion* done, conatus_term result) {
  return end_with(done, [&](const Completion& completion) {
    result != nullptr ? completion.succeed(value_of(result)) : completion.succeed();
  });
}

CONATUS_API int conatus_fail(conatus_completion* done, conatus_term reason) {
  return end_with(done, [&](const Completion& completion) {
    completion.fail(reason != nullptr ? value_of(reason) : Value(Atom{"failed"}));
  });
}

CONATUS_API int conatus_is_cancelled(const conatus_completion* done) {
  return done != nullptr ? static_cast<int>(done->completion.is_cancelled()) : -1;
}

CONATUS_API int conatus_on_cancel(conatus_completion* done, conatus_callback cancel, void* user) {
  std::string error;
  return attempt(error, [&] {
    if (!required(done)->is_held) done->is_held = std::make_shared<std::atomic<bool>>(true);
    done->completion.on_cancel([is_held = done->is_held, run = required(cancel), user] {
      if (*is_held) run(user);
    });
  });
}

}  // extern "C"

}  // namespace conatus::c
