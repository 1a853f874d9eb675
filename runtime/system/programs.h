// The sources of a system, each compiled once however many agents use it.
//
// A project's programs last as long as the system. One that is loaded later is freed, with its
// files, once no agent was made from it or has included it. Its constants are copied whenever they
// leave an agent, so nothing else can refer to it.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "runtime/agent/agent.h"
#include "runtime/agent/program.h"
#include "runtime/syntax/loader.h"
#include "runtime/syntax/project.h"

namespace conatus::engine {

class Programs {
 public:
  Programs(const Library& library, syntax::SourceFiles& files)
      : library_(&library), loader_(files) {}

  [[nodiscard]] syntax::Loader& loader() { return loader_; }
  [[nodiscard]] const std::filesystem::path& base_folder() const {
    return loader_.search_path().base;
  }

  // Gives null if it does not load. Its warnings are reported the first time only. A request gives
  // the program that it last gave, so that the runs of a sweep all start with one.
  const Program* load(const syntax::LoadRequest& request, const std::string& into_namespace,
                      syntax::Diagnostics& diagnostics);
  // The same, but it is compiled again if its file, or one that it includes, has changed. The next
  // call may free it, unless it has a user by then.
  const Program* load_current(const syntax::LoadRequest& request, const std::string& into_namespace,
                              syntax::Diagnostics& diagnostics);
  // What load_current() gave within the last millisecond, which saves a look at the disk; or null.
  [[nodiscard]] const Program* just_checked(const syntax::LoadRequest& request,
                                            const std::string& into_namespace);
  // From any thread: a file may have been written.
  void expire_checks() { do_checks_hold_.store(false, std::memory_order_relaxed); }
  // A user's own code may write one at any time.
  void check_always() { may_skip_checks_ = false; }
  // From now on `name` stands for this text.
  void define(const std::string& name, std::string_view text, syntax::Diagnostics& diagnostics);

  [[nodiscard]] const Program& empty() const { return empty_; }
  // Those that loaded and are still there, in order.
  [[nodiscard]] const std::vector<std::unique_ptr<Program>>& all() const { return programs_; }
  // With those that did not.
  [[nodiscard]] std::size_t attempts() const { return attempts_; }
  const AgentOptions& options(const syntax::AgentDeclaration& declaration, const Program& program,
                              syntax::Diagnostics& diagnostics, std::uint64_t first_number = 0);
  // The same for an agent that is made during a run. It finds the classes too, and throws Error.
  const AgentOptions& checked_options(const syntax::AgentDeclaration& declaration,
                                      const Program& program);
  [[nodiscard]] const AgentOptions& default_options() const { return options_.front(); }

  // A program's users are the agents made from it, and these.
  void note_inclusion(const Agent& agent, const Program& module);
  // Those whose plans the agent has: its own and its modules, or what reloading put in their place.
  [[nodiscard]] std::vector<const Program*> in_use_by(const Agent& agent) const;
  void note_replacement(const Agent& agent, const Program& old, const Program& current);
  void note_clone(const Agent& clone, const Agent& original);
  void release(const Agent& agent);
  void keep_all() { keeps_all_ = true; }

  // After a file has been written, which a name may now stand for.
  void forget_requests();
  // So that every file is read again. Agents keep the programs that they have.
  void forget_files();
  // After an action or a function has been declared, which later agents must see.
  void forget_programs();

 private:
  template <typename>
  friend struct Layout;

  // The last compilation of a file.
  struct Attempt {
    const syntax::SourceFile* file = nullptr;
    const Program* program = nullptr;  // Null if there are errors.
    syntax::Diagnostics errors;
    std::vector<syntax::Inclusion> inclusions;
    std::uint64_t last_request = 0;
  };

  const syntax::SourceFile* find_current(const syntax::LoadRequest& request,
                                         syntax::Diagnostics& diagnostics);
  const Program* compile(const syntax::LoadRequest& request, const std::string& into_namespace,
                         Retention retention, syntax::Diagnostics& diagnostics);
  [[nodiscard]] syntax::LocalNames earlier_local_names(const syntax::SourceFile& file,
                                                       const std::string& into_namespace,
                                                       const Program* latest) const;
  void free_unused_programs();
  void free_unused_files();

  const Library* library_;
  syntax::Loader loader_;
  Program empty_;
  std::vector<std::unique_ptr<Program>> programs_;
  std::deque<AgentOptions> options_ = {{}};
  std::deque<syntax::AgentDeclaration> declarations_;               // Those that options point to.
  std::map<std::pair<std::string, std::string>, Attempt> by_file_;  // By its name, and namespace.
  // By the file that asks, and the name. Saves a search of the disk for each agent that is created.
  std::map<std::pair<const syntax::SourceFile*, std::string>, const syntax::SourceFile*>
      by_request_;
  // The same, and by namespace.
  std::map<std::tuple<const syntax::SourceFile*, std::string, std::string>, const Program*,
           std::less<>>
      checked_;
  std::chrono::steady_clock::time_point checks_expire_;
  // By the agent that included them, each with whether a later version has taken its place.
  std::map<std::pair<std::uint64_t, const Program*>, bool> modules_;
  std::shared_ptr<void> restored_;  // The constants and options that came from a snapshot.
  std::set<const syntax::SourceFile*> temporary_files_;
  std::size_t attempts_ = 0;
  std::size_t next_collection_ = 0;  // Among the attempts.
  std::uint64_t requests_ = 0;
  std::atomic<bool> do_checks_hold_ = false;
  bool keeps_all_ = false;
  bool may_skip_checks_ = true;
};

}  // namespace conatus::engine
