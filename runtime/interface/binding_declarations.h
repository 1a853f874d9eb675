// Puts what a binding declares in the library. A name that is taken is left alone.
#pragma once

#include "conatus/binding.h"
#include "runtime/native/library.h"

namespace conatus::engine::binding_declarations {

using MakeEnvironment = std::function<std::unique_ptr<Environment>(std::vector<Value>)>;

void add_action(Library& library, const std::string& name, std::string help,
                binding::Call::Action action);
void add_function(Library& library, binding::Function function);
void add_environment(Library& library, const std::string& name, std::string help,
                     MakeEnvironment create);

}  // namespace conatus::engine::binding_declarations
