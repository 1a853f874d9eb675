// Every way in which users' code meets an agent, for runs on several ranks.
#include <conatus/conatus.h>
#include <unistd.h>

namespace {

using conatus::Answers;
using conatus::Completion;
using conatus::Context;
using conatus::literal;
using conatus::Touches;
using conatus::Value;

struct Counter {
  double count = 0;
};

struct Box {
  double content;
};

double ticket(Context& caller) { return ++caller.system_state<Counter>().count; }

double own_ticket(Context& caller) { return ++caller.state<Counter>().count; }

Answers<double> tickets(Context& caller) {
  for (int left = 3; left > 0; --left) co_yield ticket(caller);
}

std::size_t meddle(Context& caller, const Value& belief) {
  caller.add_belief(belief);
  caller.remove_belief("mood(_)");
  caller.add_goal(literal("meddled", caller.random(), caller.goals()));
  caller.print(caller.query("seen(X)").at(0).at("X").to_source());
  caller.warn("meddled with " + caller.agent());
  caller.metric("meddler", ticket(caller), conatus::Aggregate::mean);
  caller.trace(literal("meddled", belief, caller.now()));
  return caller.query("mood(_)").size();
}

// Takes `seconds` over wait(Seconds), and shows everyone who has finished.
class Queue final : public conatus::Environment {
 public:
  explicit Queue(conatus::World& world) : world_(&world) { world.add_percept("open"); }

  void act(const std::string& agent, const Value& action, Completion done) override {
    if (!action.is("wait", 1)) return done.fail(literal("unknown", action));
    world_->add_percept(agent, literal("place", ++places_));
    done.on_cancel([this, agent] { world_->print(agent + " gave up"); });
    world_->after(action[0].number() * 1000, [this, agent, done] {
      if (!done.is_cancelled()) world_->add_percept(literal("served", agent));
      world_->remove_percept(agent, "place(_)");
      done.succeed();
    });
  }
  void joined(const std::string& agent) override { world_->print(agent + " joined"); }
  void left(const std::string& agent) override { world_->print(agent + " left"); }

 private:
  conatus::World* world_;
  int places_ = 0;
};

}  // namespace

CONATUS_PLUGIN(library) {
  const auto process = [] { return getpid(); };
  const auto box = [](double content) { return std::make_shared<Box>(content); };
  library.action("probe.process(-Id)", process, "Where a serial action runs.");
  library.action("probe.own_process(-Id)", process, "Where the agent is.", Touches::local);
  library.action("probe.ticket(-Number)", ticket, "The system's next.");
  library.action("probe.tickets(-Number)", tickets, "The next three, one at a time.");
  library.action("probe.own_ticket(-Number)", own_ticket, "The agent's next.");
  library.action("probe.local_ticket(-Number)", own_ticket, "The same.", Touches::local);
  library.action(
      "probe.peek(-Number)", [](Context& caller) { return caller.system_state<Counter>().count; },
      "The system's last.", Touches::reads);
  library.action(
      "probe.own_file(+File, -Text)",
      [](Context& caller, const std::string& file) { return caller.read_file(file); },
      "Reads it where the agent is.", Touches::local);
  library.action("probe.meddle(+Belief, -Moods)", meddle, "Uses all of its Context.");
  library.action("probe.box(+Content, -Box)", box, "A host object, made on rank 0.");
  library.action("probe.own_box(+Content, -Box)", box, "One made in the round.", Touches::local);
  library.action(
      "probe.open(+Box, -Content)", [](const std::shared_ptr<Box>& held) { return held->content; },
      "What Box holds.", Touches::local);
  library.action(
      "probe.echo(+Term, -Copy)",
      [](const Completion& done, const Value& term) {
        term.is("nothing", 0) ? done.fail("no echo") : done.succeed(term);
      },
      "A slow action.");
  library.environment(
      "queue", [](conatus::World& world) { return std::make_unique<Queue>(world); }, "A counter.");
}
