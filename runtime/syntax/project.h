// A .mas2j project: which agents to start, and from which sources.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/loader.h"
#include "runtime/syntax/source.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

struct AgentDeclaration {
  std::string name;
  Span span;
  LoadRequest source;
  std::uint32_t count = 1;  // More than one gives name1, name2 and so on.
  std::vector<Node> beliefs;
  std::vector<Node> goals;
  std::map<std::string, std::string> options;  // The other keys, with strings unquoted.
};

struct Project {
  std::string name;
  SearchPath search_path;
  std::vector<AgentDeclaration> agents;
};

// Reads what the user named on a command line: one .mas2j file, one folder that holds one, or
// .asl files, which give one agent each. Gives nothing if `diagnostics` gained an error.
[[nodiscard]] std::optional<Project> read_project(const std::vector<std::filesystem::path>& paths,
                                                  SourceFiles& files, Diagnostics& diagnostics);

void check_project_syntax(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace conatus::engine::syntax
