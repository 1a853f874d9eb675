// Many topics together.
#pragma once

#include <span>
#include <string>

#include "tools/manual/topic.h"

namespace conatus::engine::manual {

// A line for each.
[[nodiscard]] std::string topic_list(std::span<const Topic> topics);
// In Markdown. With every built-in topic, this is docs/actions.md.
[[nodiscard]] std::string reference_page(std::span<const Topic> topics);

}  // namespace conatus::engine::manual
