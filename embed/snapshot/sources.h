// The source files and programs in a snapshot. A program is saved as its text, and compiled again.
#pragma once

#include <deque>
#include <filesystem>

#include "embed/snapshot/numbering.h"

namespace conatus::engine {
namespace snapshot {

// What restored agents point to, besides programs.
struct Restored {
  Constants constants;
  std::deque<AgentOptions> options;
  std::map<std::tuple<const syntax::SourceFile*, std::uint32_t, std::uint32_t>, syntax::Span>
      origins;
};

}  // namespace snapshot

template <>
struct Layout<Programs> {
 public:
  // `restored` is null for saving.
  Layout(snapshot::Stream& state, std::shared_ptr<snapshot::Restored> restored);

  // First of all. Restoring compiles the programs, and changes nothing that agents use.
  void texts();
  // Once the old agents are gone.
  void install();
  // Which agents have included which programs.
  void modules(absl::FunctionRef<void(std::uint64_t& agent)> agent_number);

  [[nodiscard]] const std::vector<const Program*>& programs() const { return programs_.items(); }
  void path(std::filesystem::path& path);
  void span(syntax::Span& span);
  void origin(const syntax::Span*& origin);
  void program(const Program*& program);
  void options(const AgentOptions*& options);

 private:
  using Files = std::map<std::string, const syntax::SourceFile*>;

  void search_path();
  void file(const syntax::SourceFile*& file);
  void files(Files& files);
  void gather_current_files();
  void add_named_files();
  void program_text(const Program*& program);
  const Program* compile(const Program& wanted);

  snapshot::Stream* state_;
  Programs* owner_;
  syntax::Loader* loader_;
  std::shared_ptr<snapshot::Restored> restored_;
  std::filesystem::path old_directory_;  // Relative paths start there, if it is not empty.
  syntax::SearchPath search_path_;
  std::size_t local_namespaces_ = 0;
  snapshot::Numbering<const syntax::SourceFile> files_;
  snapshot::Numbering<const Program> programs_;
  snapshot::Numbering<const AgentOptions> options_;
  std::vector<const Program*> latest_;  // Of their files.
  Files defined_;
  Files built_in_;
  Files on_disk_;
  syntax::SourceFiles named_files_;
};

namespace snapshot {
using Sources = Layout<Programs>;
}  // namespace snapshot

}  // namespace conatus::engine
