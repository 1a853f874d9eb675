// The conversions of Java's String.format that apply to AgentSpeak's values.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/term/term.h"

namespace conatus::engine::core {

// Throws TermError where Java would throw.
[[nodiscard]] std::string java_format(std::string_view format, std::span<const Term> arguments);

}  // namespace conatus::engine::core
