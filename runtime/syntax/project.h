// A .mas2j or .jcm project: which agents to start, and from which sources.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/loader.h"
#include "runtime/syntax/population_table.h"
#include "runtime/syntax/source.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

inline constexpr std::uint32_t most_instances = 100'000'000;

struct ClassUse {
  binding::Role role;
  Node named;  // A literal: the class's name, with any arguments.
};

// What an agent joins, or focuses on, before it starts.
struct Focus {
  std::string workspace;
  std::string artifact;  // Empty if it only joins.
  std::string space = "default";
};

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
  std::vector<ClassUse> classes;
  std::vector<Focus> focuses;
  std::optional<Node> from;  // A CSV file's name, as a string or as the parameter that gives it.
  std::shared_ptr<const PopulationTable> table;  // Once that file has been read.

  [[nodiscard]] bool is_numbered() const { return count != 1 || !counted_by.empty() || from; }
  [[nodiscard]] bool has_given_names() const { return table && !table->names.empty(); }
  // `index` counts from 0.
  [[nodiscard]] std::string name_at(std::uint32_t index) const {
    if (has_given_names()) return table->names[index];
    return is_numbered() ? name + std::to_string(index + 1) : name;
  }
};

// As [key=value] does. `span` is for errors.
void set_option(AgentDeclaration& agent, const std::string& key, const std::string& value,
                Span span, Diagnostics& diagnostics);
// A class is given 1.50 as "1.50".
void keep_numbers_as_written(Node& named);
// Naming one of Jason's own defaults asks for nothing.
void add_class(AgentDeclaration& agent, binding::Role role, Node named);

struct ParameterDeclaration {
  std::string name;
  Node usual;
  std::optional<Node> domain;
};

struct ArtifactDeclaration {
  std::string name;
  Node type;  // A literal: the class's name, with any arguments.
};

struct WorkspaceDeclaration {
  std::string name;
  std::vector<ArtifactDeclaration> artifacts;
};

// Which generation of CArtAgO a project is written for, if it says that it has artifacts.
enum class Cartago : std::uint8_t { none, jaca, c4jason };

struct Project {
  std::string name;
  SearchPath search_path;
  std::vector<AgentDeclaration> agents;
  std::optional<Node> environment;  // A literal.
  std::vector<LoadRequest> plugins;
  std::vector<ParameterDeclaration> parameters;
  std::optional<Node> control;
  std::map<std::string, Node> directives;  // Their classes, by the names that sources use.
  std::vector<std::string> class_path;
  std::vector<WorkspaceDeclaration> workspaces;
  Cartago cartago = Cartago::none;
  bool has_file = false;  // It is not just a list of sources.
};

// Reads what the user named on a command line: one project file, one folder that holds one, or
// .asl files, which give one agent each. Gives nothing if `diagnostics` gained an error.
[[nodiscard]] std::optional<Project> read_project(const std::vector<std::filesystem::path>& paths,
                                                  const Encoding& encoding, SourceFiles& files,
                                                  Diagnostics& diagnostics,
                                                  const FileReader& reader = {});

// Whether an environment's name is like a Java class's.
[[nodiscard]] bool is_like_class(const std::string& name);

// Whether it ends in .mas2j or .jcm.
[[nodiscard]] bool is_project_file(const std::filesystem::path& path);
// For either kind of file. Those that it uses are kept in `files`. Gives nothing only if it does
// not parse.
[[nodiscard]] std::optional<Project> read_project(const SourceFile& file, const Encoding& encoding,
                                                  SourceFiles& files, Diagnostics& diagnostics,
                                                  const FileReader& reader = {});

// For a .mas2j file. Gives nothing only if it does not parse.
[[nodiscard]] std::optional<Project> read_project_file(const SourceFile& file,
                                                       Diagnostics& diagnostics);
void check_project_syntax(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace conatus::engine::syntax
