#include "runtime/interface/binding_declarations.h"

#include <fmt/format.h>

#include "runtime/interface/binding_call.h"

namespace conatus::engine::binding_declarations {
namespace {

// Such as "f(?Argument[, ?Argument])".
std::string open_signature(const std::string& name, std::size_t fewest, std::size_t most) {
  const auto repeated = [](std::size_t count) {
    return fmt::format("{}", fmt::join(std::vector<std::string_view>(count, "?Argument"), ", "));
  };
  const std::string optional = most == SIZE_MAX ? "?Argument..." : repeated(most - fewest);
  if (fewest == 0) return optional.empty() ? name : fmt::format("{}[({})]", name, optional);
  return fmt::format("{}({}{})", name, repeated(fewest),
                     optional.empty() ? "" : fmt::format("[, {}]", optional));
}

}  // namespace

void add_action(Library& library, const std::string& name, std::string help,
                binding::Call::Action action) {
  const Declaration& declaration = library.keep(
      {.native = {.signature = open_signature(name, 0, SIZE_MAX), .help = std::move(help)},
       .bound_action = std::move(action)});
  library.add(Action{.signature = Signature(declaration),
                     .help = declaration.native.help,
                     .run = run_bound_action,
                     .backtracks = true,
                     .is_bound = true});
}

void add_function(Library& library, binding::Function function) {
  if (library.find_function_class(function.class_name) != nullptr) return;
  const Declaration& declaration =
      library.keep({.native = {.signature = open_signature(function.name, function.fewest_arguments,
                                                           function.most_arguments)},
                    .bound_function = std::move(function.evaluate)});
  library.add_function_class(function.class_name,
                             {{.takes_formula = function.takes_variables, .has_effects = true},
                              Signature(declaration),
                              "",
                              apply_bound_function});
}

void add_environment(Library& library, const std::string& name, std::string help,
                     MakeEnvironment create) {
  if (library.environments().contains(name)) return;
  const auto with_arguments = [create = std::move(create)](detail::Invocation& call) {
    std::vector<Value> arguments;
    arguments.reserve(call.size());
    for (std::size_t index = 0; index < call.size(); ++index)
      arguments.push_back(call.argument(index).to_value());
    return create(std::move(arguments));
  };
  library.add(detail::Native{.signature = open_signature(name, 0, SIZE_MAX),
                             .help = std::move(help),
                             .inputs = SIZE_MAX,
                             .environment = with_arguments});
}

}  // namespace conatus::engine::binding_declarations
