#include "agents/built_in.h"

#include <algorithm>
#include <array>

namespace conatus::engine::agents {
namespace {

struct Entry {
  std::string_view name;
  std::string_view text;
};

constexpr std::array entries = {
#include "agents/libraries.inc"
};

}  // namespace

std::optional<std::string_view> built_in(std::string_view name) {
  const auto* const found = std::ranges::find(entries, name, &Entry::name);
  if (found == entries.end()) return std::nullopt;
  return found->text;
}

}  // namespace conatus::engine::agents
