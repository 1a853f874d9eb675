// Declarations for a host that learns its functions at run time, as one in another language does.
// They are checked, documented and run as those of Library are, and each throws Error.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "conatus/binding.h"
#include "conatus/library.h"

namespace conatus::dynamic {

// What a signature such as "bar.tip(+Bill, -Tip)" says. The arguments up to the last + are inputs,
// and the rest are outputs. One with optional arguments or "..." has only inputs.
struct Shape {
  std::string name;
  std::size_t fewest_inputs = 0;
  std::size_t most_inputs = 0;  // SIZE_MAX if any number will do.
  std::size_t outputs = 0;
};
[[nodiscard]] CONATUS_API Shape shape_of(const std::string& signature);

// It has size(), argument(index), unify(index, term), builder() and context().
using Call = detail::Invocation;
// Unifies the next answer, and gives whether it fitted. Nothing once there are no more.
using NextAnswer = detail::NextAnswer;
// While one lasts, what a builder makes is only temporary. Give each answer of a search its own.
using Scratch = detail::Scratch;

struct Description {
  std::string signature;
  std::string help;
  Touches touches = Touches::serial;  // Only for actions and searches.
};

// `run` unifies the outputs, and gives whether the action has succeeded.
CONATUS_API void declare_action(Library& library, Description description,
                                std::function<bool(Call&)> run);
// An action with several answers. The call lasts until the last of them.
CONATUS_API void declare_search(Library& library, Description description,
                                std::function<NextAnswer(Call&)> start);
// The completion's result unifies with its output, or with the list of them if there are several.
CONATUS_API void declare_slow_action(Library& library, Description description,
                                     std::function<void(Call&, Completion)> start);
// An arithmetic function. It has no outputs.
CONATUS_API void declare_function(Library& library, Description description,
                                  std::function<View(Call&)> apply);
CONATUS_API void declare_environment(
    Library& library, Description description,
    std::function<std::unique_ptr<Environment>(World&, std::vector<Value> arguments)> create);

#ifdef __cpp_rtti
// Lets a snapshot hold the binding::Objects in terms, if they are all of this type.
template <std::derived_from<binding::Object> Type>
void declare_objects(Library& library, std::string name) {
  const auto create = []() -> std::shared_ptr<void> {
    return std::shared_ptr<binding::Object>(std::make_shared<Type>());
  };
  const auto archive = [](Archive& state, void* object) {
    auto* found = dynamic_cast<Type*>(static_cast<binding::Object*>(object));
    if (found == nullptr) throw Error("it holds an object of another language");
    state(*found);
  };
  library.add_state(std::move(name), {&typeid(binding::Object), create, archive});
}
#endif

// That of the system which is being saved or restored.
[[nodiscard]] CONATUS_API Library& library_of(Archive& state);

}  // namespace conatus::dynamic
