#include "runtime/system/programs.h"

#include <fmt/format.h>

#include <ranges>

namespace conatus::engine {

const Program* Programs::load(const syntax::LoadRequest& request, const std::string& into_namespace,
                              syntax::Diagnostics& diagnostics) {
  if (const auto file = by_request_.find({request.origin.file, request.name});
      file != by_request_.end()) {
    const auto found = by_file_.find({file->second->name(), into_namespace});
    if (found != by_file_.end() && found->second.file == file->second &&
        found->second.program != nullptr)
      return found->second.program;
  }
  return compile(request, into_namespace, Retention::lasting, diagnostics);
}

const Program* Programs::load_current(const syntax::LoadRequest& request,
                                      const std::string& into_namespace,
                                      syntax::Diagnostics& diagnostics) {
  const std::size_t attempts = attempts_;
  const Program* program = compile(request, into_namespace, Retention::temporary, diagnostics);
  if (attempts_ != attempts) expire_checks();
  if (attempts_ != attempts && attempts_ >= next_collection_ && !keeps_all_) {
    free_unused_programs();
    free_unused_files();
    // So that looking through many programs in use costs each load little.
    next_collection_ = attempts_ + (programs_.size() / 32);
  }
  if (program == nullptr || !may_skip_checks_) return program;
  if (!do_checks_hold_.exchange(true)) {
    checked_.clear();
    checks_expire_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
  }
  return checked_[{request.origin.file, request.name, into_namespace}] = program;
}

const Program* Programs::just_checked(const syntax::LoadRequest& request,
                                      const std::string& into_namespace) {
  if (std::chrono::steady_clock::now() > checks_expire_) expire_checks();
  if (!do_checks_hold_) return nullptr;
  const auto found = checked_.find(std::tie(request.origin.file, request.name, into_namespace));
  return found != checked_.end() ? found->second : nullptr;
}

// Unless the last attempt still stands.
const Program* Programs::compile(const syntax::LoadRequest& request,
                                 const std::string& into_namespace, Retention retention,
                                 syntax::Diagnostics& diagnostics) {
  // Counted names are slower to use. So they are for a file's later versions, and for a system that
  // goes on loading new files.
  constexpr std::size_t most_with_permanent_names = 64;
  const syntax::SourceFile* file = find_current(request, diagnostics);
  if (file == nullptr) return nullptr;
  const auto is_unchanged = [&](const syntax::Inclusion& each) {
    syntax::Diagnostics ignored;
    return find_current(each.request, ignored) == each.file;
  };
  Attempt& last = by_file_[{file->name(), into_namespace}];
  last.last_request = ++requests_;
  if (last.file == file && std::ranges::all_of(last.inclusions, is_unchanged)) {
    std::ranges::copy(last.errors, std::back_inserter(diagnostics));
    return last.program;
  }
  ++attempts_;
  if (retention == Retention::temporary &&
      (last.file != nullptr || attempts_ > most_with_permanent_names))
    retention = Retention::temporary_with_names;
  syntax::Diagnostics problems;
  std::unique_ptr<Program> program =
      load_program(loader_, *file, into_namespace, *library_, problems, retention,
                   earlier_local_names(*file, into_namespace, last.program));
  // Loading may have declared actions, which forgets every attempt.
  Attempt& attempt = by_file_[{file->name(), into_namespace}];
  attempt = {.file = file, .inclusions = program->inclusions, .last_request = requests_};
  if (retention != Retention::lasting) {
    temporary_files_.insert(file);
    for (const syntax::Inclusion& each : attempt.inclusions) temporary_files_.insert(each.file);
  }
  if (syntax::has_errors(problems)) {
    attempt.errors = problems;
  } else {
    program->charge.add(program->unpooled_bytes);
    attempt.program = programs_.emplace_back(std::move(program)).get();
  }
  std::ranges::move(problems, std::back_inserter(diagnostics));
  return attempt.program;
}

// Agents have beliefs and goals in the local namespaces of a file's earlier versions. A snapshot
// lacks the versions that are out of use, so those must not count.
syntax::LocalNames Programs::earlier_local_names(const syntax::SourceFile& file,
                                                 const std::string& into_namespace,
                                                 const Program* latest) const {
  syntax::LocalNames names;
  for (const std::unique_ptr<Program>& each : programs_) {
    if (each->local_names.empty() || (each->users == 0 && each.get() != latest)) continue;
    const bool is_same_file = each->file->name() == file.name() ||
                              (!file.path().empty() && each->file->path() == file.path());
    if (is_same_file && each->into_namespace == into_namespace)
      names.insert(each->local_names.begin(), each->local_names.end());
  }
  return names;
}

const syntax::SourceFile* Programs::find_current(const syntax::LoadRequest& request,
                                                 syntax::Diagnostics& diagnostics) {
  const std::pair key = {request.origin.file, request.name};
  if (const auto found = by_request_.find(key); found != by_request_.end()) {
    if (loader_.is_current(*found->second)) return found->second;
    by_request_.erase(found);
  }
  const syntax::SourceFile* file = loader_.find(request, diagnostics);
  if (file != nullptr) by_request_.emplace(key, file);
  return file;
}

void Programs::note_inclusion(const Agent& agent, const Program& module) {
  if (modules_.insert_or_assign({agent.number, &module}, false).second) ++module.users;
}

std::vector<const Program*> Programs::in_use_by(const Agent& agent) const {
  std::vector<const Program*> used;
  for (auto entry = modules_.lower_bound({agent.number, nullptr});
       entry != modules_.end() && entry->first.first == agent.number; ++entry) {
    if (!entry->second) used.push_back(entry->first.second);
  }
  if (agent.program().file != nullptr && !modules_.contains({agent.number, &agent.program()}))
    used.push_back(&agent.program());
  std::ranges::sort(used, {}, [](const Program* program) {
    return std::tie(program->file->name(), program->into_namespace);
  });
  return used;
}

// The old one stays, for the intentions that are under way.
void Programs::note_replacement(const Agent& agent, const Program& old, const Program& current) {
  note_inclusion(agent, old);
  note_inclusion(agent, current);
  modules_.at({agent.number, &old}) = true;
}

void Programs::note_clone(const Agent& clone, const Agent& original) {
  for (auto entry = modules_.lower_bound({original.number, nullptr});
       entry != modules_.end() && entry->first.first == original.number; ++entry) {
    modules_.emplace(std::pair(clone.number, entry->first.second), entry->second);
    ++entry->first.second->users;
  }
}

void Programs::release(const Agent& agent) {
  --agent.program().users;
  for (auto entry = modules_.lower_bound({agent.number, nullptr});
       entry != modules_.end() && entry->first.first == agent.number; entry = modules_.erase(entry))
    --entry->first.second->users;
}

// The latest versions of the files that were asked for lately stay, since they may be again.
void Programs::free_unused_programs() {
  constexpr std::size_t most_kept_unused = 16;
  const auto is_unused = [](const Program* program) {
    return program == nullptr || (program->users == 0 && program->retention != Retention::lasting);
  };
  std::map<std::uint64_t, decltype(by_file_)::iterator, std::greater<>> unused;
  for (auto entry = by_file_.begin(); entry != by_file_.end(); ++entry) {
    if (is_unused(entry->second.program)) unused.emplace(entry->second.last_request, entry);
  }
  for (const auto& each : unused | std::views::drop(most_kept_unused)) by_file_.erase(each.second);
  std::set<const Program*> latest;
  for (const auto& entry : by_file_) latest.insert(entry.second.program);
  std::erase_if(programs_, [&](const std::unique_ptr<Program>& program) {
    return is_unused(program.get()) && !latest.contains(program.get());
  });
}

void Programs::free_unused_files() {
  std::set<const syntax::SourceFile*> unused = temporary_files_;
  const auto keep_files_of = [&](const auto& user) {
    unused.erase(user.file);
    for (const syntax::Inclusion& each : user.inclusions) unused.erase(each.file);
  };
  for (const std::unique_ptr<Program>& program : programs_) keep_files_of(*program);
  for (const auto& entry : by_file_) keep_files_of(entry.second);
  for (const syntax::SourceFile* file : loader_.given_files()) unused.erase(file);
  unused.erase(nullptr);
  std::erase_if(temporary_files_, [&](const auto* file) { return unused.contains(file); });
  std::erase_if(by_request_, [&](const auto& entry) {
    return unused.contains(entry.first.first) || unused.contains(entry.second);
  });
  loader_.free_files(unused);
}

void Programs::define(const std::string& name, std::string_view text,
                      syntax::Diagnostics& diagnostics) {
  loader_.define(name, text, diagnostics);
  forget_requests();
}

const AgentOptions& Programs::options(const syntax::AgentDeclaration& declaration,
                                      const Program& program, syntax::Diagnostics& diagnostics,
                                      std::uint64_t first_number) {
  if (declaration.beliefs.empty() && declaration.goals.empty() && declaration.options.empty() &&
      declaration.classes.empty() && !declaration.table)
    return default_options();
  AgentOptions& options = options_.emplace_back();
  options.declaration = &declarations_.emplace_back(declaration);
  options.table = declaration.table;
  options.first_number = first_number;
  const auto convert = [&](const syntax::Node& node) -> Program::Clause {
    const std::size_t reported = diagnostics.size();
    Converter converter(*library_, program.functions, Lifetime::permanent, diagnostics);
    const Term pattern = empty_.constants.keep(converter.formula(node));
    for (syntax::Diagnostic& each : std::span(diagnostics).subspan(reported))
      each.span = declaration.span;
    return {pattern, converter.slot_count(), declaration.span};
  };
  std::ranges::transform(declaration.beliefs, std::back_inserter(options.beliefs), convert);
  std::ranges::transform(declaration.goals, std::back_inserter(options.goals), convert);

  // Jason accepts any key. Those not named here tune its threads or its perception.
  for (const auto& option : declaration.options) {
    const std::string& key = option.first;
    const std::string& value = option.second;
    const auto choose = [&](std::initializer_list<std::string_view> values) {
      const auto* const found = std::ranges::find(values, value);
      if (found == values.end()) {
        diagnostics.push_back(syntax::error(declaration.span,
                                            fmt::format("{} cannot be {}", key, value),
                                            fmt::format("use {}", fmt::join(values, " or "))));
      }
      return found - values.begin();
    };
    if (key == "events") options.requeues_events = choose({"discard", "requeue", "retrieve"}) == 1;
    if (key == "intBels") options.beliefs_share_focus = choose({"sameFocus", "newFocus"}) == 0;
    if (key == "tro") options.replaces_last_calls = value != "false";
    if (key == "verbose" && value == "0") options.verbosity = 0;
    if (key == "verbose" && value == "2") options.verbosity = 2;
  }
  return options;
}

const AgentOptions& Programs::checked_options(const syntax::AgentDeclaration& declaration,
                                              const Program& program) {
  syntax::Diagnostics diagnostics;
  for (const auto& [role, named] : declaration.classes)
    loader_.require(role, named.text, {}, diagnostics);
  const AgentOptions& made = options(declaration, program, diagnostics);
  for (const syntax::Diagnostic& each : diagnostics) {
    if (each.severity == syntax::Severity::error) throw Error(each.message);
  }
  return made;
}

void Programs::forget_requests() {
  by_request_.clear();
  expire_checks();
}

void Programs::forget_files() {
  loader_.forget_files();
  forget_requests();
}

void Programs::forget_programs() {
  for (const std::unique_ptr<Program>& program : programs_) program->is_outdated = true;
  by_file_.clear();
  expire_checks();
}

}  // namespace conatus::engine
