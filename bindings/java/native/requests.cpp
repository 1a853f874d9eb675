#include "bindings/java/native/requests.h"

#include <functional>
#include <unordered_map>

#include "bindings/java/native/bridge.h"
#include "bindings/java/native/records.h"
#include "conatus/artifact.h"

namespace conatus::java {
namespace {

struct Request {
  Bridge* bridge;
  binding::Host* host;
  Value term;

  const Value& operator[](std::size_t index) const { return term[index]; }
  // Most requests start with its name.
  [[nodiscard]] const std::string& agent() const { return term[0].text(); }
  [[nodiscard]] Completion completion(std::size_t index) const {
    return bridge->take(term[index].number());
  }
};

class Handlers {
 public:
  template <typename Handler>
  void add(std::string_view name, Handler handle) {
    by_name_[name] = [handle](const Request& request) -> Value {
      if constexpr (std::is_void_v<decltype(handle(request))>) {
        handle(request);
        return 0;
      } else {
        return handle(request);
      }
    };
  }
  Value operator()(const Request& request) const {
    return by_name_.at(request.term.text())(request);
  }

 private:
  std::unordered_map<std::string_view, std::function<Value(const Request&)>> by_name_;
};

void add_requests_of_run(Handlers& all) {
  all.add("print", [](const Request& r) { r.host->print(r[0].text(), r[1].text()); });
  all.add("write", [](const Request& r) { r.host->write(r[0].text()); });
  all.add("flush", [](const Request& r) { r.host->flush(); });
  all.add("warn", [](const Request& r) { r.host->warn(r[0].text()); });
  all.add("trace", [](const Request& r) { r.host->world().trace(r[0]); });
  all.add("parameter", [](const Request& r) { return r.host->world().parameter(r[0].text()); });
  all.add("metric", [](const Request& r) { r.host->world().metric(r[0].text(), r[1].number()); });
  all.add("abort", [](const Request& r) { r.host->abort(r[0].text()); });
  all.add("stop", [](const Request& r) { r.host->stop(r[0].number(), whole_in<int>(r[1])); });
  all.add("is_interrupted", [](const Request& r) { return r.host->world().is_interrupted(); });
  all.add("now", [](const Request& r) { return r.host->world().now(); });
  all.add("after", [](const Request& r) {
    r.host->world().after(r[0].number(), [bridge = r.bridge->shared_from_this(), timer = r[1]] {
      bridge->call(literal("timer", timer));
    });
  });
  all.add("agents", [](const Request& r) { return r.host->agents(); });
  all.add("create_agent", [](const Request& r) { return r.host->create_agent(agent_in(r[0])); });
  all.add("kill_agent",
          [](const Request& r) { return r.host->kill_agent(r.agent(), r[1].number()); });
  all.add("deliver", [](const Request& r) { return r.host->deliver(message_in(r[0])); });
}

void add_requests_of_environment(Handlers& all) {
  // The agent, or "" for everyone; the percepts that have gone; and those that have come.
  all.add("percepts", [](const Request& r) {
    for (const Value& each : r[1].items()) r.host->world().remove_percept(r.agent(), each);
    r.host->restore_percepts(r.agent());
    for (const Value& each : r[2].items()) r.host->world().add_percept(r.agent(), each);
  });
  all.add("succeed", [](const Request& r) {
    r.term.size() > 1 ? r.completion(0).succeed(r[1]) : r.completion(0).succeed();
  });
  all.add("fail", [](const Request& r) { r.completion(0).fail(r[1], r[2].items()); });
  all.add("pass_on", [](const Request& r) { r.host->act(r.agent(), r[1], r.completion(2)); });
}

// Each is a list of binding("Name", Value).
Value answers_to(const Request& r) {
  std::vector<Value> answers;
  for (const Answer& answer : r.host->query(r.agent(), r[1], whole_in<std::size_t>(r[2]))) {
    std::vector<Value> bindings;
    for (const auto& [name, value] : answer) bindings.push_back(literal("binding", name, value));
    answers.push_back(Value::list(std::move(bindings)));
  }
  return Value::list(std::move(answers));
}

void add_requests_of_agent(Handlers& all) {
  all.add("describe", [](const Request& r) { return term_of(r.host->describe(r.agent())); });
  all.add("wake", [](const Request& r) { r.host->wake(r.agent()); });
  all.add("query", answers_to);
  all.add("beliefs", [](const Request& r) { return r.host->beliefs(r.agent(), r[1]); });
  all.add("add_belief",
          [](const Request& r) { return r.host->add_belief(r.agent(), r[1], is_true(r[2])); });
  all.add("remove_belief", [](const Request& r) { return r.host->remove_belief(r.agent(), r[1]); });
  all.add("store_belief",
          [](const Request& r) { return r.host->store_belief(r.agent(), r[1], is_true(r[2])); });
  all.add("erase_belief", [](const Request& r) { return r.host->erase_belief(r.agent(), r[1]); });
  all.add("plans", [](const Request& r) { return r.host->plans(r.agent()); });
  all.add("events",
          [](const Request& r) { return terms_of<binding::Event>(r.host->events(r.agent())); });
  all.add("add_event", [](const Request& r) { r.host->add_event(r.agent(), r[1].text(), r[2]); });
  all.add("intentions", [](const Request& r) { return r.host->intentions(r.agent()); });
  all.add("last_intention", [](const Request& r) { return r.host->last_intention(r.agent()); });
  all.add("intention", [](const Request& r) {
    return terms_of<binding::PlanInstance>(
        r.host->plans_of_intention(r.agent(), whole_in<std::uint64_t>(r[1])));
  });
}

void add_requests_of_artifact(Handlers& all) {
  const auto context = [](const Request& r) -> ArtifactContext& {
    return r.bridge->artifacts().context_of(r[0]);
  };
  all.add("artifact_effects", [](const Request& r) { r.bridge->artifacts().apply(r[0]); });
  all.add("describe_artifact",
          [](const Request& r) { return r.bridge->artifacts().describe(r[0]); });
  all.add("linked_artifacts", [=](const Request& r) { return context(r).linked(r[1].text()); });
  all.add("make_artifact", [=](const Request& r) { return context(r).make(r[1].text(), r[2]); });
  all.add("dispose_artifact", [=](const Request& r) { context(r).dispose(r[1]); });
  all.add("look_up_artifact", [=](const Request& r) {
    const std::optional<Value> found = context(r).look_up(r[1].text());
    return found ? *found : throw Error("there is no artifact " + r[1].text());
  });
}

}  // namespace

Value carry_out(Bridge& bridge, const Value& request) {
  static const Handlers handlers = [] {
    Handlers all;
    add_requests_of_run(all);
    add_requests_of_environment(all);
    add_requests_of_agent(all);
    add_requests_of_artifact(all);
    return all;
  }();
  return handlers({&bridge, &bridge.host(), request});
}

}  // namespace conatus::java
