#include "embed/class_resolver.h"

#include <fmt/format.h>

#include "embed/workspace_use.h"
#include "runtime/interface/module.h"
#include "runtime/platform/machine.h"
#include "runtime/syntax/jacamo_file.h"
#include "runtime/syntax/paths.h"
#include "runtime/term/text.h"

namespace conatus::engine {
namespace {

constexpr auto replaceable_families =
    std::to_array<std::string_view>({"grid", "network", "plane", "random", "space", "ticks"});

using binding::Role;

// Such as "the agent class my.Agent".
std::string describe_class(Role role, const std::string& name) {
  constexpr std::array roles = {"internal action", "function class",          "environment class",
                                "agent class",     "architecture class",      "belief base class",
                                "directive class", "execution control class", "artifact class"};
  return fmt::format("the {} {}", roles.at(static_cast<std::size_t>(role)), name);
}

// For a class that is not declared.
bool is_missing_tool(const std::string& name, const JavaFiles& files) {
  return name.starts_with("cartago.tools.") && !files.has_file_for(name);
}

}  // namespace

void ClassResolver::look_in(const std::filesystem::path& folder) {
  if (has_java_) return;
  project_.folder = folder;
  has_folder_ = true;
  java_files_.reset();
}

void ClassResolver::load(syntax::Project& project, syntax::Diagnostics& diagnostics) {
  look_in(project.search_path.base);
  has_project_file_ = project.has_file;
  project_.class_path = project.class_path;
  if (std::optional<syntax::Node>& call = project.environment;
      call && !host_->library().environments().contains(call->text) &&
      (syntax::is_like_class(call->text) || java_files().has_file_for(call->text))) {
    has_environment_class_ = require(Role::environment, call->text, call->span, diagnostics);
    syntax::keep_numbers_as_written(*call);
  }
  for (const syntax::AgentDeclaration& agent : project.agents) {
    for (const auto& [role, named] : agent.classes)
      require(role, named.text, named.span, diagnostics);
  }
  if (project.cartago != syntax::Cartago::none) use_workspaces_(project.cartago);
  for (const syntax::WorkspaceDeclaration& workspace : project.workspaces) {
    for (const auto& [name, type] : workspace.artifacts) {
      if (!host_->artifact_host().classes().contains(type.text))
        require(Role::artifact, type.text, type.span, diagnostics);
    }
  }
  if (project.control)
    require(Role::control, project.control->text, project.control->span, diagnostics);
  for (const auto& [name, named] : project.directives) {
    directives_[name] = named.text;
    require(Role::directive, named.text, named.span, diagnostics);
  }
}

bool ClassResolver::require(Role role, const std::string& name, syntax::Span span,
                            syntax::Diagnostics& diagnostics) {
  const std::string what = describe_class(role, name);
  syntax::Diagnostics problems;
  bool is_found = ask_bindings(role, name, span, problems) != nullptr;
  if (!is_found && is_class_of_moise(name)) {
    problems = {syntax::needs_organisation(span, what)};
  } else if (!is_found && is_missing_tool(name, java_files())) {
    problems = {syntax::error(span, "conatus does not have " + what,
                              "docs/artifacts.md lists what conatus has of CArtAgO")};
  } else if (!is_found && !has_java_) {
    const bool may_have_it =
        name.starts_with("jason.") || !java_files().all().empty() || !project_.class_path.empty();
    if (!may_have_it || !open_java()) {
      problems.push_back(syntax::needs_java(
          span, what, may_have_it ? why_no_java_ : "it has no Java sources or jars"));
    } else {
      is_found = ask_bindings(role, name, span, problems) != nullptr;
    }
  }
  if (!is_found && !syntax::has_errors(problems))
    problems.push_back(syntax::error(span, "cannot find " + what));
  std::ranges::move(problems, std::back_inserter(diagnostics));
  return is_found;
}

void ClassResolver::resolve_calls(const syntax::Node& clause, syntax::Diagnostics& diagnostics) {
  const bool is_formula = clause.kind == syntax::Kind::step && clause.text.empty();
  for (const syntax::Node& part : clause.children) {
    if (part.kind == syntax::Kind::literal && syntax::is_dotted(part.text))
      resolve_call(part, is_formula, diagnostics);
    if (is_formula && part.kind == syntax::Kind::literal) resolve_operation(part, diagnostics);
    if (is_of_older_cartago(part)) use_workspaces_(syntax::Cartago::c4jason);
    resolve_calls(part, diagnostics);
  }
}

void ClassResolver::resolve_operation(const syntax::Node& call, syntax::Diagnostics& diagnostics) {
  if (needs_workspaces(call)) use_workspaces_(syntax::Cartago::jaca);
  refuse_unsupported_operation(call, diagnostics);
  const syntax::Node* type = class_made_by(call);
  if (type == nullptr || host_->artifact_host().classes().contains(type->text)) return;
  // A class that is nowhere only fails the action, for which a program may have a plan.
  const bool is_named = type->kind == syntax::Kind::string || type->kind == syntax::Kind::literal;
  if (is_named && is_missing_tool(type->text, java_files())) {
    require(Role::artifact, type->text, type->span, diagnostics);
  } else if (is_named && java_files().has_file_for(type->text)) {
    syntax::Diagnostics problems;
    require(Role::artifact, type->text, type->span, problems);
    for (syntax::Diagnostic& each : problems) {
      if (each.span.file != type->span.file || is_about_java(each))
        diagnostics.push_back(std::move(each));
    }
  } else if (!java_files().all().empty() || !project_.class_path.empty()) {
    open_java();
  }
}

void ClassResolver::resolve_call(const syntax::Node& call, bool is_formula,
                                 syntax::Diagnostics& diagnostics) {
  const Library& library = host_->library();
  const std::string& name = call.text;
  const Action* action = library.find_action(name);
  if (action != nullptr ? host_->is_from_standard_library(*action)
                        : library.find_function(name) != nullptr) {
    // Jason has none of these, so a project may have a class of its own with such a name.
    const std::string_view family = std::string_view(name).substr(0, name.find('.'));
    if (std::ranges::count(replaceable_families, family) > 0 && java_files().has_source_of(name) &&
        open_java())
      ask_bindings(Role::action, name, call.span, diagnostics);
    return;
  }
  if (action != nullptr || syntax::is_control_statement(name) ||
      ask_bindings(Role::action, name, call.span, diagnostics) != nullptr)
    return;
  if (name == "cartago.set_current_wsp") return forward_to_environment(name);
  const bool has_file = name.starts_with("cartago.") || java_files().has_file_for(name);
  const bool may_be_in_jar = has_project_file_ && !name.starts_with('.') &&
                             (java_files().has_jars() || !project_.class_path.empty());
  if (!has_java_ && (has_file || may_be_in_jar)) {
    if (open_java()) {
      ask_bindings(Role::action, name, call.span, diagnostics);
    } else if (has_file) {
      diagnostics.push_back(
          syntax::needs_java(call.span, describe_class(Role::action, name), why_no_java_));
    }
  } else if (is_formula && has_environment_class_ && !has_file && !name.starts_with('.')) {
    // As Jason does with an action whose class is missing.
    diagnostics.push_back(syntax::warning(
        call.span, fmt::format("there is no class {}, so it goes to the environment", name),
        library.suggestion(name)));
    forward_to_environment(name);
  }
}

void ClassResolver::forward_to_environment(const std::string& name) {
  const auto forward = [host = &host_->binding_host(), name](binding::Call& made) {
    std::vector<Value> arguments;
    arguments.reserve(made.size());
    for (std::size_t index = 0; index < made.size(); ++index)
      arguments.push_back(made.argument(index).to_value());
    const Value action = Value::structure(name, std::move(arguments));
    host->act(std::string(made.agent()), action, made.suspend(action));
    return true;
  };
  host_->binding_host().declare_action(name, "An action of the environment.", forward);
}

std::optional<std::string> ClassResolver::expand(const syntax::Node& directive,
                                                 std::string_view written, std::string_view content,
                                                 syntax::Diagnostics& diagnostics) {
  const std::string& name = directives_.at(directive.text);
  syntax::Diagnostics reported_by_load;
  binding::Binding* owner = ask_bindings(Role::directive, name, directive.span, reported_by_load);
  if (owner == nullptr) return std::string(content);
  try {
    return owner->expand(name, written, content);
  } catch (const std::exception& error) {
    diagnostics.push_back(syntax::error(directive.span, error.what()));
    return std::nullopt;
  }
}

const JavaFiles& ClassResolver::java_files() {
  if (!java_files_) has_folder_ ? java_files_.emplace(project_.folder) : java_files_.emplace();
  return *java_files_;
}

bool ClassResolver::open_java() {
  if (has_java_ || !why_no_java_.empty()) return has_java_;
  const std::optional<std::filesystem::path> module = find_module("java");
  if (!module) {
    if constexpr (platform::is_windows) {
      why_no_java_ = "conatus for Windows has no Java; the Linux program runs it, also under WSL";
    } else if constexpr (platform::is_web) {
      why_no_java_ = "WebAssembly cannot run Java; use the native program";
    } else {
      why_no_java_ =
          "this conatus was built without it; install a JDK, 17 or later, and build again";
    }
    return false;
  }
  const syntax::Loader& loader = host_->system().programs().loader();
  project_.module = *module;
  project_.files = java_files().all();
  project_.encoding = loader.encoding().name();
  try {
    void* entry = load_module("java", "conatus_open_binding", "CONATUS_JAVA");
    std::unique_ptr<binding::Binding> java;
    reinterpret_cast<binding::Open*>(entry)(host_->binding_host(), project_, java);
    for (const std::filesystem::path& input : java->inputs()) loader.note_reading(input);
    host_->binding_host().add(std::move(java));
    has_java_ = true;
  } catch (const std::exception& error) {
    why_no_java_ = error.what();
  }
  return has_java_;
}

binding::Binding* ClassResolver::ask_bindings(Role role, const std::string& name, syntax::Span span,
                                              syntax::Diagnostics& diagnostics) {
  for (const std::unique_ptr<binding::Binding>& each : host_->binding_host().bindings()) {
    const binding::Resolution resolution = each->resolve(role, name);
    for (const binding::Problem& problem : resolution.problems) {
      diagnostics.push_back((problem.is_error ? syntax::error : syntax::warning)(
          problem.file.empty() ? span : span_of(problem), problem.message, problem.help));
    }
    if (!resolution.is_found) continue;
    if (first_class_.empty() && has_java_) first_class_ = describe_class(role, name);
    return each.get();
  }
  return nullptr;
}

syntax::Span ClassResolver::span_of(const binding::Problem& problem) {
  const syntax::SourceFile*& file = shown_files_[problem.file];
  if (syntax::Diagnostics ignored; file == nullptr) {
    file = syntax::read_source(problem.file, host_->system().programs().loader().encoding(), {},
                               host_->files(), ignored);
  }
  const std::string_view line = file != nullptr ? file->line(std::max(problem.line, 1U)) : "";
  if (line.empty()) return {file};
  const std::size_t start = byte_offset(
      line, std::min<std::size_t>(std::max(problem.column, 1U), character_count(line)) - 1);
  const auto begin = static_cast<std::uint32_t>(line.data() + start - file->text().data());
  return {file, begin, begin + 1};
}

}  // namespace conatus::engine
