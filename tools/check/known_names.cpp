#include "tools/check/known_names.h"

#include "stdlib/artifacts/workspace_operations.h"

namespace conatus::engine::check {

std::vector<KnownName> operations_of(Session& session) {
  std::vector<KnownName> names;
  for (const auto& each : stdlib::artifacts::workspace_operations()) {
    names.push_back({std::string(each.name), each.fewest_arguments, each.most_arguments,
                     std::string(each.signature), std::string(each.help)});
  }
  for (const auto& [name, declared] : session.artifact_host().classes()) {
    for (const Operation& each : declared->operations) {
      if (each.is_internal) continue;
      names.push_back(
          {each.name, each.fewest_arguments, each.most_arguments, each.signature, each.help});
    }
  }
  return names;
}

std::vector<KnownName> known_names(std::span<const world::VocabularyEntry> entries) {
  std::vector<KnownName> names;
  for (const world::VocabularyEntry& each : entries) {
    names.push_back({each.name, each.arity, each.arity, each.signature, each.help,
                     std::string(world_space) + "::"});
  }
  return names;
}

}  // namespace conatus::engine::check
