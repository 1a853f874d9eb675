// What can be known about programs without running them: findings, and an index for editors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/native/library.h"
#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/loader.h"

namespace conatus::engine::check {

struct Request {
  // Project files, folders and .asl files. An .asl file is analysed with the project that reaches
  // it, which is looked for in its folder and those above; failing that, without one.
  std::vector<std::filesystem::path> paths;
  // Texts that stand for the files at these paths, which need not exist.
  std::map<std::filesystem::path, std::string> unsaved;
  syntax::Encoding encoding;
  // Loaded whatever `loads_project_plugins` says.
  std::vector<std::filesystem::path> plugins;
  // Loading a plugin runs its code. Without them, unknown actions are given the benefit of doubt.
  bool loads_project_plugins = false;
  bool wants_index = true;
  bool wants_graph = false;
  bool wants_listing = false;
};

struct Finding {
  std::string_view name;          // Such as "unknown-goal". It is not part of the message.
  syntax::Diagnostic diagnostic;  // Its span has no file if it is about no one place.
};

enum class Subject : std::uint8_t { goal, belief, action, environment_action, function, include };

// An operation of an artifact or of the workspaces themselves, or an action or a percept of a
// world.
struct KnownName {
  std::string name;
  std::size_t fewest_arguments = 0;
  std::size_t most_arguments = 0;
  std::string signature;
  std::string help;
  std::string prefix;  // The namespace that it is written in, such as "world::".

  [[nodiscard]] bool accepts(std::size_t count) const {
    return count >= fewest_arguments && count <= most_arguments;
  }
};

// One place where something is named.
struct Occurrence {
  Subject subject = Subject::goal;
  std::string name;  // With its "~" if negated. For an include, the file's name as written.
  std::size_t arity = 0;
  std::string space;  // Empty for the default namespace, and "_" for a variable.
  syntax::Span span;  // The name alone. For an include, the string with its quotes.
  // The trigger of a +! or +? plan, a fact, a rule's head, or a belief that is added or told.
  bool defines = false;
  // Unless it defines: the spans of the occurrences that can answer it, in any file. For an
  // include, the start of the file.
  std::vector<syntax::Span> definitions;
  // For an action or function that the library has.
  const Signature* signature = nullptr;
  std::string_view help;
  const KnownName* known = nullptr;  // For an environment action or a belief that is one.
};

struct OutlineEntry {
  syntax::ClauseKind kind = syntax::ClauseKind::plan;
  syntax::Span span;  // The whole clause, without its final dot.
  syntax::Span head;  // Its trigger or head, within `span`.
  std::vector<OutlineEntry> sub_plans;
};

// Both lists are in the order of the text.
struct FileIndex {
  const syntax::SourceFile* file = nullptr;  // A built-in library has a name, but no path.
  std::vector<Occurrence> occurrences;
  std::vector<OutlineEntry> clauses;

  // The one whose span holds or ends at `offset`, or null.
  [[nodiscard]] const Occurrence* at(std::uint32_t offset) const;
};

// Every pointer and span in it lasts as long as it does, or as a copy does.
struct Analysis {
  std::vector<Finding> findings;          // By file and place, without those that comments silence.
  std::vector<FileIndex> files;           // Each .asl file that was reached, once.
  const Library* library = nullptr;       // Never null. That of the first project.
  std::span<const KnownName> operations;  // Those of the first project, with its world's actions.
  std::span<const KnownName> percepts;    // Those of its world.
  std::string graph;                      // The call graph, in DOT.
  std::string listing;                    // The compiled plans and rules.
  std::shared_ptr<const void> storage;

  // Null if the file was not reached.
  [[nodiscard]] const FileIndex* find(const std::filesystem::path& path) const;
  // Every occurrence of the same thing, `occurrence` and the definitions included.
  [[nodiscard]] std::vector<const Occurrence*> references(const Occurrence& occurrence) const;
};

// Whatever goes wrong is a finding.
[[nodiscard]] Analysis analyse(const Request& request);

}  // namespace conatus::engine::check
