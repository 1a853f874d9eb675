#include "bindings/python/native/pickling.h"

#include "bindings/python/native/completion.h"
#include "conatus/dynamic.h"

namespace conatus::python {

// An archive holds on to what it is given by pointer, so this lasts for one snapshot.
struct Pickling {
  std::shared_ptr<Handle> pickles;  // A conatus._pickles.Pickles.

  void archive(Archive& /*state*/) {}
};

namespace {

nb::handle pickles_of(Archive& state, Bridge& bridge) {
  std::shared_ptr<Pickling> pickling = bridge.pickling.lock();
  if (!pickling) pickling = std::make_shared<Pickling>();
  state(pickling);
  state.require(pickling != nullptr);
  bridge.pickling = pickling;
  if (!pickling->pickles)
    pickling->pickles = bridge.handles().keep(bridge.installation().attr("start_pickles")());
  return pickling->pickles->object();
}

}  // namespace

nb::object pass_object(Archive& state, nb::handle object) {
  const std::shared_ptr<Bridge> bridge = Bridge::of(dynamic::library_of(state));
  const nb::handle pickles = pickles_of(state, *bridge);
  // Only the archive can save a completion, so the pickle has its place in a list.
  std::vector<Completion> completions;
  std::string bytes;
  if (!state.is_restoring()) {
    const nb::object dumped = pickles.attr("dump")(object);
    const auto pickle = nb::cast<nb::bytes>(dumped[0]);
    bytes.assign(pickle.c_str(), pickle.size());
    for (const nb::handle each : nb::object(dumped[1]))
      completions.push_back(nb::cast<CompletionReference&>(each).completion);
  }
  state(completions, bytes);
  if (!state.is_restoring()) return nb::borrow(object);
  nb::list restored;
  for (const Completion& each : completions) restored.append(CompletionReference{each, bridge});
  return pickles.attr("load")(nb::bytes(bytes.data(), bytes.size()), restored);
}

void Handle::archive(Archive& state) {
  const std::shared_ptr<Bridge> bridge =
      with_lock([&] { return Bridge::of(dynamic::library_of(state)); });
  bridge->call([&] {
    const nb::object passed = pass_object(state, object_);
    if (state.is_restoring()) bridge->handles().fill(shared_from_this(), passed);
  });
}

}  // namespace conatus::python
