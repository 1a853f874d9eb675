// The sources of a system, each compiled once however many agents use it.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "runtime/agent/agent.h"
#include "runtime/agent/program.h"
#include "runtime/syntax/loader.h"
#include "runtime/syntax/project.h"
#include "runtime/term/charge.h"

namespace conatus::engine {

class Programs {
 public:
  Programs(const Library& library, syntax::SourceFiles& files);

  [[nodiscard]] syntax::Loader& loader() { return loader_; }

  // Gives null if it does not load. Its warnings are reported the first time only. A request gives
  // the program that it last gave, so that the runs of a sweep all start with one.
  const Program* load(const syntax::LoadRequest& request, const std::string& into_namespace,
                      syntax::Diagnostics& diagnostics);
  // The same, but it is compiled again if its file, or one that it includes, has changed.
  const Program* load_current(const syntax::LoadRequest& request, const std::string& into_namespace,
                              syntax::Diagnostics& diagnostics);
  // From now on `name` stands for this text.
  void define(const std::string& name, std::string_view text, syntax::Diagnostics& diagnostics);
  [[nodiscard]] const Program& empty() const { return empty_; }
  // Those that loaded, in order.
  [[nodiscard]] const std::vector<std::unique_ptr<Program>>& all() const { return programs_; }
  // With those that did not.
  [[nodiscard]] std::size_t attempts() const { return attempts_; }
  const AgentOptions& options(const syntax::AgentDeclaration& declaration, const Program& program,
                              syntax::Diagnostics& diagnostics);
  [[nodiscard]] const AgentOptions& default_options() const { return options_.front(); }

  // After a file has been written. Agents keep the programs that they have.
  void forget_files();
  // After an action or a function has been declared, which later agents must see.
  void forget_programs() { by_file_.clear(); }
  [[nodiscard]] const std::filesystem::path& base_folder() const {
    return loader_.search_path().base;
  }

 private:
  using Key = std::pair<const syntax::SourceFile*, std::string>;

  struct Attempt {
    const Program* program = nullptr;  // Null if there are errors.
    syntax::Diagnostics errors;
    std::vector<syntax::Inclusion> inclusions;
  };

  const syntax::SourceFile* find_current(const syntax::LoadRequest& request,
                                         syntax::Diagnostics& diagnostics);

  const Library* library_;
  syntax::Loader loader_;
  Program empty_;
  std::vector<std::unique_ptr<Program>> programs_;
  pool::Charge charge_;  // For their code and source, which stay until the system ends.
  std::deque<AgentOptions> options_ = {{}};
  std::map<Key, Attempt> by_file_;  // And by namespace.
  std::size_t attempts_ = 0;
  // Saves a search of the disk for each agent that is created.
  std::map<Key, const syntax::SourceFile*> by_request_;
};

}  // namespace conatus::engine
