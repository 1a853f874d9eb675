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

inline constexpr std::uint32_t most_instances = 100'000'000;

struct AgentDeclaration {
  std::string name;
  Span span;
  LoadRequest source;
  std::uint32_t count = 1;  // More than one gives name1, name2 and so on.
  std::string counted_by;   // The parameter that gives the count; then even one is numbered.
  std::string at;           // Where it is pinned, if a run is spread over ranks.
  std::vector<Node> beliefs;
  std::vector<Node> goals;
  std::map<std::string, std::string> options;  // The other keys, with strings unquoted.
};

struct ParameterDeclaration {
  std::string name;
  Node usual;
  std::optional<Node> domain;
};

struct Project {
  std::string name;
  SearchPath search_path;
  std::vector<AgentDeclaration> agents;
  std::optional<Node> environment;  // A literal.
  std::vector<LoadRequest> plugins;
  std::vector<ParameterDeclaration> parameters;
};

// Reads what the user named on a command line: one .mas2j file, one folder that holds one, or
// .asl files, which give one agent each. Gives nothing if `diagnostics` gained an error.
[[nodiscard]] std::optional<Project> read_project(const std::vector<std::filesystem::path>& paths,
                                                  const Encoding& encoding, SourceFiles& files,
                                                  Diagnostics& diagnostics);

// Such as "the environment class my.World". Empty if the name is not like a Java class's.
[[nodiscard]] std::string as_java_environment(const std::string& name);

// For a .mas2j file. Gives nothing only if it does not parse. A project that needs Java does.
[[nodiscard]] std::optional<Project> read_project_file(const SourceFile& file,
                                                       Diagnostics& diagnostics);
void check_project_syntax(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace conatus::engine::syntax
