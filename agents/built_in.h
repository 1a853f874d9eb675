// The plan libraries that are part of the program.
#pragma once

#include <optional>
#include <string_view>

namespace conatus::engine::agents {

// `name` is as in {include("conatus/contract_net.asl")}.
[[nodiscard]] std::optional<std::string_view> built_in(std::string_view name);

}  // namespace conatus::engine::agents
