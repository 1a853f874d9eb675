#include "bindings/java/native/artifacts.h"

#include <fmt/format.h>

#include <algorithm>

#include "bindings/java/native/bridge.h"
#include "bindings/java/native/records.h"
#include "conatus/artifact.h"

namespace conatus::java {
namespace {

// The steps with which a suspended operation goes on. No method can have such a name.
constexpr const char* resume_step = "#resume";
constexpr const char* failed_resume_step = "#resume after failure";

}  // namespace

class JavaArtifact final : public Artifact {
 public:
  explicit JavaArtifact(Bridge& bridge) : bridge_(&bridge) {}
  ~JavaArtifact() override { bridge_->artifacts().remove(id_); }

  void archive(Archive& /*state*/) override { throw Error("it is written in Java"); }
  void disposed() override {
    follow(send("dispose", context().id()));
    bridge_->artifacts().remove(id_);
  }

  void begin() {
    id_ = context().id().text();
    bridge_->artifacts().add(id_, *this);
  }

  Value send(const char* kind, const Value& call) {
    Writer message(bridge_);
    message.structure("artifact", 4).string(kind).term(context().id()).string(context().caller());
    return bridge_->call(message.term(call));
  }

  // Does what the outcome of a step says, and gives the results.
  std::vector<Value> follow(const Value& outcome) {
    const std::string& kind = outcome.text();
    if (kind == "done") return outcome.items();
    if (kind == "failed") {
      throw OperationFailure(outcome[0].text(),
                             outcome.size() > 1 ? std::optional(outcome[1]) : std::nullopt);
    }
    const Value resume = literal(resume_step, outcome[0]);
    const Value& detail = outcome[1];
    if (kind == "await") context().await(resume);
    if (kind == "await_time") context().await_time(detail.number(), resume);
    if (kind == "occupy") context().occupy(detail.number(), resume);
    if (kind == "call")
      context().call(detail[0], detail[1], resume, literal(failed_resume_step, outcome[0]));
    return {};
  }

  void apply(const Value& effect) {
    if (effect.text() == "start") return context().start(effect[1]);
    for (const Value& each : effect[1].items()) change(each);
    effect.text() == "signal" ? context().signal(effect[2], effect[3].text()) : context().commit();
  }

 private:
  void change(const Value& change) {
    const double key = change[0].number();
    if (change.text() == "define") {
      properties_[key] = context().define(change[1]);
      return;
    }
    // Code may still hold a property that it has removed.
    const auto found = properties_.find(key);
    if (found == properties_.end()) return;
    if (change.text() == "update") return context().update(found->second, change[1]);
    context().remove(found->second);
    properties_.erase(found);
  }

  Bridge* bridge_;
  std::string id_;
  std::map<double, ArtifactContext::PropertyId> properties_;  // By Java's numbers for them.
};

namespace {

// `guard` may be null.
Operation java_operation(const std::string& name, const char* message, const char* guard) {
  Operation operation = {.name = name, .signature = name};
  operation.run = [message](Artifact& artifact, const Value& call) {
    auto& self = static_cast<JavaArtifact&>(artifact);
    return self.follow(self.send(message, call));
  };
  if (guard == nullptr) return operation;
  operation.guard = [guard](Artifact& artifact, const Value& call) {
    return is_true(static_cast<JavaArtifact&>(artifact).send(guard, call));
  };
  return operation;
}

// Java chooses among the methods of one name, so each is treated as the most demanding is.
bool any_named(const Value& operations, const Value& name, std::size_t trait) {
  return std::ranges::any_of(operations.items(), [&](const Value& each) {
    return each[0] == name && is_true(each[trait]);
  });
}

}  // namespace

ArtifactContext& LiveArtifacts::context_of(const Value& id) const {
  const auto found = by_id_.find(id.text());
  if (found == by_id_.end()) throw Error("this artifact has been disposed of");
  return found->second->context();
}

Value LiveArtifacts::describe(const Value& id) const {
  const auto found = by_id_.empty() ? std::nullopt : by_id_.begin()->second->context().describe(id);
  return found ? literal("id", found->name, found->type, found->creator, found->workspace) : 0;
}

void LiveArtifacts::apply(const Value& effects) const {
  for (const Value& each : effects.items()) {
    if (const auto found = by_id_.find(each[0].text()); found != by_id_.end())
      found->second->apply(each);
  }
}

ArtifactClass artifact_class(Bridge& bridge, const std::string& name, const Value& operations) {
  ArtifactClass made = {[&bridge] { return std::make_unique<JavaArtifact>(bridge); },
                        java_operation(name, "make", nullptr)};
  made.init.run = [run = made.init.run](Artifact& artifact, const Value& call) {
    static_cast<JavaArtifact&>(artifact).begin();
    return run(artifact, call);
  };
  for (const Value& each : operations.items()) {
    Operation& operation = made.operations.emplace_back(
        java_operation(each[0].text(), any_named(operations, each[0], 5) ? "run_apart" : "run",
                       any_named(operations, each[0], 4) ? "may_run" : nullptr));
    const auto parameters = whole_in<std::size_t>(each[1]);
    operation.fewest_arguments = is_true(each[2]) ? parameters - 1 : parameters;
    operation.most_arguments = is_true(each[2]) ? SIZE_MAX : parameters;
    operation.signature = each[3].text();
    operation.help = fmt::format("An operation of the Java class {}.", name);
  }
  for (const char* step : {resume_step, failed_resume_step})
    made.operations.emplace_back(java_operation(step, "resume", "may_resume")).is_internal = true;
  return made;
}

}  // namespace conatus::java
