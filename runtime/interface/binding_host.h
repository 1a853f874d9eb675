// Joins a system to its bindings.
#pragma once

#include <memory>
#include <vector>

#include "conatus/binding.h"
#include "runtime/interface/translator.h"
#include "runtime/system/system.h"

namespace conatus::engine {

class NativeHost;

class BindingHost final : public binding::Host {
 public:
  explicit BindingHost(NativeHost& host) : host_(&host) {}

  void add(std::unique_ptr<binding::Binding> binding) { bindings_.push_back(std::move(binding)); }
  [[nodiscard]] const std::vector<std::unique_ptr<binding::Binding>>& bindings() const {
    return bindings_;
  }
  // These pass the news on to every binding.
  void joined(Agent& agent);
  void left(const Agent& agent);
  void take_news();
  [[nodiscard]] bool rest();
  void close();

  void declare_action(const std::string& name, std::string help,
                      binding::Call::Action action) override;
  void declare_function(binding::Function function) override;
  void declare_environment(
      const std::string& name, std::string help,
      std::function<std::unique_ptr<Environment>(std::vector<Value>)> create) override;
  void declare_artifact(ArtifactClass declared) override;

  [[nodiscard]] World& world() override;
  [[nodiscard]] bool has_virtual_clock() const override { return !system().clock().is_real(); }
  void announce() override { system().clock().announce(); }
  void print(std::string_view name, std::string_view line) override;
  void write(std::string_view text) override;
  void flush() override;
  void warn(const std::string& message) override;
  void abort(const std::string& message) override;
  void stop(double delay, int exit_status) override;

  [[nodiscard]] std::vector<std::string> agents() const override;
  [[nodiscard]] binding::AgentDescription describe(const std::string& agent) override;
  std::string create_agent(const binding::AgentDescription& agent) override;
  bool kill_agent(const std::string& agent, double delay) override;
  void wake(const std::string& agent) override { system().scheduler().wake(find(agent)); }

  [[nodiscard]] std::vector<Answer> query(const std::string& agent, const Value& formula,
                                          std::size_t limit) override;
  [[nodiscard]] std::vector<Value> beliefs(const std::string& agent, const Value& pattern) override;
  bool add_belief(const std::string& agent, const Value& belief, bool at_front) override;
  bool remove_belief(const std::string& agent, const Value& pattern) override;
  bool store_belief(const std::string& agent, const Value& belief, bool at_front) override;
  bool erase_belief(const std::string& agent, const Value& pattern) override;
  void restore_percepts(const std::string& agent) override;

  [[nodiscard]] std::vector<Value> plans(const std::string& agent) override;
  [[nodiscard]] std::vector<binding::Event> events(const std::string& agent) override;
  void add_event(const std::string& agent, std::string_view kind, const Value& literal) override;
  [[nodiscard]] std::vector<std::uint64_t> intentions(const std::string& agent) override;
  [[nodiscard]] std::uint64_t last_intention(const std::string& agent) override {
    return find(agent).intentions().last_id();
  }
  [[nodiscard]] std::vector<binding::PlanInstance> plans_of_intention(
      const std::string& agent, std::uint64_t intention) override;

  bool deliver(const binding::Message& message) override;
  void act(const std::string& agent, const Value& action, Completion done) override;

 private:
  [[nodiscard]] System& system() const;
  [[nodiscard]] Agent& find(const std::string& name) const;
  void visit(const std::string& name, absl::FunctionRef<void(Agent&)> work);
  // Gives whether the agent's beliefs have changed.
  bool change_beliefs(const std::string& name, absl::FunctionRef<void(Agent&, Translator)> change);
  // An exception from a binding ends the run.
  void tell_each(absl::FunctionRef<void(binding::Binding&)> tell);

  NativeHost* host_;
  std::vector<std::unique_ptr<binding::Binding>> bindings_;
  bool has_aborted_ = false;
  bool is_closed_ = false;
};

}  // namespace conatus::engine
