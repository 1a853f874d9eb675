// A binding for no language at all: each test gives it C++ to stand for the foreign code.
#include <conatus/binding.h>

#include <thread>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

using binding::Role;

struct Foreign final : binding::Binding {
  explicit Foreign(binding::Host& given) : host(given) {}

  binding::Resolution resolve(Role role, const std::string& name) override {
    if (name.starts_with("broken.")) return {.problems = {{.message = name + " is broken"}}};
    if (role == Role::function && name == "my.Twice") {
      host.declare_function({name, "twice", 1, 1, false,
                             [](binding::Call& call) { return 2 * call.argument(0).number(); }});
      return {.is_found = true};
    }
    const auto action = actions.find(name);
    if (action != actions.end()) host.declare_action(name, "", action->second);
    return {.is_found = action != actions.end() || (role == Role::agent && name == "Mine")};
  }
  std::unique_ptr<binding::AgentPolicy> make_policy(
      const binding::AgentDescription& /*agent*/) override {
    return std::move(policy);
  }
  void take_news() override { news(); }
  bool rest() override { return is_expecting; }
  void close() override { agents_at_close = host.agents(); }

  binding::Host& host;
  std::map<std::string, binding::Call::Action> actions;
  std::unique_ptr<binding::AgentPolicy> policy;
  std::function<void()> news = [] {};
  bool is_expecting = false;
  std::vector<std::string> agents_at_close;
};

class Bindings : public ::testing::Test {
 protected:
  Bindings() {
    system.add_binding([this](binding::Host& host) {
      auto made = std::make_unique<Foreign>(host);
      foreign = made.get();
      return made;
    });
  }

  // What agent `a` prints, when that policy is its class.
  template <typename Policy>
  std::string run_with(const std::string& source) {
    auto policy = std::make_unique<Policy>();
    policy->host = &foreign->host;
    foreign->policy = std::move(policy);
    system.add_source("a.asl", source);
    foreign->host.create_agent({.name = "a", .source = "a.asl", .agent_class = Atom{"Mine"}});
    system.run();
    EXPECT_EQ(system.problems.empty(), system.exit_status() == 0) << system.problems;
    return system.output;
  }

  Host system;
  Foreign* foreign = nullptr;
};

template <bool binding::Hooks::* Hook>
struct Replacing : binding::AgentPolicy {
  [[nodiscard]] binding::Hooks hooks() const override {
    binding::Hooks hooks;
    hooks.*Hook = true;
    return hooks;
  }

  binding::Host* host = nullptr;
};

bool count_from(int number, binding::Call& call) {
  if (number < 3)
    call.on_backtrack([number](binding::Call& again) { return count_from(number + 1, again); });
  return call.unify(call.argument(0), call.builder().number(number));
}

TEST_F(Bindings, AnActionIsResolvedWhenASourceNamesIt) {
  foreign->actions["my.same"] = [](binding::Call& call) {
    return call.unify(call.argument(0), call.argument(1));
  };
  EXPECT_EQ(system.result_of("my.same(f(X, 2), f(1, Y)); .print(X, Y)"), "12");
  EXPECT_EQ(system.problems, "");
}

TEST_F(Bindings, AConditionBacktracksIntoAnAction) {
  foreign->actions["my.count"] = [](binding::Call& call) { return count_from(1, call); };
  EXPECT_EQ(system.result_of(".findall(X, my.count(X) & X \\== 2, All); .print(All)"), "[1,3]");
}

TEST_F(Bindings, AFailureCarriesItsAnnotations) {
  foreign->actions["my.refuse"] = [](binding::Call& call) {
    call.fail("refused", {literal("error", Atom{"locked"}), literal("error_msg", "no key")});
    return false;
  };
  foreign->actions["my.throw"] = [](binding::Call&) -> bool { throw Error("thrown"); };
  EXPECT_EQ(system.result_of("my.refuse"), "locked: no key");
  EXPECT_EQ(system.result_of("my.throw"), "internal_action: my.throw: thrown");
}

TEST_F(Bindings, ASuspendedCallLetsTimePass) {
  foreign->actions["my.later"] = [&](binding::Call& call) {
    foreign->host.world().after(
        500, [done = call.suspend(call.argument(0).to_value())] { done.succeed(Atom{"now"}); });
    return true;
  };
  EXPECT_EQ(system.result_of("my.later(X); .print(X, conatus.seconds)"), "now0.5");
}

TEST_F(Bindings, AFunctionIsRegisteredByItsClass) {
  system.add("a", R"({register_function("my.Twice")} !g. +!g <- .print(twice(4) + 1).)");
  system.run();
  EXPECT_EQ(system.output, "9");
}

TEST_F(Bindings, AProblemStopsTheLoad) {
  EXPECT_THAT(error_of([&] { system.add("a", "+!g <- broken.action."); }),
              HasSubstr("a.asl:1:8: error: broken.action is broken"));
}

