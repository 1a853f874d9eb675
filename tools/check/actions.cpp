// Calls of internal actions and functions: their names, their arguments, and where they stand.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/syntax/paths.h"
#include "tools/check/checks.h"
#include "tools/check/parameters.h"

namespace conatus::engine::check {
namespace {

// With its dot. That of Jason's own actions is the dot alone.
std::string_view package_of(std::string_view name) { return name.substr(0, name.find('.') + 1); }

std::string arguments_text(std::size_t count) {
  return fmt::format("{} argument{}", count, count == 1 ? "" : "s");
}

// These are the calls that refuse to run outside a body.
bool makes_intention_wait(const Signature& signature, const Node& call) {
  if (const Declaration* declaration = signature.declaration()) return declaration->native.is_slow;
  const std::string_view name = signature.name();
  const std::vector<Node>& arguments = call.children;
  return name == ".wait" || name == ".done" || (name == ".suspend" && arguments.empty()) ||
         (name == ".send" && arguments.size() > 3 && arguments[1].text.starts_with("ask"));
}

class ActionChecker {
 public:
  ActionChecker(Model& model, Findings& findings)
      : model_(&model), library_(model.library), findings_(&findings) {
    for (const auto& [name, action] : library_->actions()) packages_.emplace(package_of(name));
    for (const auto& [name, function] : library_->functions()) packages_.emplace(package_of(name));
  }

  void check(const Use& use) {
    const Node& call = *use.literal;
    const bool is_function = use.role == Role::function;
    if (is_function && use.script->functions.contains(call.text)) return;
    const Signature* signature = signature_of(*library_, call, is_function);
    if (signature != nullptr && signature->accepts(call.children.size()))
      return check_call(use, *signature);
    const Signature* other = signature_of(*library_, call, !is_function);
    // As an argument, a call of an action is a term like any other.
    if (use.position == Position::argument && other != nullptr) return;
    if (signature != nullptr) {
      report(Check::wrong_arity, use, true,
             fmt::format("{} cannot take {}", call.text, arguments_text(call.children.size())),
             fmt::format("it is {}", signature->text()));
    } else if (other != nullptr) {
      report(Check::unknown_action, use, true,
             fmt::format(
                 "{} is {}", call.text,
                 is_function ? "an action, and not a function" : "a function, and not an action"),
             is_function ? fmt::format("it is {}", other->text())
                         : fmt::format("write X = {}(...)", call.text));
    } else {
      check_unknown(use);
    }
  }

 private:
  // It is an error if it fails whenever it is reached.
  void report(Check check, const Use& use, bool is_certain, std::string message, std::string help) {
    const bool is_error = is_certain && !use.is_quoted && use.position != Position::argument;
    findings_->add(check, (is_error ? syntax::error : syntax::warning)(use.span, std::move(message),
                                                                       std::move(help)));
  }

  void check_call(const Use& use, const Signature& signature) {
    const Node& call = *use.literal;
    if (use.position == Position::condition && makes_intention_wait(signature, call)) {
      report(Check::blocking_action, use, true,
             fmt::format("{} acts on the running intention, so it cannot be part of a condition",
                         call.text),
             "make it a formula of a plan's body");
    }
    for (std::size_t index = 0; index < call.children.size(); ++index) {
      const Node& argument = call.children[index];
      const std::string_view expected = unmet(takes(signature, call, index), argument);
      if (expected.empty() || argument.span.file == nullptr ||
          use.script->functions.contains(argument.text)) {
        continue;
      }
      // A name says less for certain about a native's parameter than about one of Jason's.
      const bool is_certain = signature.declaration() == nullptr && signature.is_input(index);
      findings_->add(
          Check::wrong_argument,
          (is_certain && !use.is_quoted ? syntax::error : syntax::warning)(
              argument.span,
              fmt::format("{} needs {} for {}", call.text, expected, signature.parameter(index)),
              fmt::format("it is {}", signature.text())));
    }
  }

  [[nodiscard]] bool is_declared_outside(std::string_view name) const {
    const std::string_view package = package_of(name);
    const Words& quoted = model_->outside.quoted;
    return package.size() > 1 && quoted.contains(package.substr(0, package.size() - 1)) &&
           quoted.contains(name.substr(name.rfind('.') + 1));
  }

  // A name one typo away that the library, a Java class or the rest of the project vouches for.
  [[nodiscard]] std::string intended_name(const Use& use) const {
    const std::string& name = use.name();
    for (const auto& [other, action] : library_->actions())
      if (is_typo_of(name, other)) return std::string(other);
    for (const auto& [other, function] : library_->functions())
      if (is_typo_of(name, other)) return std::string(other);
    for (const Words* words : {&model_->outside.java_classes, &use.script->functions}) {
      for (const std::string& other : *words)
        if (is_typo_of(name, other)) return other;
    }
    if (!model_->is_stray(name)) return "";
    for (const std::string_view other : model_->names.typos_of(name))
      if (model_->places.find(other)->second.size() > 1) return std::string(other);
    return "";
  }

  void check_unknown(const Use& use) {
    const std::string& name = use.name();
    const bool is_function = use.role == Role::function;
    if (model_->outside.java_classes.contains(name)) {
      if (use.position == Position::argument || model_->has_bindings) return;
      return model_->diagnostics.push_back(syntax::needs_java(
          use.span, fmt::format("the {} {}", is_function ? "function" : "internal action", name),
          "that is not compiled here"));
    }
    if (is_declared_outside(name) || model_->unread.contains(name.substr(name.rfind('.') + 1)))
      return;
    const bool is_ours = packages_.contains(package_of(name));
    const std::string intended = intended_name(use);
    const bool may_be_elsewhere = model_->lacks_actions || (model_->has_java && !is_ours);
    // Any name may be an argument, such as a Java class's.
    const bool may_be_data = use.position == Position::argument && !is_ours;
    if (intended.empty() && ((may_be_elsewhere && !name.starts_with('.')) || may_be_data)) return;
    std::string help =
        intended.empty() ? library_->suggestion(name) : fmt::format("did you mean {}?", intended);
    if (help.empty() && !is_ours)
      help = "name its plugin with --plugin; if it is in Java, docs/java.md says where it belongs";
    report(Check::unknown_action, use, !may_be_elsewhere || name.starts_with('.'),
           fmt::format("unknown {} {}", is_function ? "function" : "internal action", name), help);
  }

  Model* model_;
  const Library* library_;
  Findings* findings_;
  Words packages_;
};

}  // namespace

void check_actions(Model& model, Findings& findings) {
  ActionChecker checker(model, findings);
  for (const Script& script : model.scripts) {
    for (const Use& use : script.uses)
      if (use.role == Role::action || use.role == Role::function) checker.check(use);
  }
}

}  // namespace conatus::engine::check
