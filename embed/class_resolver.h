// Asks the bindings for the names that a project uses, and loads Java's when it is first needed.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "embed/java_files.h"
#include "runtime/interface/native_host.h"
#include "runtime/syntax/resolver.h"

namespace conatus::engine {

class ClassResolver final : public syntax::Resolver {
 public:
  // `use_workspaces` is called whenever a project or a source turns out to need them.
  ClassResolver(NativeHost& host, std::function<void(syntax::Cartago)> use_workspaces)
      : host_(&host), use_workspaces_(std::move(use_workspaces)) {}

  // Unless it is loaded already. `reason` finishes "this project needs Java, but".
  void forbid_java(std::string reason) { why_no_java_ = std::move(reason); }
  void forbid_windows() { project_.may_open_windows = false; }
  // Says where Java is looked for. It never is in a system with no such folder.
  void look_in(const std::filesystem::path& folder);
  // The same, and resolves every class that the project file names.
  void load(syntax::Project& project, syntax::Diagnostics& diagnostics);
  // Such as "the agent class my.Agent". Empty until a binding has given one.
  [[nodiscard]] const std::string& first_class() const { return first_class_; }

  bool require(binding::Role role, const std::string& name, syntax::Span span,
               syntax::Diagnostics& diagnostics) override;
  void resolve_calls(const syntax::Node& clause, syntax::Diagnostics& diagnostics) override;
  [[nodiscard]] bool has_directive(const std::string& name) const override {
    return directives_.contains(name);
  }
  [[nodiscard]] std::optional<std::string> expand(const syntax::Node& directive,
                                                  std::string_view written,
                                                  std::string_view content,
                                                  syntax::Diagnostics& diagnostics) override;

 private:
  [[nodiscard]] const JavaFiles& java_files();
  // Gives whether Java's binding is there. If not, `why_no_java_` says why.
  bool open_java();
  // Gives the binding that has it, or null.
  binding::Binding* ask_bindings(binding::Role role, const std::string& name, syntax::Span span,
                                 syntax::Diagnostics& diagnostics);
  void resolve_call(const syntax::Node& call, bool is_formula, syntax::Diagnostics& diagnostics);
  void resolve_operation(const syntax::Node& call, syntax::Diagnostics& diagnostics);
  void forward_to_environment(const std::string& name);
  [[nodiscard]] syntax::Span span_of(const binding::Problem& problem);

  NativeHost* host_;
  std::function<void(syntax::Cartago)> use_workspaces_;
  binding::Project project_;
  std::optional<JavaFiles> java_files_;
  std::map<std::string, std::string> directives_;
  std::map<std::filesystem::path, const syntax::SourceFile*> shown_files_;
  std::string why_no_java_;
  std::string first_class_;
  bool has_folder_ = false;
  bool has_project_file_ = false;
  bool has_java_ = false;
  bool has_environment_class_ = false;
};

}  // namespace conatus::engine
