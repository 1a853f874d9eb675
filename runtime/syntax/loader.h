// Turns an agent's source into clauses, with every include and directive carried out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/source.h"
#include "runtime/syntax/tree.h"

namespace conatus::syntax {

enum class ClauseKind : std::uint8_t {
  belief,    // A literal.
  rule,      // A rule.
  goal,      // A literal.
  plan,      // A plan.
  function,  // The literal register_function("name", Arity, "predicate"), already checked.
};

// Receives clauses one at a time, in order, so that a large file is never held as a tree.
using ClauseSink = std::function<void(ClauseKind, Node&&)>;

// Where agent sources and includes are looked for.
struct SearchPath {
  std::filesystem::path base;                  // The project's folder.
  std::vector<std::filesystem::path> folders;  // Its aslSourcePath.
  // Text built into the program, for names that match no file. May be empty.
  std::function<std::optional<std::string_view>(std::string_view)> built_in;
};

struct LoadRequest {
  std::string name;  // As the user wrote it, with or without ".asl".
  Span origin;       // Where it was written; that file's folder is searched first.
  std::string into_namespace;  // Empty for the default one.
};

class Loader {
 public:
  // Every file that is read is kept in `files`.
  Loader(SearchPath search_path, SourceFiles& files);

  // Problems are added to `diagnostics`; loading goes on after an error to find more.
  void load_file(const LoadRequest& request, const ClauseSink& sink, Diagnostics& diagnostics);
  void load_text(std::string name, std::string_view text, const ClauseSink& sink,
                 Diagnostics& diagnostics);

 private:
  SearchPath search_path_;
  SourceFiles* files_;
};

}  // namespace conatus::syntax
