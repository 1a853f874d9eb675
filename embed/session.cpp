#include "embed/session.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <ranges>
#include <set>

#include "agents/built_in.h"
#include "embed/data_file.h"
#include "embed/population_file.h"
#include "runtime/interface/exceptions.h"
#include "runtime/syntax/paths.h"
#include "stdlib/artifacts/workspaces.h"
#include "stdlib/core/core.h"
#include "stdlib/core/files.h"
#include "stdlib/stdlib.h"

namespace conatus::engine {
namespace {

// Gives whether `work` ran without an exception, which otherwise becomes an error at `place`.
bool attempt(syntax::Span place, syntax::Diagnostics& diagnostics, absl::FunctionRef<void()> work) {
  try {
    work();
    return true;
  } catch (...) {
    diagnostics.push_back(syntax::error(place, message_of_current_exception()));
    return false;
  }
}

syntax::Diagnostic missing_environment(const std::string& name, syntax::Span place,
                                       const std::vector<std::string>& names) {
  const std::string all =
      fmt::format("there are {}; a plugin can add more", fmt::join(names, ", "));
  return syntax::error(place, "there is no environment named " + name,
                       syntax::did_you_mean(name, names, all));
}

}  // namespace

Session::Session(Observer& observer, const SystemOptions& options) : NativeHost(observer, options) {
  core::install(library());
  stdlib::install(library());
  mark_library_as_built_in();
  artifact_host().set_factory(
      [this] { return std::make_unique<stdlib::artifacts::Workspaces>(artifact_host()); });
  system().programs().loader().set_search_path({.built_in = agents::built_in});
  system().programs().loader().set_resolver(&classes_);
}

std::vector<std::string> Session::environment_names() {
  const auto names = std::views::keys(library().environments());
  return {names.begin(), names.end()};
}

void Session::write_file(const std::string& name, std::string_view text) {
  core::write_file(system(), name, text);
}

void Session::prepare(const std::vector<std::filesystem::path>& paths,
                      syntax::Diagnostics& diagnostics) {
  const System::Scope scope(system());
  const syntax::Loader& loader = system().programs().loader();
  inputs_.project =
      syntax::read_project(paths, loader.encoding(), files(), diagnostics, loader.reader());
  if (inputs_.project) load_sources(*inputs_.project, diagnostics);
  tidy_up(diagnostics);
}

void Session::load_sources(syntax::Project& project, syntax::Diagnostics& diagnostics) {
  project.search_path.built_in = agents::built_in;
  system().programs().loader().set_search_path(project.search_path);
  system().programs().forget_files();
  for (const syntax::ParameterDeclaration& each : project.parameters) {
    attempt(each.usual.span, diagnostics, [&] {
      parameters().declare(
          each.name, translator().value(each.usual),
          each.domain ? std::optional(translator().value(*each.domain)) : std::nullopt);
    });
  }
  attempt({}, diagnostics, [&] { parameters().end_declarations(); });
  for (const syntax::LoadRequest& plugin : project.plugins) {
    attempt(plugin.origin, diagnostics, [&] {
      library().load_plugin(project.search_path.base / syntax::portable_path(plugin.name));
    });
  }
  if (!syntax::has_errors(diagnostics)) classes_.load(project, diagnostics);
  if (syntax::has_errors(diagnostics)) return;
  if (project.environment && !library().environments().contains(project.environment->text)) {
    return diagnostics.push_back(missing_environment(
        project.environment->text, project.environment->span, environment_names()));
  }
  for (const syntax::AgentDeclaration& agent : project.agents)
    system().programs().load(agent.source, "", diagnostics);
}

void Session::start(syntax::Diagnostics& diagnostics) {
  if (!inputs_.project || syntax::has_errors(diagnostics)) return;
  const System::Scope scope(system());
  for (syntax::AgentDeclaration& agent : inputs_.project->agents) {
    attempt(agent.from ? agent.from->span : agent.span, diagnostics, [&] {
      count_agents(agent);
      read_population(agent, diagnostics);
    });
  }
  if (inputs_.project->environment && remote_calls() != nullptr) {
    environment_host().set_environment_elsewhere();
  } else if (inputs_.project->environment && !syntax::has_errors(diagnostics)) {
    const syntax::Node& call = *inputs_.project->environment;
    attempt(call.span, diagnostics,
            [&] { start_environment(translator().value(call), call.span, diagnostics); });
  }
  if (!syntax::has_errors(diagnostics) && remote_calls() == nullptr)
    fill_workspaces(*inputs_.project, diagnostics);
  if (!syntax::has_errors(diagnostics)) system().add_agents(inputs_.project->agents, diagnostics);
  tidy_up(diagnostics);
}

stdlib::artifacts::Workspaces& Session::workspaces() {
  return static_cast<stdlib::artifacts::Workspaces&>(artifact_host().open());
}

void Session::open_workspaces(syntax::Cartago generation) {
  stdlib::artifacts::Workspaces& opened = workspaces();
  if (generation == syntax::Cartago::c4jason) opened.follow_older_generation();
}

void Session::fill_workspaces(const syntax::Project& project, syntax::Diagnostics& diagnostics) {
  for (const syntax::WorkspaceDeclaration& workspace : project.workspaces) {
    workspaces().add_workspace(workspace.name);
    for (const syntax::ArtifactDeclaration& each : workspace.artifacts) {
      attempt(each.type.span, diagnostics, [&] {
        workspaces().add_artifact(workspace.name, each.name, translator().value(each.type));
      });
    }
  }
  for (const syntax::AgentDeclaration& agent : project.agents) {
    for (const auto& [workspace, artifact, space] : agent.focuses) {
      for (std::uint32_t index = 0; index < agent.count; ++index)
        workspaces().add_focus(agent.name_at(index), workspace, artifact, space);
    }
  }
}

void Session::refuse_bindings() {
  if (binding_host().bindings().empty()) return;
  throw Error(classes_.first_class().empty() ? "a binding keeps state in another language"
                                             : classes_.first_class() + " keeps its state in Java");
}

std::string Session::save() {
  try {
    refuse_bindings();
    flush_rows();  // So that a run that is killed later has lost none from before.
    return snapshot::save(*this, inputs_);
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("cannot save the run: {}", error.what()));
  }
}

