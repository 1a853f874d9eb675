#include "runtime/syntax/loader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/syntax/bounds.h"
#include "runtime/syntax/clause_reader.h"
#include "runtime/syntax/decode.h"
#include "runtime/syntax/goal_patterns.h"
#include "runtime/syntax/namespaces.h"
#include "runtime/syntax/paths.h"
#include "runtime/term/meter.h"
#include "runtime/term/pool.h"

namespace conatus::engine::syntax {
namespace {

bool is_name(const Node& node) {
  return (node.kind == Kind::literal && node.children.empty()) || node.kind == Kind::string;
}

}  // namespace

// The reading of one file, as included from `outer`.
class Loader::Reading {
 public:
  // What the readings of one program have in common.
  struct Progress {
    LocalNames* local_names = nullptr;
    std::size_t earlier_problems = 0;
    std::map<std::string, std::size_t> declarations;  // How often each place has been read.
    std::size_t clauses = 0;
    std::vector<Inclusion> inclusions;
    std::set<const SourceFile*> included;
    std::size_t repeated_bytes = 0;
    bool has_given_up = false;
  };

  Reading(Loader& loader, Progress& progress, const SourceFile& file, const Reading* outer,
          std::string into_namespace, Diagnostics& diagnostics)
      : loader_(&loader),
        progress_(&progress),
        file_(&file),
        outer_(outer),
        depth_(outer != nullptr ? outer->depth_ + 1 : 0),
        reader_(file, diagnostics),
        scope_{.current = std::move(into_namespace)},
        diagnostics_(&diagnostics) {}

  // Reads to the {end} that matches `begin`, or with none to the end of the file.
  void read(const ClauseSink& sink, const Node* begin) {
    while (std::optional<WrittenClause> clause = next()) {
      Node& node = clause->node;
      switch (clause->kind) {
        case ClauseKind::end:
          if (begin != nullptr) return;
          report(unmatched_end(node.span));
          break;
        case ClauseKind::begin:
          block(node, sink);
          break;
        case ClauseKind::directive:
          directive(std::move(node), sink);
          break;
        default:
          if (clause->kind != ClauseKind::belief && loader_->resolver_ != nullptr)
            loader_->resolver_->resolve_calls(node, *diagnostics_);
          apply_namespaces(node, scope_);
          sink(clause->kind, std::move(node));
      }
    }
    if (begin != nullptr && !progress_->has_given_up) report(unmatched_begin(begin->span));
  }

 private:
  void report(Diagnostic diagnostic) { diagnostics_->push_back(std::move(diagnostic)); }

  void give_up(Diagnostic diagnostic) {
    report(std::move(diagnostic));
    progress_->has_given_up = true;
  }

  std::optional<WrittenClause> next() {
    constexpr std::size_t most_problems = 1000;
    constexpr std::size_t clauses_between_checks = 1000;
    if (const std::size_t most = progress_->earlier_problems + most_problems;
        diagnostics_->size() > most && !progress_->has_given_up) {
      // More warnings would only fill the memory, and after an error the program is of no use.
      progress_->has_given_up = std::ranges::count(std::span(*diagnostics_).subspan(most),
                                                   Severity::error, &Diagnostic::severity) > 0;
      if (!progress_->has_given_up) diagnostics_->resize(most);
    }
    if (progress_->has_given_up) return std::nullopt;
    std::optional<WrittenClause> clause = reader_.next();
    if (clause && ++progress_->clauses % clauses_between_checks == 0 &&
        pool::bytes_held() > meter::limits().memory) {
      give_up(over_limit(clause->node.span, "the program is too large", &Limits::memory));
    }
    return clause;
  }

  bool too_deep(const Node& node) {
    if (depth_ < meter::limits().nesting) return false;
    give_up(over_limit(node.span, "these directives are nested too deeply", &Limits::nesting));
    return true;
  }

  // Thirty files that each include the next twice would never finish loading.
  bool is_repeated_too_often(const SourceFile& file, Span span) {
    constexpr std::size_t least_cost = 10'000;
    if (progress_->included.insert(&file).second) return false;
    progress_->repeated_bytes += std::max(file.text().size(), least_cost);
    if (progress_->repeated_bytes <= meter::limits().source) return false;
    give_up(over_limit(span, "the same files are included too often", &Limits::source));
    return true;
  }

  void block(const Node& begin, const ClauseSink& sink) {
    if (too_deep(begin)) return;
    ++depth_;
    if (begin.text == "namespace") {
      const std::string outer = std::exchange(scope_.current, declare_namespace(begin));
      read(sink, &begin);
      scope_.current = outer;
    } else if (is_written_in_class(begin)) {
      expand(begin, skip_block(begin), sink);
    } else {
      PatternContent content;
      read(
          [&](ClauseKind kind, Node&& node) {
            if (kind != ClauseKind::plan) return sink(kind, std::move(node));
            content.plans.push_back(std::move(node));
          },
          &begin);
      emit_pattern(begin, std::move(content), sink);
    }
    --depth_;
  }

