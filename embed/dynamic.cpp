#include "conatus/dynamic.h"

#include <fmt/format.h>

#include "embed/snapshot/stream.h"

namespace conatus::dynamic {
namespace {

detail::Native native_of(Description description, std::size_t most_outputs, const char* rule) {
  const Shape shape = shape_of(description.signature);
  if (shape.outputs > most_outputs)
    throw Error(fmt::format("cannot declare \"{}\": {}", description.signature, rule));
  return {.signature = std::move(description.signature),
          .help = std::move(description.help),
          .touches = description.touches,
          .inputs = shape.outputs > 0 ? shape.most_inputs : SIZE_MAX,
          .fewest_outputs = shape.outputs,
          .most_outputs = shape.outputs,
          .uses_context = true};
}

}  // namespace

Shape shape_of(const std::string& signature) {
  const engine::Signature parsed(signature.c_str());
  Shape shape = {std::string(parsed.name()), parsed.fewest(), parsed.most()};
  if (parsed.fewest() != parsed.most()) return shape;
  while (shape.most_inputs > 0 && !parsed.is_input(shape.most_inputs - 1)) --shape.most_inputs;
  shape.fewest_inputs = shape.most_inputs;
  shape.outputs = parsed.most() - shape.most_inputs;
  return shape;
}

void declare_action(Library& library, Description description, std::function<bool(Call&)> run) {
  detail::Native native = native_of(std::move(description), SIZE_MAX, "");
  native.action = std::move(run);
  library.add(std::move(native));
}

void declare_search(Library& library, Description description,
                    std::function<NextAnswer(Call&)> start) {
  detail::Native native = native_of(std::move(description), SIZE_MAX, "");
  native.answers = std::move(start);
  library.add(std::move(native));
}

void declare_slow_action(Library& library, Description description,
                         std::function<void(Call&, Completion)> start) {
  if (description.touches != Touches::serial)
    throw Error(
        fmt::format("cannot declare \"{}\": a slow action is serial", description.signature));
  detail::Native native = native_of(std::move(description), SIZE_MAX, "");
  native.is_slow = true;
  native.action = [start = std::move(start)](Call& call) {
    start(call, call.completion());
    return true;
  };
  library.add(std::move(native));
}

void declare_function(Library& library, Description description, std::function<View(Call&)> apply) {
  detail::Native native =
      native_of(std::move(description), 0, "a function's arguments are all marked +");
  native.function = std::move(apply);
  library.add(std::move(native));
}

void declare_environment(
    Library& library, Description description,
    std::function<std::unique_ptr<Environment>(World&, std::vector<Value>)> create) {
  detail::Native native =
      native_of(std::move(description), 0, "an environment's arguments are all marked +");
  native.environment = [create = std::move(create)](Call& call) {
    std::vector<Value> arguments;
    arguments.reserve(call.size());
    for (std::size_t index = 0; index < call.size(); ++index)
      arguments.push_back(call.argument(index).to_value());
    return create(call.world(), std::move(arguments));
  };
  library.add(std::move(native));
}

Library& library_of(Archive& state) {
  return dynamic_cast<engine::snapshot::Stream&>(state).host().library();
}

}  // namespace conatus::dynamic