void Session::restore(std::string_view file, const snapshot::Branch& branch,
                      std::string_view name) {
  is_restoring_ = true;
  const absl::Cleanup finish = [this] { is_restoring_ = false; };
  try {
    refuse_bindings();
    snapshot::restore(*this, inputs_, file, branch);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot restore {}: {}", name, error.what()));
  }
  if (inputs_.project) classes_.look_in(inputs_.project->search_path.base);
}

void Session::count_agents(syntax::AgentDeclaration& agent) {
  if (agent.counted_by.empty()) return;
  const Value value = parameters().get(agent.counted_by);
  const std::optional<std::uint32_t> count =
      value.kind() == Value::Kind::number
          ? conatus::detail::convert_number<std::uint32_t>(value.number())
          : std::nullopt;
  if (!count || *count > syntax::most_instances) {
    throw Error(fmt::format(
        "the parameter {} counts agents, so it needs a whole number up to {}, but is {}",
        agent.counted_by, syntax::most_instances, value.to_string()));
  }
  agent.count = *count;
}

std::string Session::population_file(const syntax::AgentDeclaration& agent) {
  if (!agent.from) return "";
  if (agent.from->kind == syntax::Kind::string) return agent.from->text;
  const Value file = parameters().get(agent.from->text);
  if (file.kind() == Value::Kind::string) return file.text();
  throw Error(fmt::format("the parameter {} names a file, so it needs a string, but is {}",
                          agent.from->text, file.to_string()));
}

