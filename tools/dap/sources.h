// Files, lines and columns, as the editor names and counts them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "runtime/syntax/source.h"
#include "tools/dap/client.h"

namespace conatus::engine::dap {

// From a path or a file: URI. Throws Error.
[[nodiscard]] std::filesystem::path read_path(const std::string& text);

class Sources {
 public:
  // From the arguments of `initialize`.
  void set_conventions(const Json& arguments);
  // The one that the run's relative paths start from, as the editor spells it.
  void set_folder(std::filesystem::path folder);

  // The fields source, line, column, endLine and endColumn. `span` has a file.
  [[nodiscard]] Json place_of(const syntax::Span& span);
  // Our lines count from 1.
  [[nodiscard]] std::uint32_t read_line(const Json& holder) const;
  [[nodiscard]] std::uint32_t editors_line(std::uint32_t line) const {
    return line - 1 + first_line_;
  }

  // These two give the same for the same file, whatever links lead to it. The second throws Error.
  [[nodiscard]] const std::string& identity_of(const syntax::SourceFile& file) {
    return known(file).identity;
  }
  [[nodiscard]] std::string identity_in(const Json& source);
  // Of a built-in library, which has a number in place of a path. Throws Error.
  [[nodiscard]] const std::string& text_of(std::size_t reference) const;

 private:
  struct Known {
    std::string identity;
    Json source;
  };

  struct Pathless {
    std::string name;
    std::string text;
  };

  [[nodiscard]] const Known& known(const syntax::SourceFile& file);
  [[nodiscard]] Known describe_pathless(const syntax::SourceFile& file);
  [[nodiscard]] const Pathless& pathless(std::size_t reference) const;

  std::uint32_t first_line_ = 1;
  std::uint32_t first_column_ = 1;
  bool uses_uris_ = false;
  std::filesystem::path folder_;
  // By name, since going back makes the files anew.
  std::map<std::string, Known> known_;
  // By identity. An editor would open another spelling as a second file.
  std::map<std::string, std::string> spellings_;
  std::vector<Pathless> pathless_;
};

}  // namespace conatus::engine::dap
