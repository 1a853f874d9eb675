#include "agents/built_in.h"

#include <algorithm>
#include <array>
#include <string>

namespace conatus::engine::agents {
namespace {

struct Entry {
  std::string_view name;
  std::string_view text;
};

constexpr std::array entries = {
#include "agents/libraries.inc"
};

std::optional<std::string_view> text_of(std::string_view name) {
  const auto* const found = std::ranges::find(entries, name, &Entry::name);
  if (found == entries.end()) return std::nullopt;
  return found->text;
}

}  // namespace

std::optional<std::string_view> built_in(std::string_view name) {
  if (name.starts_with("conatus/")) return text_of(name);
  // JaCaMo's have been in several jars and folders, and on its search path.
  const std::string_view last_part = name.substr(name.rfind('/') + 1);
  if (name.starts_with("$jacamo") || name.starts_with("$moise") || name.starts_with("jar:") ||
      name == last_part) {
    if (const auto text = text_of("conatus/jacamo/" + std::string(last_part))) return text;
  }
  // Jason's tests name its includes with this folder, or have the folder on their search path.
  for (const std::string_view folder :
       {"$jasonJar/test/jason/inc/", "$jason/test/jason/inc/", "$jacamo/test/jacamo/inc/"}) {
    if (name.starts_with(folder)) name.remove_prefix(folder.size());
  }
  return text_of("conatus/testing/" + std::string(name));
}

}  // namespace conatus::engine::agents
