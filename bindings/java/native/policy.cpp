#include "bindings/java/native/policy.h"

#include <algorithm>

#include "bindings/java/native/records.h"

namespace conatus::java {
namespace {

// Customisation.java is the other half.
class JavaPolicy final : public binding::AgentPolicy {
 public:
  JavaPolicy(Bridge& bridge, const binding::AgentDescription& agent)
      : bridge_(&bridge),
        agent_(agent.name),
        overridden_(bridge.call(literal("customise", term_of(agent)))) {}

  [[nodiscard]] binding::Hooks hooks() const override {
    const auto has = [&](const char* hook) {
      return std::ranges::count(overridden_.items(), Value(Atom{hook})) > 0;
    };
    return {.cycle = has("cycle"),
            .select_message = has("select_message"),
            .select_event = has("select_event"),
            .select_option = has("select_option"),
            .select_intention = has("select_intention"),
            .act = has("act"),
            .send = has("send"),
            .beliefs = has("beliefs"),
            .goal_states = has("goal_states")};
  }

  void start() override { ask("start"); }
  void begin_cycle() override { ask("begin_cycle"); }
  void end_cycle() override { ask("end_cycle"); }

  std::optional<binding::Message> select_message(
      std::span<const binding::Message> arrived) override {
    const Value chosen = ask("select_message", terms_of(arrived));
    return chosen.size() > 0 ? std::optional(message_in(chosen[0])) : std::nullopt;
  }
  binding::Selection select_event(std::span<const binding::Event> events) override {
    return selection_in(ask("select_event", terms_of(events)));
  }
  binding::Selection select_option(std::span<const binding::PlanInstance> options) override {
    return selection_in(ask("select_option", terms_of(options)));
  }
  binding::Selection select_intention(std::span<const std::uint64_t> runnable) override {
    return selection_in(ask("select_intention", std::vector(runnable.begin(), runnable.end())));
  }

  void act(const Value& action, std::uint64_t intention, const Completion& done) override {
    ask("act", action, intention, bridge_->keep(done));
  }
  void send(const binding::Message& message) override { ask("send", term_of(message)); }
  std::optional<std::vector<Value>> add_belief(const Value& belief, bool at_front,
                                               std::uint64_t intention) override {
    const Value annotations = ask("add_belief", belief, at_front, intention);
    if (annotations.kind() != Value::Kind::list) return std::nullopt;
    return annotations.items();
  }
  bool remove_belief(const Value& belief, std::uint64_t intention) override {
    return is_true(ask("remove_belief", belief, intention));
  }
  void goal_changed(const binding::Event& goal, std::string_view state,
                    const Value& reason) override {
    ask("goal_changed", term_of(goal), std::string(state), reason);
  }

 private:
  template <typename... Arguments>
  Value ask(std::string_view step, const Arguments&... arguments) {
    Writer writer(bridge_);
    writer.structure("policy", 2).string(agent_).structure(step, sizeof...(arguments));
    (writer.term(Value(arguments)), ...);
    return bridge_->call(writer);
  }

  Bridge* bridge_;
  std::string agent_;
  Value overridden_;
};

}  // namespace

std::unique_ptr<binding::AgentPolicy> make_java_policy(Bridge& bridge,
                                                       const binding::AgentDescription& agent) {
  return std::make_unique<JavaPolicy>(bridge, agent);
}

}  // namespace conatus::java