  [[nodiscard]] bool is_written_in_class(const Node& directive) const {
    return loader_->resolver_ != nullptr && loader_->resolver_->has_directive(directive.text);
  }

  // Gives the text between `begin` and its {end}.
  std::string_view skip_block(const Node& begin) {
    const std::string_view text = file_->text();
    const std::size_t first = text.find('}', begin.span.end - 1) + 1;
    for (int depth = 1; const std::optional<WrittenClause> clause = next();) {
      if (clause->kind == ClauseKind::begin) ++depth;
      if (clause->kind == ClauseKind::end && --depth == 0)
        return text.substr(first, text.rfind('{', clause->node.span.begin) - first);
    }
    report(unmatched_begin(begin.span));
    return "";
  }

  void expand(const Node& directive, std::string_view content, const ClauseSink& sink) {
    const std::string_view text = file_->text();
    const std::size_t first = text.find(directive.text, directive.span.begin);
    const std::optional<std::string> source = loader_->resolver_->expand(
        directive, text.substr(first, text.find('}', directive.span.end - 1) - first), content,
        *diagnostics_);
    if (!source || too_deep(directive)) return;
    const SourceFile& expansion = loader_->files_->emplace_back(
        fmt::format("{} ({{{}}})", describe(directive.span), directive.text), "", *source);
    Reading(*loader_, *progress_, expansion, this, scope_.current, *diagnostics_)
        .read(sink, nullptr);
  }

  void emit_pattern(const Node& pattern, PatternContent content, const ClauseSink& sink) {
    apply_pattern(pattern, scope_, content, *diagnostics_);
    for (Node& belief : content.beliefs) sink(ClauseKind::belief, std::move(belief));
    for (Node& plan : content.plans) sink(ClauseKind::plan, std::move(plan));
  }

  void directive(Node node, const ClauseSink& sink) {
    if (node.text == "include") {
      include(node, sink);
    } else if (node.text == "namespace") {
      declare_namespace(node);
    } else if (node.text == "register_function") {
      if (is_valid_function(node)) sink(ClauseKind::function, std::move(node));
    } else if (is_written_in_class(node)) {
      expand(node, "", sink);
    } else {
      emit_pattern(node, {}, sink);
    }
  }

  std::string declare_namespace(const Node& node) {
    const auto& arguments = node.children;
    const bool is_local = arguments.size() == 2 && arguments[1].text == "local";
    const bool is_global =
        arguments.size() == 1 || (arguments.size() == 2 && arguments[1].text == "global");
    if (!(is_local || is_global) || !is_name(arguments[0])) {
      report(error(node.span, "expected namespace(name) or namespace(name, local)"));
      return scope_.current;
    }
    const std::string& name = arguments[0].text;
    if (is_local && !scope_.local.contains(name)) scope_.local[name] = local_name(*file_, name);
    return scope_.resolve(name);
  }

  // `name` is empty for the namespace that all of `file` is included into.
  std::string local_name(const SourceFile& file, const std::string& name) {
    const std::string place =
        fmt::format("{}/{}", std::filesystem::path(file.name()).filename().string(), name);
    std::string& given =
        (*progress_->local_names)[fmt::format("{}/{}", place, ++progress_->declarations[place])];
    if (given.empty()) given = fmt::format("#{}{}", ++loader_->local_namespaces_, name);
    return given;
  }

  bool is_valid_function(const Node& node) {
    const auto& arguments = node.children;
    if (arguments.size() == 1)
      return loader_->require(binding::Role::function, arguments[0].text, node.span, *diagnostics_);
    const bool valid = arguments.size() == 3 && is_name(arguments[0]) && is_name(arguments[2]) &&
                       arguments[1].kind == Kind::number && arguments[1].number >= 0 &&
                       arguments[1].number < 256;
    if (!valid)
      report(error(node.span, R"(expected register_function("name", Arity, "predicate"))"));
    return valid;
  }

  void include(const Node& node, const ClauseSink& sink) {
    const auto& arguments = node.children;
    if (arguments.empty() || arguments.size() > 2 || !is_name(arguments[0]) ||
        (!is_name(arguments.back()) && arguments.back().kind != Kind::variable)) {
      report(error(node.span, R"(expected include("file.asl") or include("file.asl", namespace))"));
      return;
    }
    const LoadRequest request = {arguments[0].text, arguments[0].span};
    const SourceFile* file =
        loader_->find_included(request, progress_->inclusions.size(), *diagnostics_);
    progress_->inclusions.push_back({request, file});
    if (file == nullptr || closes_cycle(*file, node.span) || too_deep(node) ||
        is_repeated_too_often(*file, node.span))
      return;
    std::string into = scope_.current;
    if (arguments.size() == 2) {
      into = arguments[1].kind == Kind::variable ? local_name(*file, "")
                                                 : scope_.resolve(arguments[1].text);
    }
    Reading(*loader_, *progress_, *file, this, into, *diagnostics_).read(sink, nullptr);
  }

