#include "stdlib/artifacts/tools.h"

#include <algorithm>
#include <deque>

#include "stdlib/artifacts/instance_context.h"

namespace conatus::stdlib::artifacts {
namespace {

// A class whose operations take any number of arguments, so that no C++ type describes them.
template <typename Class>
ArtifactClass variadic_class(const char* name, const char* help) {
  const auto init = [](Artifact& /*artifact*/, const Value& /*call*/) {
    return std::vector<Value>();
  };
  return {[] { return std::make_unique<Class>(); }, {name, 0, 0, name, help, false, init}};
}

class Console final : public Artifact {
 public:
  void archive(Archive& /*state*/) override {}

  static Operation printing(const std::string& name, bool names_agent, const std::string& ending) {
    const auto run = [=](Artifact& self, const Value& call) {
      std::string text = names_agent ? "[" + self.context().caller() + "] " : "";
      for (const Value& each : call.items()) text += name_in(each);
      static_cast<InstanceContext&>(self.context()).host().write(text + ending);
      return std::vector<Value>();
    };
    const std::string help = std::string("Prints the terms") +
                             (names_agent ? " after the agent's name" : "") +
                             (ending.empty() ? ", with no line end." : ", and ends the line.");
    return {name, 0, SIZE_MAX, name + "[(+Term...)]", help, false, run};
  }
};

class TupleSpace final : public Artifact {
 public:
  void archive(Archive& state) override { state(tuples_); }

  static Operation putting() {
    const auto run = [](Artifact& self, const Value& call) {
      static_cast<TupleSpace&>(self).tuples_.push_back(call.items());
      return std::vector<Value>();
    };
    return {"out",
            1,
            SIZE_MAX,
            "out(+Name[, +Field...])",
            "Adds a tuple to the blackboard, where other agents can find it.",
            false,
            run};
  }

  static Operation getting(const std::string& name, bool takes, bool waits, const char* help) {
    Operation operation = {name, 1, SIZE_MAX, name + "(+Name[, ?Field...])", help};
    operation.run = [takes](Artifact& self, const Value& call) {
      return static_cast<TupleSpace&>(self).get(call, takes);
    };
    if (!waits) return operation;
    operation.guard = [](Artifact& self, const Value& call) {
      const auto& space = static_cast<TupleSpace&>(self);
      return space.find(call) != space.tuples_.end();
    };
    return operation;
  }

 private:
  using Tuples = std::deque<std::vector<Value>>;

  // As in CArtAgO, an atom matches the string that spells it.
  static bool matches(const Value& wanted, const Value& field) {
    const auto is_either = [&](Value::Kind kind) {
      return wanted.kind() == kind || field.kind() == kind;
    };
    if (is_either(Value::Kind::variable)) return true;
    if (wanted.kind() == field.kind()) return wanted == field;
    return !is_either(Value::Kind::number) && name_in(wanted) == name_in(field);
  }

  [[nodiscard]] Tuples::const_iterator find(const Value& call) const {
    return std::ranges::find_if(tuples_, [&](const auto& tuple) {
      return std::ranges::equal(call.items(), tuple, matches);
    });
  }

  std::vector<Value> get(const Value& call, bool takes) {
    const auto found = find(call);
    if (found == tuples_.end()) throw OperationFailure("no_match", {});
    std::vector<Value> results = call.items();
    for (std::size_t index = 0; index < results.size(); ++index) {
      const Value& field = (*found)[index];
      // CArtAgO keeps a literal as its text, so that is what its programs expect back.
      const bool is_text = field.kind() == Value::Kind::literal && !id_in(field) &&
                           !field.is("true", 0) && !field.is("false", 0);
      if (results[index].kind() == Value::Kind::variable)
        results[index] = is_text ? Value(field.to_string()) : field;
    }
    if (takes) tuples_.erase(found);
    return results;
  }

  Tuples tuples_;
};

class Ticker final : public Artifact {
 public:
  void archive(Archive& state) override { state(period_, elapsed_, run_); }

  void init() { set("nticks", 0); }
  void start() { context().start(literal("tick", ++run_)); }
  void stop() { ++run_; }
  void set_frequency(int hertz) {
    constexpr int fastest = 1000;
    if (hertz < 1 || hertz > fastest) throw Error("a clock's frequency is from 1 to 1000");
    period_ = fastest / hertz;
  }
  void tick(int run) {
    if (run != run_) return;
    set("nticks", elapsed_ += period_);
    signal("tick");
    context().await_time(period_, literal("tick", run));
  }

 private:
  int period_ = 10;
  double elapsed_ = 0;
  int run_ = 0;  // The ticks of an earlier start end when they see that this has moved on.
};

}  // namespace

void install(Library& library) {
  library.add(variadic_class<Console>(console_class, "Prints.")).operations = {
      Console::printing("print", false, ""), Console::printing("println", false, "\n"),
      Console::printing("printWithAgName", true, ""),
      Console::printing("printlnWithAgName", true, "\n")};
  library.add(variadic_class<TupleSpace>(tuple_space_class, "Holds tuples.")).operations = {
      TupleSpace::putting(),
      TupleSpace::getting("in", true, true,
                          "Waits until the blackboard has a tuple that matches, and removes it."),
      TupleSpace::getting(
          "rd", false, true,
          "Waits until the blackboard has a tuple that matches, and leaves it there."),
      TupleSpace::getting(
          "inp", true, false,
          "Removes a tuple that matches from the blackboard. It fails if there is none."),
      TupleSpace::getting(
          "rdp", false, false,
          "Reads a tuple that matches from the blackboard. It fails if there is none.")};
  library.artifact("cartago.tools.Clock", &Ticker::init, "Signals tick, and counts in nticks.")
      .operation("start", &Ticker::start,
                 "Starts a clock artifact, which then sends the signal `tick`.")
      .operation("stop", &Ticker::stop, "Stops a clock artifact.")
      .operation("setFrequency(+Hertz)", &Ticker::set_frequency,
                 "Sets how many times a second a clock artifact ticks, from 1 to 1000.")
      .step("tick(+Run)", &Ticker::tick);
}

}  // namespace conatus::stdlib::artifacts