void Session::read_population(syntax::AgentDeclaration& agent, syntax::Diagnostics& warnings) {
  if (!agent.from) return;
  const std::string file = population_file(agent);
  const std::string text =
      read_file(file, [&](syntax::Diagnostic each) { warnings.push_back(std::move(each)); });
  agent.table = std::make_shared<syntax::PopulationTable>(read_population_file(file, text));
  agent.count = static_cast<std::uint32_t>(agent.table->rows);
}

bool Session::declares_agent(const std::string& name) const {
  return inputs_.project &&
         std::ranges::any_of(inputs_.project->agents, [&](const auto& declaration) {
           if (declaration.has_given_names())
             return std::ranges::count(declaration.table->names, name) > 0;
           if (!name.starts_with(declaration.name)) return false;
           const std::string ending = name.substr(declaration.name.size());
           if (!declaration.is_numbered()) return ending.empty();
           std::uint32_t number = 0;
           return absl::SimpleAtoi(ending, &number) && number >= 1 && number <= declaration.count &&
                  ending == std::to_string(number);
         });
}

std::string Session::read_file(const std::string& name,
                               absl::FunctionRef<void(syntax::Diagnostic)> warn) {
  if (!environment_host().is_starting()) return read_from_disk(name, warn);
  std::map<std::string, std::string>& kept = inputs_.environment_files;
  if (!is_restoring_ || !kept.contains(name)) kept[name] = read_from_disk(name, warn);
  return kept[name];
}

std::string Session::read_from_disk(const std::string& name,
                                    absl::FunctionRef<void(syntax::Diagnostic)> warn) {
  syntax::SourceFiles read;
  syntax::Diagnostics diagnostics;
  syntax::Loader loader = system().programs().loader().keeping_in(read);
  loader.set_encoding(for_data(loader.encoding()));
  const bool is_near = syntax::check_server(name, loader.search_path().base, {}, diagnostics);
  const syntax::SourceFile* file = is_near ? loader.find({name, {}}, diagnostics) : nullptr;
  for (syntax::Diagnostic& each : diagnostics) {
    if (each.severity == syntax::Severity::error)
      throw Error(each.help.empty() ? each.message : each.message + "; " + each.help.front());
    warn(std::move(each));
  }
  // A source in memory is not among those read, and has to be copied.
  return read.empty() ? text_of_data(*file) : text_of_data(std::move(read.back()));
}

void Session::start_environment(const Value& call, syntax::Span place,
                                syntax::Diagnostics& diagnostics) {
  const System::Scope scope(system());
  if (environment_host().has_own_environment())
    throw Error("this system already has an environment");
  const std::string& name = call.text();
  if (!library().environments().contains(name) && syntax::is_like_class(name) &&
      !classes_.require(binding::Role::environment, name, place, diagnostics))
    return;
  if (const auto found = library().environments().find(name);
      found != library().environments().end())
    return environment_host().set_environment(*found->second, call);
  diagnostics.push_back(missing_environment(name, place, environment_names()));
}

void tidy_up(syntax::Diagnostics& diagnostics) {
  // A file that several agents include has its problems found once for each.
  std::set<std::tuple<const syntax::SourceFile*, std::uint32_t, std::string>> seen;
  std::erase_if(diagnostics, [&](const syntax::Diagnostic& each) {
    return !seen.emplace(each.span.file, each.span.begin, each.message).second;
  });
  // A binding warns of a source that does not compile, before it knows that it is needed.
  std::set<const syntax::SourceFile*> broken;
  for (const syntax::Diagnostic& each : diagnostics) {
    if (each.severity == syntax::Severity::error && each.span.file != nullptr &&
        each.span.file->path().extension() == ".java")
      broken.insert(each.span.file);
  }
  std::erase_if(diagnostics, [&](const syntax::Diagnostic& each) {
    return each.severity == syntax::Severity::warning && broken.contains(each.span.file);
  });
  syntax::merge_java_errors(diagnostics);
}

}  // namespace conatus::engine
