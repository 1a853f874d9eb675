// Between an agent's declaration in a project, and the description that a binding has of it.
#pragma once

#include "conatus/binding.h"
#include "runtime/agent/agent.h"
#include "runtime/interface/translator.h"
#include "runtime/syntax/project.h"

namespace conatus::engine {

[[nodiscard]] binding::AgentDescription description_of(const Agent& agent, Translator translator);
// Throws Error for a bad option.
[[nodiscard]] syntax::AgentDeclaration declaration_of(const binding::AgentDescription& agent);

}  // namespace conatus::engine
