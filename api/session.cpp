#include "api/session.h"

#include <fmt/format.h>

#include <set>

#include "agents/built_in.h"
#include "api/exceptions.h"
#include "runtime/syntax/paths.h"
#include "stdlib/core/core.h"
#include "stdlib/outside/outside.h"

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

}  // namespace

Session::Session(Listener& listener, const SystemOptions& options)
    : listener_(&listener),
      natives_(*this, library_),
      stage_(*this),
      system_(library_, listener, stage_, files_, options) {
  core::install(library_);
  outside::install(natives_);
  natives_.mark_as_built_in();
  system_.programs().loader().set_search_path({.built_in = agents::built_in});
  stage_.open(system_, options.seed);
}

void Session::load(const std::vector<std::filesystem::path>& paths,
                   const std::vector<std::string>& settings, syntax::Diagnostics& diagnostics) {
  if (std::optional<syntax::Project> project = syntax::read_project(paths, files_, diagnostics))
    load(*project, settings, diagnostics);
  tidy_up(diagnostics);
}

void Session::load(syntax::Project& project, const std::vector<std::string>& settings,
                   syntax::Diagnostics& diagnostics) {
  project.search_path.built_in = agents::built_in;
  system_.programs().loader().set_search_path(project.search_path);
  system_.programs().forget_files();
  for (const auto& [name, node] : project.parameters) {
    attempt(node.span, diagnostics,
            [&] { parameters_.try_emplace(name, translator().value(node)); });
  }
  for (const std::string& setting : settings)
    attempt({}, diagnostics, [&] { apply_setting(setting); });
  for (const syntax::LoadRequest& plugin : project.plugins) {
    attempt(plugin.origin, diagnostics, [&] {
      natives_.load_plugin(project.search_path.base / syntax::portable_path(plugin.name));
    });
  }
  if (syntax::has_errors(diagnostics)) return;
  // An environment may start a process, so it waits until the sources are known to be good.
  const bool is_missing =
      project.environment && !natives_.has_environment(project.environment->text);
  if (!is_missing) {
    for (const syntax::AgentDeclaration& agent : project.agents)
      system_.programs().load(agent.source, "", diagnostics);
  }
  if (project.environment && !syntax::has_errors(diagnostics)) {
    const syntax::Node& call = *project.environment;
    attempt(call.span, diagnostics,
            [&] { start_environment(translator().value(call), call.span, diagnostics); });
  }
  if (!syntax::has_errors(diagnostics)) system_.add_agents(project.agents, diagnostics);
}

void Session::apply_setting(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) throw Error("expected NAME=VALUE, but got " + setting);
  const std::string name = setting.substr(0, equals);
  const std::string text = setting.substr(equals + 1);
  const Value usual = parameter(name);
  const Value value = usual.kind() == Value::Kind::string ? Value(text) : Value::parse(text);
  const auto is_truth = [](const Value& each) { return each.is("true", 0) || each.is("false", 0); };
  if (value.kind() != usual.kind() || (is_truth(usual) && !is_truth(value))) {
    throw Error(fmt::format("the parameter {} needs a value like {}, but got {}", name,
                            usual.to_string(), text));
  }
  set_parameter(name, value);
}

Value Session::parameter(const std::string& name) const {
  if (const auto found = parameters_.find(name); found != parameters_.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(parameters_.size());
  for (const auto& [each, value] : parameters_) names.push_back(each);
  const std::optional<std::string> nearest = syntax::nearest_name(name, names);
  throw Error(fmt::format("there is no parameter named {}{}", name,
                          nearest ? "; did you mean " + *nearest + "?" : ""));
}

void Session::start_environment(const Value& call, syntax::Span place,
                                syntax::Diagnostics& diagnostics) {
  if (stage_.has_environment()) throw Error("this system already has an environment");
  const std::string& name = call.text();
  if (natives_.has_environment(name))
    return stage_.set_environment([&] { return natives_.make_environment(call, stage_); });
  if (const std::string java = syntax::as_java_environment(name); !java.empty())
    return diagnostics.push_back(syntax::needs_java(place, java));
  const std::vector<std::string> names = natives_.environment_names();
  const std::optional<std::string> nearest = syntax::nearest_name(name, names);
  diagnostics.push_back(syntax::error(
      place, "there is no environment named " + name,
      nearest ? fmt::format("did you mean {}?", *nearest)
              : fmt::format("there are {}; a plugin can add more", fmt::join(names, ", "))));
}

void tidy_up(syntax::Diagnostics& diagnostics) {
  // A file that several agents include has its problems found once for each.
  std::set<std::tuple<const syntax::SourceFile*, std::uint32_t, std::string>> seen;
  std::erase_if(diagnostics, [&](const syntax::Diagnostic& each) {
    return !seen.emplace(each.span.file, each.span.begin, each.message).second;
  });
  syntax::merge_java_errors(diagnostics);
}

}  // namespace conatus::engine
