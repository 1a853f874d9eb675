#include "tools/check/survey.h"

#include <fmt/format.h>

#include <algorithm>

#include "agents/built_in.h"
#include "embed/workspace_use.h"
#include "runtime/interface/exceptions.h"
#include "runtime/syntax/decode.h"
#include "runtime/syntax/paths.h"
#include "runtime/syntax/project.h"
#include "runtime/term/meter.h"
#include "tools/check/findings.h"
#include "tools/check/folders.h"
#include "tools/check/known_names.h"
#include "tools/check/uses.h"

namespace conatus::engine::check {
namespace {

namespace fs = std::filesystem;

// A project file may have been left at the top of a very large tree.
constexpr std::size_t most_neighbours = 5000;
// Compiling runs some of it, so Java is left alone wherever plugins are.
constexpr const char* not_compiled = "that is not compiled here";

// Whether the text has a label such as @[test] or @name[atomic, test].
bool has_test_label(std::string_view text) {
  for (auto at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
    const std::string_view rest = text.substr(at + 1 + first_word(text.substr(at + 1)).size());
    Words annotations;
    if (rest.starts_with('[')) add_words(rest.substr(0, rest.find(']')), annotations);
    if (annotations.contains("test")) return true;
  }
  return false;
}

// Whether what reads as an environment action is rather a goal without its "!", or an internal
// action without its dot.
bool lacks_prefix(const Model& model, const Use& action) {
  if (action.owner != nullptr && action.owner->name() == action.name()) return false;
  return model.library->find_action("." + action.name()) != nullptr ||
         std::ranges::any_of(action.script->uses, [&](const Use& other) {
           return other.role == Role::plan && other.name() == action.name() &&
                  other.literal->children.size() == action.literal->children.size();
         });
}

// Where a call of .include puts its file.
std::string namespace_for(const Node& call) {
  if (call.children.size() == 1) return "";
  const Node& space = call.children[1];
  if (!is_plain_name(space)) return std::string(any_space);
  return space.text == "default" ? "" : space.text;
}

// After a typo, the parser may take the rest of a body for clauses of their own.
bool may_be_fragment(const Node& clause) {
  const bool has_body =
      clause.kind == Kind::plan && !clause.children[syntax::plan_body].children.empty();
  return !has_body && clause.span.file->position(clause.span.begin).column > 1;
}

void add_unread_words(const Source& source, Words& words) {
  std::string text(source.file->text());
  const auto erase = [&](syntax::Span span) {
    std::fill_n(&text[span.begin], span.end - span.begin, ' ');
  };
  for (const auto& [start, clause] : source.clauses)
    if (!may_be_fragment(clause->node)) erase(clause->node.span);
  std::ranges::for_each(source.margins.comments, erase);
  add_words(text, words);
}

}  // namespace

Survey::Survey(const Request& request)
    : request_(&request), session_(console_, {.limits = meter::limits()}), loader_(files_) {
  loader_.set_encoding(request.encoding);
  loader_.set_resolver(&session_.classes());
  model_.library = &session_.system().library();
  for (const fs::path& plugin : request.plugins) {
    if (!attempt({}, [&] { session_.library().load_plugin(plugin); })) skipped_plugins_ = true;
  }
}

bool Survey::attempt(syntax::Span place, absl::FunctionRef<void()> work) {
  try {
    work();
    return true;
  } catch (...) {
    model_.diagnostics.push_back(syntax::error(place, message_of_current_exception()));
    return false;
  }
}

const syntax::SourceFile* Survey::read(const fs::path& path) {
  for (const auto& [other, text] : request_->unsaved) {
    if (identity_of(other) == identity_of(path))
      return &files_.emplace_back(syntax::decode_source(path.generic_string(), path, text));
  }
  return syntax::read_source(path, request_->encoding, {}, files_, model_.diagnostics);
}

void Survey::search_in(syntax::SearchPath search_path) {
  search_path.built_in = agents::built_in;
  loader_.set_search_path(std::move(search_path));
  // The loader reads a file once, however it is named. So each is read now, and its text replaced.
  for (const auto& [path, text] : request_->unsaved) {
    if (is_project_file(path)) continue;
    syntax::Diagnostics ignored;
    std::error_code problem;
    const std::size_t count = files_.size();
    if (fs::is_regular_file(path, problem)) {
      loader_.find({identity_of(path), {}}, ignored);
    } else {
      loader_.define(path.filename().string(), "", ignored);
    }
    if (files_.size() > count)
      files_.back() = syntax::decode_source(path.generic_string(), path, text);
  }
}

void Survey::load_project(const fs::path& path, bool loads_plugins) {
  model_.project_file = read(path);
  if (model_.project_file == nullptr) return;
  const auto project =
      syntax::read_project(*model_.project_file, request_->encoding, files_, model_.diagnostics);
  if (!project) return;
  model_.name = project->name;
  model_.outside = read_outside(files_in(path.parent_path(), {.most_entries = most_neighbours}));
  search_in(project->search_path);
  load_settings(*project, loads_plugins);
  if (!loads_plugins) session_.classes().forbid_java(not_compiled);
  load_classes(*project);
  declares_artifacts_ = !project->workspaces.empty();
  if (project->environment) check_environment(*project->environment);
  for (const syntax::AgentDeclaration& agent : project->agents) declare(agent);
  adopt_tests(files_in(path.parent_path(),
                       {.enters_other_projects = false, .most_entries = most_neighbours}));
  finish();
}

void Survey::load_agents(const std::vector<fs::path>& paths) {
  model_.name = paths[0].stem().string();
  model_.outside = read_outside(files_in(paths[0].parent_path(), {.is_recursive = false}));
  search_in({.base = paths[0].parent_path()});
  if (!request_->loads_project_plugins) session_.classes().forbid_java(not_compiled);
  session_.classes().look_in(paths[0].parent_path());
  for (const fs::path& path : paths) {
    const std::string name =
        path.parent_path() == paths[0].parent_path() ? path.filename().string() : identity_of(path);
    declare({.name = path.stem().string(), .source = {name, {}}});
  }
  // There is no project file to name an environment, so one that is used must come from a host.
  bool starts = false;
  for (const Script& script : model_.scripts) {
    for (const Use& use : script.uses) {
      if (use.role == Role::environment_action && !lacks_prefix(model_, use))
        model_.has_environment = true;
      starts = starts || (use.role == Role::goal_posted && use.owner == nullptr);
    }
  }
  // Files with no initial goal can only be a part of something else.
  if (!starts) model_.is_whole = false;
  finish();
}

void Survey::load_part(const fs::path& path) {
  model_.name = path.stem().string();
  syntax::SearchPath search_path = {.base = path.parent_path()};
  Search search = {.is_recursive = false, .most_entries = most_neighbours};
  if (const std::vector<fs::path> projects = projects_above(path); !projects.empty()) {
    syntax::Diagnostics ignored;
    const syntax::SourceFile* file =
        syntax::read_source(projects[0], request_->encoding, {}, files_, ignored);
    if (const auto project = file != nullptr
                                 ? read_project(*file, request_->encoding, files_, ignored)
                                 : std::nullopt) {
      search_path = project->search_path;
      search.is_recursive = true;
    }
  }
  model_.outside = read_outside(files_in(search_path.base, search));
  search_in(search_path);
  session_.classes().forbid_java(not_compiled);
  session_.classes().look_in(search_path.base);
  model_.is_whole = false;
  model_.lacks_actions = true;
  // With an origin, the name is looked for beside the file, and keeps the user's spelling.
  const syntax::SourceFile& origin = files_.emplace_back("", path, "");
  syntax::Diagnostics problems;
  const syntax::SourceFile* file = loader_.find({path.filename().string(), {&origin}}, problems);
  for (syntax::Diagnostic& each : problems) {
    if (each.span.file == &origin) each.span = {};
    model_.diagnostics.push_back(std::move(each));
  }
  add_agent({.name = model_.name}, file);
  finish();
}

void Survey::load_settings(const syntax::Project& project, bool loads_plugins) {
  for (const syntax::ParameterDeclaration& each : project.parameters) {
    attempt(each.usual.span, [&] {
      Translator translator = session_.translator();
      session_.parameters().declare(
          each.name, translator.value(each.usual),
          each.domain ? std::optional(translator.value(*each.domain)) : std::nullopt);
    });
  }
  for (const syntax::LoadRequest& plugin : project.plugins) {
    const fs::path path = project.search_path.base / syntax::portable_path(plugin.name);
    if (!loads_plugins || !attempt(plugin.origin, [&] { session_.library().load_plugin(path); }))
      skipped_plugins_ = true;
  }
}

void Survey::load_classes(syntax::Project project) {
  // A plugin may declare an environment under a class's name.
  if (skipped_plugins_) project.environment.reset();
  session_.classes().load(project, model_.diagnostics);
}

void Survey::check_environment(const Node& call) {
  model_.has_environment = true;
  if (call.text == "world") read_world(call);  // The semantic layer.
  if (session_.library().environments().contains(call.text) || skipped_plugins_) return;
  if (!syntax::is_like_class(call.text) && !model_.outside.java_classes.contains(call.text) &&
      !model_.outside.quoted.contains(call.text)) {
    model_.diagnostics.push_back(
        syntax::error(call.span, "there is no environment named " + call.text,
                      syntax::did_you_mean(call.text, session_.environment_names(),
                                           "if a plugin declares it, name that with --plugin")));
  }
}

void Survey::read_world(const Node& call) {
  model_.percept_space = world_space;
  world::Vocabulary vocabulary;
  if (call.children.size() == 1 && call.children[0].kind == Kind::string) {
    const std::string& name = call.children[0].text;
    auto& reader = session_.system().programs().loader();
    reader.set_search_path(loader_.search_path());
    reader.set_encoding(request_->encoding);
    has_read_world_ = attempt(call.children[0].span, [&] {
      const std::string text = session_.read_file(name, [](const syntax::Diagnostic&) {});
      const std::function parameter = [&](const std::string& each) {
        return session_.parameters().get(each);
      };
      vocabulary.add_those_of(data::Field::parse(name, text, parameter));
    });
  }
  model_.operations = known_names(vocabulary.actions);
  model_.percepts = known_names(vocabulary.percepts);
}

void Survey::declare(syntax::AgentDeclaration agent) {
  const bool is_counted = !agent.counted_by.empty();
  has_architectures_ = has_architectures_ || !agent.classes.empty();
  if (is_counted) attempt(agent.span, [&] { (void)session_.parameters().get(agent.counted_by); });
  Programs& programs = session_.system().programs();
  programs.options(agent, programs.empty(), model_.diagnostics);
  const syntax::SourceFile* file = loader_.find(agent.source, model_.diagnostics);
  if (file == nullptr) model_.is_whole = false;
  AgentName named = {agent.name, agent.count, is_counted || agent.from};
  if (agent.from) {
    programs.loader().set_search_path(loader_.search_path());
    if (!attempt(agent.from->span, [&] { session_.read_population(agent, model_.diagnostics); }))
      model_.is_whole = false;
  }
  if (agent.table) {
    named.given_names.insert(agent.table->names.begin(), agent.table->names.end());
    for (const std::string& column : agent.table->beliefs) {
      agent.beliefs.push_back(syntax::make_node(Kind::literal, {}, column));
      agent.beliefs.back().children.push_back(syntax::make_node(Kind::variable, {}, "_"));
    }
  }
  Script& script = add_agent(std::move(named), file);
  for (const Node& each : agent.beliefs) {
    collect_uses(model_, script, syntax::ClauseKind::belief, script.implied.emplace_back(each),
                 agent.span);
  }
  for (const Node& each : agent.goals) {
    collect_uses(model_, script, syntax::ClauseKind::goal, script.implied.emplace_back(each),
                 agent.span);
  }
}

// `conatus test` runs each file of tests as one more agent of the project that it lies in.
void Survey::adopt_tests(const std::vector<fs::path>& files) {
  const fs::path& base = loader_.search_path().base;
  for (const fs::path& path : files) {
    if (!is_agent_file(path) || reaches(identity_of(path))) continue;
    syntax::Diagnostics ignored;
    const std::string name = path.lexically_relative(base.lexically_normal()).generic_string();
    const syntax::SourceFile* file = loader_.find({name, {}}, ignored);
    if (file != nullptr && has_test_label(file->text())) add_agent({path.stem().string()}, file);
  }
}

Script& Survey::add_agent(AgentName agent, const syntax::SourceFile* file) {
  const auto found = std::ranges::find(model_.scripts, file, &Script::file);
  const bool is_new = found == model_.scripts.end();
  Script& script = is_new ? model_.scripts.emplace_back(file, agent.name) : *found;
  agent.script = &script;
  model_.agents.push_back(std::move(agent));
  if (is_new && file != nullptr) load(script, *file, "");
  return script;
}

void Survey::load(Script& script, const syntax::SourceFile& file,
                  const std::string& into_namespace) {
  if (!loaded_.emplace(&script, &file, into_namespace).second) return;
  source_of(file);
  const syntax::ClauseSink sink = [&](syntax::ClauseKind kind, Node&& node) {
    const Clause& clause = script.clauses.emplace_back(kind, std::move(node), loaded_.size());
    const syntax::Span span = clause.node.span;
    collect_uses(model_, script, kind, clause.node, span);
    if (span.file == nullptr) return;
    const bool is_from_pattern = kind != syntax::ClauseKind::function && text_at(span)[0] == '{';
    if (!is_from_pattern) source_of(*span.file).clauses.emplace(span.begin, &clause);
  };
  syntax::LocalNames local_names;
  loader_.load(file, into_namespace, sink, local_names, model_.diagnostics);
  for (const Node* call : std::exchange(script.launches, {})) launch(script, *call);
}

void Survey::launch(Script& script, const Node& call) {
  const std::vector<Node>& arguments = call.children;
  const bool includes = call.text.ends_with(".include");
  const std::size_t named = includes ? 0 : 1;
  const syntax::SourceFile* file = call.text.ends_with(".clone") ? script.file : nullptr;
  if (named < arguments.size()) {
    const syntax::LoadRequest request = {arguments[named].text, arguments[named].span};
    syntax::Diagnostics problems;
    if (arguments[named].kind == Kind::string)
      file = loader_.find({request.name, {script.file}}, problems);
    if (file == nullptr) model_.is_whole = false;
    if (request.origin.file != nullptr && arguments[named].kind == Kind::string)
      source_of(*request.origin.file).includes.emplace_back(request, file);
    // A file may be written before it is needed, so this is no error.
    for (syntax::Diagnostic& each : problems) {
      if (file == nullptr || each.span.file == script.file) each.span = request.origin;
      each.severity = syntax::Severity::warning;
      if (!script.actions.contains(".save_agent")) model_.diagnostics.push_back(std::move(each));
    }
  }
  if (!includes) {
    const bool is_named = is_plain_name(arguments[0]);
    model_.has_unnamed_agents = model_.has_unnamed_agents || !is_named;
    add_agent({is_named ? arguments[0].text : ""}, file);
  } else if (file != nullptr) {
    load(script, *file, namespace_for(call));
  }
}

Source& Survey::source_of(const syntax::SourceFile& file) {
  Source*& known = sources_[&file];
  if (known != nullptr) return *known;
  Source& source = model_.sources.emplace_back(&file, read_margins(file));
  known = &source;
  if (!file.path().empty()) reached_.insert(identity_of(file.path()));
  for (const syntax::LoadRequest& request : source.margins.includes) {
    syntax::Diagnostics reported_by_loader;
    const syntax::SourceFile* included = loader_.find(request, reported_by_loader);
    source.includes.emplace_back(request, included);
    if (included == nullptr) model_.is_whole = false;
    if (included != nullptr) source_of(*included);
  }
  return source;
}

void Survey::list_operations() {
  std::ranges::move(operations_of(session_), std::back_inserter(model_.operations));
  const bool lacks_java =
      model_.has_java || (!model_.has_bindings && !model_.outside.java_classes.empty());
  model_.knows_all_operations =
      !model_.has_environment && !model_.lacks_actions && !lacks_java && !has_architectures_;
  const bool has_artifacts =
      declares_artifacts_ || std::ranges::any_of(model_.scripts, [](const Script& script) {
        return std::ranges::any_of(script.uses, [](const Use& use) {
          return use.role == Role::environment_action && needs_workspaces(*use.literal);
        });
      });
  if (!has_artifacts) return;
  model_.has_environment = true;
  model_.percept_space = any_space;
}

void Survey::finish() {
  syntax::Diagnostics& diagnostics = model_.diagnostics;
  std::set<const syntax::SourceFile*> broken;
  for (const syntax::Diagnostic& each : diagnostics) {
    if (each.severity == syntax::Severity::error && !is_about_java(each))
      broken.insert(each.span.file);
  }
  for (const Source& source : model_.sources)
    if (broken.contains(source.file)) add_unread_words(source, model_.unread);

  model_.has_java = std::ranges::any_of(diagnostics, syntax::is_about_java);
  model_.has_bindings = !session_.binding_host().bindings().empty();
  model_.lacks_actions = model_.lacks_actions || skipped_plugins_;
  if (session_.artifact_host().is_open()) list_operations();
  const bool has_other_code = model_.has_java || skipped_plugins_ || session_.has_users_code();
  model_.knows_whole_world = has_read_world_ && !has_other_code && !has_architectures_ &&
                             model_.outside.java_classes.empty();
  if (has_other_code && model_.outside.words.empty()) model_.is_whole = false;
  if (has_other_code || !model_.is_whole) {
    model_.has_environment = true;
    model_.percept_space = any_space;
  }
  for (Script& script : model_.scripts) collect_runtime_uses(model_, script);
  link(model_);
}

}  // namespace conatus::engine::check
