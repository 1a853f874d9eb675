// Actions, functions and states in JavaScript, which knows each by a number.
#include <absl/cleanup/cleanup.h>

#include "bindings/web/native/bridge.h"
#include "bindings/web/native/completions.h"
#include "bindings/web/native/state.h"
#include "bindings/web/native/system.h"
#include "conatus/dynamic.h"

namespace conatus::web {
namespace {

using dynamic::Call;

Call* innermost_call = nullptr;

Context& caller() { return innermost_call->context(); }

template <typename... Arguments>
Json call_within(Call& call, const char* name, const Arguments&... arguments) {
  const absl::Cleanup leave = [outer = std::exchange(innermost_call, &call)] {
    innermost_call = outer;
  };
  return javascript(name, arguments...);
}

Json inputs_of(Call& call, std::size_t outputs) {
  Json inputs = Json::array();
  for (std::size_t index = 0; index + outputs < call.size(); ++index)
    inputs.push_back(call.argument(index).to_value());
  return inputs;
}

// `answer` is false, or has a term for each output.
bool unify_outputs(Call& call, const Json& answer) {
  if (!answer.is_array()) return false;
  std::size_t index = call.size() - answer.size();
  return std::ranges::all_of(answer, [&](const Json& term) {
    return call.unify(index++, call.builder().term(term.get<Value>()));
  });
}

// A generator that is under way.
class Search {
 public:
  Search(Call& call, int action, std::size_t outputs)
      : call_(&call), number_(call_within(call, "search", action, inputs_of(call, outputs))) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() {
    try {
      javascript("endSearch", number_);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): JavaScript has kept it.
    }
  }

  [[nodiscard]] std::optional<bool> next() const {
    const dynamic::Scratch scratch(call_->builder());
    const Json answer = call_within(*call_, "nextAnswer", number_);
    return answer.is_null() ? std::nullopt : std::optional(unify_outputs(*call_, answer));
  }

 private:
  Call* call_;
  int number_;
};

void declare(int number, const std::string& kind, const std::string& signature, int touches) {
  Library& library = the_system().library();
  const dynamic::Description description = {signature, "", static_cast<Touches>(touches)};
  const std::size_t outputs = dynamic::shape_of(signature).outputs;
  if (kind == "plain") {
    dynamic::declare_action(library, description, [=](Call& call) {
      return unify_outputs(call, call_within(call, "act", number, inputs_of(call, outputs)));
    });
  } else if (kind == "generator") {
    dynamic::declare_search(library, description, [=](Call& call) {
      return [search = std::make_shared<Search>(call, number, outputs)] { return search->next(); };
    });
  } else if (kind == "async") {
    dynamic::declare_slow_action(library, description, [=](Call& call, const Completion& done) {
      const Json inputs = inputs_of(call, outputs);
      const int pending = hand_over(done);
      done.on_cancel([pending] { javascript("cancelled", pending); });
      call_within(call, "start", number, inputs, pending);
    });
  } else {
    dynamic::declare_function(library, description, [=](Call& call) {
      return call.builder().term(
          call_within(call, "evaluate", number, inputs_of(call, 0)).get<Value>());
    });
  }
}

void expose_caller() {
  using Text = const std::string&;
  expose("caller.agent", [] { return caller().agent(); });
  expose("caller.now", [] { return caller().now(); });
  expose("caller.random", [] { return caller().random(); });
  expose("caller.print", [](Text line) { caller().print(line); });
  expose("caller.warn", [](Text message) { caller().warn(message); });
  expose("caller.query",
         [](const Value& formula, std::size_t limit) { return caller().query(formula, limit); });
  expose("caller.addBelief", [](const Value& belief) { caller().add_belief(belief); });
  expose("caller.removeBelief", [](const Value& pattern) { caller().remove_belief(pattern); });
  expose("caller.addGoal", [](const Value& goal) { caller().add_goal(goal); });
  expose("caller.parameter", [](Text name) { return caller().parameter(name); });
  expose("caller.metric", [](Text name, const Value& value, int aggregate) {
    aggregate < 0 ? caller().metric(name, value.number())
                  : caller().metric(name, value.number(), static_cast<Aggregate>(aggregate));
  });
  expose("caller.record", [](const Value& row) { caller().record(row); });
  expose("caller.trace", [](const Value& event) { caller().trace(event); });
}

}  // namespace

void expose_actions() {
  expose("shapeOf", [](const std::string& signature) {
    const dynamic::Shape shape = dynamic::shape_of(signature);
    return Json{{"outputs", shape.outputs}, {"varies", shape.fewest_inputs != shape.most_inputs}};
  });
  expose("declare", declare);
  expose("declareState", [](const std::string& name) {
    the_system().library().state(name, [name](Archive& state) { pass_state(state, name); });
  });
  expose_caller();
}

}  // namespace conatus::web