  bool closes_cycle(const SourceFile& file, Span span) {
    std::string chain = file.name();
    for (const Reading* reading = this; reading != nullptr; reading = reading->outer_) {
      chain = fmt::format("{} -> {}", reading->file_->name(), chain);
      if (reading->file_ != &file) continue;
      report(error(span, "these files include each other: " + chain));
      return true;
    }
    return false;
  }

  Loader* loader_;
  Progress* progress_;
  const SourceFile* file_;
  const Reading* outer_;
  std::size_t depth_;
  ClauseReader reader_;
  NamespaceScope scope_;
  Diagnostics* diagnostics_;
};

void Loader::define(const std::string& name, std::string_view text, Diagnostics& diagnostics) {
  if (text.size() > meter::limits().source) {
    return diagnostics.push_back(
        over_limit({}, fmt::format("{} has {} bytes", name, text.size()), &Limits::source));
  }
  defined_[portable_path(name)] =
      &files_->emplace_back(decode_source(name, {}, std::string(text), encoding_));
}

bool Loader::require(binding::Role role, const std::string& name, Span span,
                     Diagnostics& diagnostics) {
  if (resolver_ != nullptr) return resolver_->require(role, name, span, diagnostics);
  diagnostics.push_back(needs_java(span, "the class " + name, "none is loaded here"));
  return false;
}

void Loader::free_files(const std::set<const SourceFile*>& files) {
  std::erase_if(read_, [&](const auto& entry) { return files.contains(entry.second); });
  for (const SourceFile* file : files) disk_states_.erase(file);
  files_->remove_if([&](const SourceFile& file) { return files.contains(&file); });
}

std::vector<std::filesystem::path> Loader::folders_for(const LoadRequest& request) const {
  std::vector<std::filesystem::path> folders;
  if (const SourceFile* origin = request.origin.file) {
    // Text in memory lies where its name says.
    folders.push_back(origin->path().empty()
                          ? (search_path_.base / portable_path(origin->name())).parent_path()
                          : origin->path().parent_path());
  }
  folders.push_back(search_path_.base);
  folders.insert(folders.end(), search_path_.folders.begin(), search_path_.folders.end());
  folders.emplace_back();  // Jason looks in the working directory, so some programs rely on it.
  return folders;
}

const SourceFile* Loader::find_defined(std::span<const std::filesystem::path> candidates) const {
  if (defined_.empty()) return nullptr;
  for (const std::filesystem::path& path : candidates) {
    // A host may name it from the project's folder, or as the disk does.
    for (const std::filesystem::path& key :
         {path.lexically_relative(search_path_.base.lexically_normal()), path}) {
      if (const auto found = defined_.find(key); found != defined_.end()) return found->second;
    }
  }
  return nullptr;
}

bool Loader::is_current(const SourceFile& file) {
  const auto found = disk_states_.find(&file);
  if (found == disk_states_.end()) return true;  // It is not from the disk.
  DiskState& state = found->second;
  if (state.is_outdated) return false;
  const std::optional<platform::FileVersion> version = version_of(file.path());
  if (version && version == state.version) return true;
  state.version = version;
  state.is_outdated = hash_on_disk(file) != state.hash;
  return !state.is_outdated;
}

std::optional<platform::FileVersion> Loader::version_of(const std::filesystem::path& path) const {
  return reader_ ? std::nullopt : platform::version_of(path);
}

std::optional<std::filesystem::path> Loader::find_in_reader(
    std::span<const std::filesystem::path> candidates) const {
  if (!reader_) return std::nullopt;
  for (const std::filesystem::path& path : candidates) {
    try {
      if (reader_(path)) return path;
    } catch (const std::exception&) {
      return path;  // Reading it will say why.
    }
  }
  return std::nullopt;
}

std::size_t Loader::hash_on_disk(const SourceFile& file) const {
  SourceFiles files;
  Diagnostics ignored;
  const SourceFile* now = read_source(file.path(), encoding_, {}, files, ignored, reader_);
  return now != nullptr ? std::hash<std::string_view>()(now->text()) : 0;
}

void Loader::add_restored(const SourceFile& file) {
  restored_[std::filesystem::absolute(file.path()).lexically_normal()] = &file;
  disk_states_[&file] = {version_of(file.path()), hash_on_disk(file)};
}

void Loader::prefer_disk() {
  for (const auto& [path, file] : restored_) {
    DiskState& state = disk_states_.at(file);
    if (state.hash != 0 && state.hash != std::hash<std::string_view>()(file->text()))
      state.is_outdated = true;
  }
}

std::vector<const SourceFile*> Loader::given_files() const {
  std::vector<const SourceFile*> files;
  for (const auto* given : {&defined_, &restored_}) {
    for (const auto& [path, file] : *given) files.push_back(file);
  }
  return files;
}

const SourceFile* Loader::find_restored(std::span<const std::filesystem::path> candidates) {
  if (restored_.empty()) return nullptr;
  for (const std::filesystem::path& path : candidates) {
    const auto found = restored_.find(std::filesystem::absolute(path).lexically_normal());
    if (found != restored_.end()) return is_current(*found->second) ? found->second : nullptr;
  }
  return nullptr;
}

const SourceFile* Loader::find_included(const LoadRequest& request, std::size_t number,
                                        Diagnostics& diagnostics) {
  if (!replayed_) return find(request, diagnostics);
  if (number < replayed_->size()) return (*replayed_)[number];
  diagnostics.push_back(error(request.origin, "the snapshot does not hold " + request.name));
  return nullptr;
}

const SourceFile* Loader::find(const LoadRequest& request, Diagnostics& diagnostics) {
  const std::string& name = request.name;
  const std::vector<std::filesystem::path> candidates = candidates_for(name, folders_for(request));
  if (const SourceFile* file = find_defined(candidates)) return file;
  if (const SourceFile* file = find_restored(candidates)) return file;
  const auto built_in = [&]() -> const SourceFile* {
    const auto text = search_path_.built_in != nullptr ? search_path_.built_in(name) : std::nullopt;
    if (!text) return nullptr;
    const SourceFile*& file = read_["built-in:" + name];
    if (file == nullptr) file = &files_->emplace_back(decode_source(name, {}, std::string(*text)));
    return file;
  };
  if (name.starts_with('$') || name.starts_with("jar:")) {
    if (const SourceFile* file = built_in()) return file;
    diagnostics.push_back(needs_java(request.origin, fmt::format("{}, which is inside a jar", name),
                                     "conatus reads no sources from jars"));
    return nullptr;
  }
  if (name.find("://") != std::string::npos && !name.starts_with("file:")) {
    diagnostics.push_back(error(request.origin, "sources are never fetched from the network",
                                "download the file, and include your copy"));
    return nullptr;
  }
  if (const SourceFile* origin = request.origin.file;
      origin != nullptr &&
      !check_server(name, search_path_.base / origin->path(), request.origin, diagnostics))
    return nullptr;
  Diagnostics search;
  const auto given = find_in_reader(candidates);
  const auto path = given ? given : find_source(name, candidates, request.origin, search);
  if (watcher_ != nullptr) {
    for (const std::filesystem::path& missing : candidates) {
      if (missing == path) break;
      watcher_->reading(missing);
    }
  }
  if (const SourceFile* file = path ? nullptr : built_in()) return file;
  std::ranges::move(search, std::back_inserter(diagnostics));
  if (!path) return nullptr;
  std::error_code ignored;
  const SourceFile*& file = read_[given ? *given : std::filesystem::canonical(*path, ignored)];
  if (file != nullptr && is_current(*file)) return file;
  // A program sees the name in code_src, and expects it as it wrote it.
  const bool as_written = portable_path(name) == *path && name.starts_with("./");
  if (watcher_ != nullptr) watcher_->reading(*path);
  const std::optional<platform::FileVersion> version = version_of(*path);
  file = read_source(as_written ? std::filesystem::path(name) : *path, encoding_, request.origin,
                     *files_, diagnostics, reader_);
  if (file != nullptr) disk_states_[file] = {version, std::hash<std::string_view>()(file->text())};
  return file;
}

std::vector<Inclusion> Loader::load(const SourceFile& file, const std::string& into_namespace,
                                    const ClauseSink& sink, LocalNames& local_names,
                                    Diagnostics& diagnostics) {
  const ClauseSink bounded = [&](ClauseKind kind, Node&& node) {
    const Span span = node.span;
    try {
      sink(kind, std::move(node));
    } catch (const LimitError& cause) {
      diagnostics.push_back(over_limit(span, cause));
    }
  };
  Reading::Progress progress{.local_names = &local_names, .earlier_problems = diagnostics.size()};
  Reading(*this, progress, file, nullptr, into_namespace, diagnostics).read(bounded, nullptr);
  return std::move(progress.inclusions);
}

}  // namespace conatus::engine::syntax