TEST_F(Bindings, TheRunWaitsForNewsFromAnotherThread) {
  foreign->is_expecting = true;
  foreign->news = [&] {
    foreign->host.world().add_percept("ring");
    foreign->is_expecting = false;
  };
  std::jthread caller;
  foreign->actions["my.call"] = [&](binding::Call&) {
    caller = std::jthread([&] { foreign->host.announce(); });
    return true;
  };
  system.add("a", "!g. +!g <- my.call. +ring <- .print(heard).");
  system.run();
  EXPECT_EQ(system.output, "heard");
  system.close();
  EXPECT_THAT(foreign->agents_at_close, ElementsAre("a"));
}

TEST_F(Bindings, StoringABeliefRaisesNoEvent) {
  system.add("a", "+b(X) <- .print(X).");
  binding::Host& host = foreign->host;
  EXPECT_TRUE(host.store_belief("a", literal("b", 1), false));
  EXPECT_FALSE(host.store_belief("a", literal("b", 1), false));
  EXPECT_TRUE(host.add_belief("a", literal("b", 2), false));
  system.run();
  EXPECT_EQ(system.output, "2");
  EXPECT_EQ(host.query("a", Value::code("b(X)"), SIZE_MAX).size(), 2U);
  EXPECT_EQ(error_of([&] { static_cast<void>(host.plans("b")); }), "there is no agent named b");
}

TEST_F(Bindings, APolicyChoosesAndDropsEvents) {
  struct LastFirst : Replacing<&binding::Hooks::select_event> {
    binding::Selection select_event(std::span<const binding::Event> events) override {
      if (events.size() == 3) return {.chosen = 2, .dropped = {1}};
      return {};
    }
  };
  EXPECT_EQ(run_with<LastFirst>("!g(1). !g(2). !g(3). +!g(N) <- .print(N)."), "3; 1");
}

TEST_F(Bindings, APolicyChoosesAmongTheApplicablePlans) {
  struct Last : Replacing<&binding::Hooks::select_option> {
    binding::Selection select_option(std::span<const binding::PlanInstance> options) override {
      return {.chosen = options.size() - 1};
    }
  };
  EXPECT_EQ(run_with<Last>("!g. +!g <- .print(1). +!g <- .print(2). +!g : false <- .print(3)."),
            "2");
}

TEST_F(Bindings, AChoiceThatWasNotOfferedEndsTheRun) {
  struct Wild : Replacing<&binding::Hooks::select_intention> {
    binding::Selection select_intention(std::span<const std::uint64_t> /*runnable*/) override {
      return {.chosen = 7};
    }
  };
  EXPECT_EQ(run_with<Wild>("!g. +!g <- .print(1)."), "");
  EXPECT_THAT(system.problems, HasSubstr("a cannot go on: it chose something that was not"));
}

TEST_F(Bindings, APolicyActsWithNoEnvironment) {
  struct Body : Replacing<&binding::Hooks::act> {
    void act(const Value& action, std::uint64_t /*intention*/, const Completion& done) override {
      action.is("walk", 0) ? done.succeed() : done.fail("no wings");
    }
  };
  EXPECT_EQ(run_with<Body>("!g. +!g <- walk; .print(walked); fly. -!g[error_msg(M)] <- .print(M)."),
            "walked; no wings");
}

TEST_F(Bindings, APolicyRedirectsMessages) {
  struct ToItself : Replacing<&binding::Hooks::send> {
    void send(const binding::Message& message) override {
      binding::Message changed = message;
      changed.receiver = message.sender;
      host->deliver(changed);
    }
  };
  EXPECT_EQ(run_with<ToItself>("!g. +!g <- .send(nobody, tell, hi). +hi[source(S)] <- .print(S)."),
            "self");
}

TEST_F(Bindings, APolicyFiltersBeliefs) {
  struct Sceptic : Replacing<&binding::Hooks::beliefs> {
    std::optional<std::vector<Value>> add_belief(const Value& belief, bool at_front,
                                                 std::uint64_t /*intention*/) override {
      if (belief[0].number() <= 0 || !host->store_belief("a", belief, at_front))
        return std::nullopt;
      return belief.annotations();
    }
  };
  EXPECT_EQ(run_with<Sceptic>("b(1). b(-1). !g. +!g <- +b(-2); +b(2). +b(X) <- .print(X)."),
            "1; 2");
}

TEST_F(Bindings, APolicyHearsHowGoalsEnd) {
  struct Listener : Replacing<&binding::Hooks::goal_states> {
    void goal_changed(const binding::Event& goal, std::string_view state,
                      const Value& /*reason*/) override {
      if (state == "finished") host->print("a", goal.literal.text());
    }
  };
  EXPECT_EQ(run_with<Listener>("!outer. +!outer <- !inner. +!inner."), "inner; outer");
}

}  // namespace
}  // namespace conatus::test
