#include "bindings/python/native/completion.h"

#include <optional>

#include "bindings/python/native/terms.h"

namespace conatus::python {
namespace {

// These two do nothing once the system is gone. They give up the interpreter lock, which a thread
// that is saving the system may need while it holds the completions' own.
void succeed(const CompletionReference& done, nb::handle result) {
  const std::shared_ptr<Bridge> bridge = done.bridge.lock();
  if (!bridge) return;
  const std::optional<Value> value =
      result.is_none() ? std::nullopt : std::optional(to_value(result, bridge->handles()));
  const Unlocked unlocked;
  value ? done.completion.succeed(*value) : done.completion.succeed();
}

void fail(const CompletionReference& done, nb::handle reason, nb::handle annotations) {
  const std::shared_ptr<Bridge> bridge = done.bridge.lock();
  if (!bridge) return;
  const Value value = to_value(reason, bridge->handles());
  const std::vector<Value> given = to_values(annotations, bridge->handles());
  const Unlocked unlocked;
  given.empty() ? done.completion.fail(value) : done.completion.fail(value, given);
}

}  // namespace

std::function<void()> deferred(Bridge& bridge, nb::handle function) {
  return [weak = bridge.weak_from_this(), kept = bridge.handles().keep(function)] {
    Bridge::lock(weak)->call([&] { kept->object()(); });
  };
}

void define_completion(nb::module_& module) {
  using namespace nb::literals;
  using Self = const CompletionReference&;
  nb::class_<CompletionReference>(module, "Completion")
      .def("succeed", succeed, "result"_a = nb::none())
      .def("fail", fail, "reason"_a.none(), "annotations"_a = nb::tuple())
      .def_prop_ro("is_cancelled", [](Self done) { return done.completion.is_cancelled(); })
      .def(
          "on_cancel",
          [](Self done, const nb::callable& cancel) {
            done.completion.on_cancel(deferred(*Bridge::lock(done.bridge), cancel));
          },
          "cancel"_a);
}

}  // namespace conatus::python
