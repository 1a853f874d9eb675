// The module's entry point. It declares a project's classes, as the manifest describes them.
#include "conatus/binding.h"

#include <fmt/format.h>

#include <array>
#include <set>

#include "bindings/java/native/calls.h"
#include "bindings/java/native/policy.h"
#include "bindings/java/native/records.h"
#include "conatus/artifact.h"

namespace conatus::java {
namespace {

using binding::Role;

constexpr std::string_view dot_package = "jason.stdlib";  // What a leading dot stands for.

// By role. The manifest names a class's role so.
constexpr std::array<std::string_view, 9> base_classes = {"jason.asSemantics.InternalAction",
                                                          "jason.asSemantics.ArithFunction",
                                                          "jason.environment.Environment",
                                                          "jason.asSemantics.Agent",
                                                          "jason.architecture.AgArch",
                                                          "jason.bb.BeliefBase",
                                                          "jason.asSyntax.directives.Directive",
                                                          "jason.control.ExecutionControl",
                                                          "cartago.Artifact"};

std::string_view base_of(Role role) { return base_classes.at(static_cast<std::size_t>(role)); }

class JavaEnvironment final : public Environment {
 public:
  JavaEnvironment(Bridge& bridge, const std::string& name, const std::vector<Value>& arguments)
      : bridge_(&bridge) {
    bridge.call(literal("start_environment", name, arguments));
  }

  void act(const std::string& agent, const Value& action, Completion done) override {
    const double ticket = bridge_->keep(std::move(done));
    bridge_->call(Writer(bridge_).structure("act", 3).string(agent).term(action).number(ticket));
  }
  void joined(const std::string& agent) override { bridge_->call(literal("joined", agent)); }

 private:
  Bridge* bridge_;
};

class JavaBinding final : public binding::Binding {
 public:
  JavaBinding(binding::Host& host, const binding::Project& project)
      : bridge_(std::make_shared<Bridge>(host, project)) {
    for (std::size_t number = 0; number < manifest()[0].size(); ++number) {
      const Value& entry = manifest()[0][number];
      numbers_.emplace(entry[0].text(), number);
      // A plan that is made during the run may call any of them.
      if (entry[1].text() == base_of(Role::action) && entry[3].size() == 0) declare_action(number);
      if (entry[1].text() == base_of(Role::artifact) && entry[3].size() == 0)
        host.declare_artifact(artifact_class(*bridge_, entry[0].text(), entry[2]));
    }
  }

  binding::Resolution resolve(Role role, const std::string& name) override {
    const auto found =
        numbers_.find(name.starts_with('.') ? std::string(dot_package) + name : name);
    binding::Resolution resolution;
    if (found != numbers_.end()) {
      const Value& entry = manifest()[0][found->second];
      const bool is_broken = entry[1].text().empty();
      const bool fits = entry[1].text() == base_of(role);
      if (fits || is_broken) add_problems(entry[3], true, resolution);
      resolution.is_found = fits && entry[3].size() == 0;
      if (resolution.is_found) declare(role, found->second);
      if (role == Role::action && !resolution.problems.empty())
        declare_refused(name, resolution.problems[0].message);
      // Any dotted name may be an action's.
      if (!fits && !is_broken && role != Role::action)
        resolution.problems.push_back({.message = fmt::format("{} is no {}", name, base_of(role))});
    } else if (role != Role::action && name.starts_with("jason.")) {
      resolution.problems.push_back(
          {.message = fmt::format("conatus does not have Jason's class {}", name),
           .help = "docs/java.md lists what it has"});
    }
    if (!std::exchange(has_warned_, true)) add_problems(manifest()[1], false, resolution);
    return resolution;
  }

  std::string expand(const std::string& class_name, std::string_view directive,
                     std::string_view content) override {
    return bridge_->compilation().expand(class_name, directive, content);
  }

  [[nodiscard]] std::vector<std::filesystem::path> inputs() const override {
    return bridge_->compilation().inputs().files;
  }

  std::unique_ptr<binding::AgentPolicy> make_policy(
      const binding::AgentDescription& agent) override {
    const std::optional<Value>& named =
        agent.agent_class ? agent.agent_class : agent.belief_base_class;
    const std::vector<Value>& chain = agent.architecture_classes;
    // Code that listens may do so to any agent.
    const bool is_ours = named || !chain.empty()
                             ? numbers_.contains((named ? *named : chain[0]).text())
                             : is_true(manifest()[5]);
    return is_ours ? make_java_policy(*bridge_, agent) : nullptr;
  }

  void left(const std::string& agent) override {
    if (bridge_->is_open()) bridge_->call(literal("left", agent));
  }
  void take_news() override { bridge_->take_news(); }
  bool rest() override {
    return bridge_->is_open() && is_true(bridge_->call(Writer().structure("rest", 0)));
  }
  void close() override { bridge_->close(); }

 private:
  [[nodiscard]] const Value& manifest() const { return bridge_->compilation().manifest(); }

  void declare_action(std::size_t number) {
    const Value& entry = manifest()[0][number];
    std::string name = entry[0].text();
    if (name.starts_with(dot_package)) name.erase(0, dot_package.size());
    bridge_->host().declare_action(name, fmt::format("The Java class {}.", entry[0].text()),
                                   [bridge = bridge_.get(), number](binding::Call& call) {
                                     return execute(*bridge, number, call);
                                   });
  }

  // So that its calls are not also reported as unknown.
  void declare_refused(const std::string& name, const std::string& cause) {
    bridge_->host().declare_action(name, "A Java class that cannot be used.",
                                   [cause](binding::Call&) -> bool { throw Error(cause); });
  }

  void declare(Role role, std::size_t number) {
    const Value& entry = manifest()[0][number];
    const std::string& name = entry[0].text();
    Bridge* bridge = bridge_.get();
    if (role == Role::environment) {
      bridge->host().declare_environment(name, fmt::format("The Java class {}.", name),
                                         [bridge, name](const std::vector<Value>& arguments) {
                                           return std::make_unique<JavaEnvironment>(*bridge, name,
                                                                                    arguments);
                                         });
    } else if (role == Role::function) {
      const Value& function = entry[2];
      bridge->host().declare_function(
          {name, function[0].text(), whole_in<std::size_t>(function[1]),
           function[2].number() < 0 ? SIZE_MAX : whole_in<std::size_t>(function[2]),
           is_true(function[3]),
           [bridge, number](binding::Call& call) { return evaluate(*bridge, number, call); }});
    }
  }

  void add_problems(const Value& problems, bool are_errors, binding::Resolution& resolution) const {
    const std::vector<std::filesystem::path>& sources = bridge_->compilation().inputs().sources;
    for (const Value& each : problems.items()) {
      resolution.problems.push_back(
          {are_errors, each[0].number() < 0 ? "" : sources.at(whole_in<std::size_t>(each[0])),
           whole_in<std::uint32_t>(each[1]), whole_in<std::uint32_t>(each[2]), each[3].text(),
           each[4].text()});
    }
  }

  std::shared_ptr<Bridge> bridge_;
  std::map<std::string, std::size_t> numbers_;  // Each class's place in the manifest.
  bool has_warned_ = false;
};

}  // namespace
}  // namespace conatus::java

extern "C" CONATUS_API void conatus_open_binding(
    conatus::binding::Host& host, const conatus::binding::Project& project,
    std::unique_ptr<conatus::binding::Binding>& binding) {
  binding = std::make_unique<conatus::java::JavaBinding>(host, project);
}
