#include "embed/snapshot/sources.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

namespace conatus::engine {
namespace {

namespace fs = std::filesystem;
using syntax::SourceFile;

constexpr std::string_view built_in_prefix = "built-in:";

// The strings in a source that may name another.
std::vector<std::string> sources_named_in(std::string_view text) {
  constexpr std::string_view ending = ".asl\"";
  std::vector<std::string> names;
  for (auto end = text.find(ending); end != std::string_view::npos;
       end = text.find(ending, end + 1)) {
    const std::size_t start = text.find_last_of("\"\n", end) + 1;
    names.emplace_back(text.substr(start, end + ending.size() - 1 - start));
  }
  return names;
}

bool has_same_text(const Program& left, const Program& right) {
  return left.file == right.file && left.into_namespace == right.into_namespace &&
         left.local_names == right.local_names &&
         std::ranges::equal(left.inclusions, right.inclusions, {}, &syntax::Inclusion::file,
                            &syntax::Inclusion::file);
}

}  // namespace

Layout<Programs>::Layout(snapshot::Stream& state, std::shared_ptr<snapshot::Restored> restored)
    : state_(&state),
      owner_(&state.host().system().programs()),
      loader_(&owner_->loader()),
      restored_(std::move(restored)),
      search_path_(loader_->search_path()),
      local_namespaces_(loader_->local_namespaces_) {
  programs_.add(state, &owner_->empty());
  options_.add(state, &owner_->default_options());
}

void Layout<Programs>::texts() {
  snapshot::Stream& state = *state_;
  search_path();
  std::vector<const Program*> saved;
  if (!state.is_restoring()) {
    gather_current_files();
    std::set<const Program*> latest;
    for (const auto& [name, attempt] : owner_->by_file_) latest.insert(attempt.program);
    for (const std::unique_ptr<Program>& each : owner_->all()) {
      if (latest.contains(each.get())) latest_.push_back(each.get());
      if (latest.contains(each.get()) || each->users > 0) saved.push_back(each.get());
    }
  }
  state.each(saved, [&](const Program*& each) { program_text(each); });
  state.each(latest_, [&](const Program*& each) {
    program(each);
    state.require(each->file != nullptr);
  });
  if (!state.is_restoring()) add_named_files();
  for (Files* each : {&defined_, &built_in_, &on_disk_}) files(*each);
  state(local_namespaces_);
}

// The project is looked for where it was. If it has gone, its paths start from here.
void Layout<Programs>::search_path() {
  std::error_code ignored;
  const fs::path here = fs::current_path(ignored);
  const fs::path directory = state_->pass(here.generic_string());
  const fs::path base = state_->pass(search_path_.base.generic_string());
  if (directory != here && fs::is_directory(directory / base, ignored)) old_directory_ = directory;
  search_path_.base = old_directory_ / base;
  if (state_->is_restoring()) search_path_.folders.clear();
  state_->each(search_path_.folders, [&](fs::path& each) { path(each); });
}

void Layout<Programs>::path(fs::path& path) {
  const std::string saved = state_->pass(path.generic_string());
  if (state_->is_restoring()) path = saved.empty() ? fs::path() : old_directory_ / saved;
}

void Layout<Programs>::gather_current_files() {
  for (const auto& [name, file] : loader_->defined_) defined_[name.generic_string()] = file;
  for (const auto* known : {&loader_->read_, &loader_->restored_}) {
    for (const auto& [key, file] : *known) {
      if (file == nullptr || !loader_->is_current(*file)) continue;
      file->path().empty() ? built_in_[key.generic_string().substr(built_in_prefix.size())] = file
                           : on_disk_[file->path().generic_string()] = file;
    }
  }
}

// So that .create_agent and .include find a file that the run has yet to read.
void Layout<Programs>::add_named_files() {
  std::set<std::pair<const SourceFile*, std::string>> included;
  for (const Program* each : programs_.items()) {
    for (const auto& [request, file] : each->inclusions)
      included.emplace(request.origin.file, request.name);
  }
  syntax::Loader finder = loader_->keeping_in(named_files_);
  finder.set_watcher(nullptr);
  for (std::vector<const SourceFile*> pending = files_.items(); !pending.empty();) {
    const SourceFile* asker = pending.back();
    pending.pop_back();
    for (std::string& name : sources_named_in(asker->text())) {
      syntax::Diagnostics ignored;
      if (!included.emplace(asker, name).second) continue;
      const SourceFile* found = finder.find({std::move(name), {asker}}, ignored);
      if (found != nullptr && !found->path().empty() &&
          on_disk_.emplace(found->path().generic_string(), found).second)
        pending.push_back(found);
    }
  }
}

void Layout<Programs>::file(const SourceFile*& file) {
  files_.define(*state_, file, [&] {
    std::string name;
    fs::path place;
    std::string text;
    if (!state_->is_restoring())
      std::tie(name, place, text) = std::tuple(file->name(), file->path(), file->text());
    (*state_)(name, text);
    path(place);
    if (!state_->is_restoring()) return;
    if (text.size() > meter::limits().source)
      throw LimitError(name + " is too large", meter::limits(), &Limits::source);
    syntax::SourceFiles& all = state_->host().files();
    const auto same = std::ranges::find_if(all, [&](const SourceFile& each) {
      return each.name() == name && each.path() == place && each.text() == text;
    });
    file = same != all.end() ? &*same : &all.emplace_back(name, place, std::move(text));
  });
}

void Layout<Programs>::files(Files& files) {
  std::vector<std::pair<std::string, const SourceFile*>> entries(files.begin(), files.end());
  state_->each(entries, [&](auto& entry) {
    (*state_)(entry.first);
    file(entry.second);
    state_->require(entry.second != nullptr &&
                    (&files != &on_disk_ || !entry.second->path().empty()));
    files.insert(entry);
  });
}

void Layout<Programs>::span(syntax::Span& span) {
  file(span.file);
  (*state_)(span.begin, span.end);
  state_->require(span.file == nullptr ||
                  std::max(span.begin, span.end) <= span.file->text().size());
}

void Layout<Programs>::origin(const syntax::Span*& origin) {
  if (!state_->pass(origin != nullptr)) return;
  syntax::Span place = origin != nullptr ? *origin : syntax::Span();
  span(place);
  if (restored_) origin = &(restored_->origins[{place.file, place.begin, place.end}] = place);
}

void Layout<Programs>::program_text(const Program*& program) {
  Program text;
  if (program != nullptr) {
    text.file = program->file;
    text.inclusions = program->inclusions;
    text.into_namespace = program->into_namespace;
    text.local_names = program->local_names;
    text.retention = program->retention;
  }
  const auto required_file = [&](const SourceFile*& each) {
    file(each);
    state_->require(each != nullptr);
  };
  required_file(text.file);
  state_->each(text.inclusions, [&](syntax::Inclusion& each) { required_file(each.file); });
  (*state_)(text.into_namespace, text.local_names);
  text.retention = state_->pass_up_to(text.retention, Retention::temporary_with_names);
  if (state_->is_restoring()) program = compile(text);
  programs_.add(*state_, program);
}

const Program* Layout<Programs>::compile(const Program& wanted) {
  for (const std::unique_ptr<Program>& each : owner_->all()) {
    if (!each->is_outdated && has_same_text(*each, wanted) &&
        std::ranges::count(programs_.items(), each.get()) == 0)
      return each.get();
  }
  const absl::Cleanup finish = [&, numbered = loader_->local_namespaces_] {
    loader_->replayed_.reset();
    loader_->local_namespaces_ = numbered;
  };
  std::vector<const SourceFile*>& included = loader_->replayed_.emplace();
  for (const syntax::Inclusion& each : wanted.inclusions) included.push_back(each.file);
  syntax::Diagnostics diagnostics;
  std::unique_ptr<Program> program =
      load_program(*loader_, *wanted.file, wanted.into_namespace, *owner_->library_, diagnostics,
                   wanted.retention, wanted.local_names);
  for (const syntax::Diagnostic& each : diagnostics) {
    if (each.severity == syntax::Severity::error)
      throw Error(fmt::format("{}: {}", syntax::describe(each.span), each.message));
  }
  program->charge.add(program->unpooled_bytes);
  return owner_->programs_.emplace_back(std::move(program)).get();
}

void Layout<Programs>::install() {
  owner_->restored_ = restored_;
  owner_->forget_files();
  owner_->by_file_.clear();
  for (const Program* each : latest_) {
    owner_->by_file_[{each->file->name(), each->into_namespace}] = {
        .file = each->file, .program = each, .inclusions = each->inclusions};
  }
  loader_->set_search_path(search_path_);
  loader_->local_namespaces_ = local_namespaces_;
  loader_->restored_.clear();
  for (const auto& [name, file] : defined_) loader_->defined_[name] = file;
  for (const auto& [name, file] : built_in_)
    loader_->read_[std::string(built_in_prefix) + name] = file;
  for (const auto& [name, file] : on_disk_) loader_->add_restored(*file);
}

void Layout<Programs>::modules(absl::FunctionRef<void(std::uint64_t&)> agent_number) {
  std::vector<std::tuple<std::uint64_t, const Program*, bool>> entries;
  entries.reserve(owner_->modules_.size());
  for (const auto& [key, is_replaced] : owner_->modules_)
    entries.emplace_back(key.first, key.second, is_replaced);
  state_->each(entries, [&](auto& entry) {
    auto& [agent, module, is_replaced] = entry;
    agent_number(agent);
    program(module);
    (*state_)(is_replaced);
    state_->require(module->file != nullptr);
    if (owner_->modules_.emplace(std::pair(agent, module), is_replaced).second) ++module->users;
  });
}

void Layout<Programs>::program(const Program*& program) {
  programs_.refer(*state_, program);
  state_->require(program != nullptr);
}

void Layout<Programs>::options(const AgentOptions*& options) {
  options_.define(*state_, options, [&] {
    AgentOptions copy = options != nullptr ? *options : AgentOptions();
    for (std::vector<Program::Clause>* clauses : {&copy.beliefs, &copy.goals}) {
      state_->each(*clauses, [&](Program::Clause& clause) {
        (*state_)(clause.pattern, clause.slot_count);
        span(clause.span);
        state_->require(clause.slot_count < Term::slot_limit);
      });
    }
    (*state_)(copy.requeues_events, copy.beliefs_share_focus, copy.replaces_last_calls,
              copy.verbosity, copy.table, copy.first_number);
    if (restored_) options = &restored_->options.emplace_back(std::move(copy));
  });
  state_->require(options != nullptr);
}

}  // namespace conatus::engine
