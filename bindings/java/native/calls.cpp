#include "bindings/java/native/calls.h"

#include <optional>
#include <vector>

// ActionCall.java has the formats of a call and of its replies.
namespace conatus::java {
namespace {

enum Purpose : std::uint8_t { in_condition, in_body, as_function, more_answers };

Reader send_call(Bridge& bridge, std::size_t class_number, Purpose purpose, binding::Call& call) {
  Writer writer(&bridge);
  const std::size_t size = call.size();
  writer.count(purpose).count(class_number).text(call.agent()).count(call.intention()).count(size);
  for (std::size_t index = 0; index < size; ++index) writer.term(call.argument(index));
  return bridge.call_class(writer);
}

bool take_reply(Bridge& bridge, Reader reply, binding::Call& call);

// Those that Java has sent together. Calling it gives the next.
class Answers {
 public:
  Answers(Bridge& bridge, Reader& reply, binding::Call& call)
      : bridge_(&bridge), count_(reply.count()) {
    bindings_.reserve(count_);
    for (std::size_t answer = 0; answer < count_; ++answer) {
      for (std::size_t left = reply.count(); left > 0; --left) {
        const View variable = call.variable(reply.text());
        bindings_.push_back({answer, variable, reply.term(call)});
      }
    }
    if (reply.takes('M')) source_ = reply.term();
  }

  // It moves itself to the call, if that may backtrack.
  bool operator()(binding::Call& call) {
    if (answer_ == count_) {
      if (!source_) return false;
      call.forget_views();
      return take_reply(
          *bridge_, bridge_->call_class(Writer(bridge_).count(more_answers).term(*source_)), call);
    }
    bool holds = true;
    for (; next_ < bindings_.size() && bindings_[next_].answer == answer_; ++next_)
      holds = holds && call.unify(bindings_[next_].variable, bindings_[next_].value);
    if (++answer_ < count_ || source_) call.on_backtrack(std::move(*this));
    return holds;
  }

 private:
  struct Binding {
    std::size_t answer;
    View variable;
    View value;
  };

  Bridge* bridge_;
  std::size_t count_;
  std::vector<Binding> bindings_;
  std::optional<Value> source_;  // Of further answers.
  std::size_t answer_ = 0;
  std::size_t next_ = 0;  // Among the bindings.
};

bool take_reply(Bridge& bridge, Reader reply, binding::Call& call) {
  if (reply.takes('A')) return Answers(bridge, reply, call)(call);
  const Value outcome = reply.term();
  outcome.is("failed", 2) ? call.fail(outcome[0].text(), outcome[1].items())
                          : bridge.keep(outcome[0].number(), call.suspend(outcome[1]));
  return true;
}

}  // namespace

bool execute(Bridge& bridge, std::size_t class_number, binding::Call& call) {
  const Purpose purpose = call.is_in_body() ? in_body : in_condition;
  return take_reply(bridge, send_call(bridge, class_number, purpose, call), call);
}

double evaluate(Bridge& bridge, std::size_t class_number, binding::Call& call) {
  return send_call(bridge, class_number, as_function, call).term().number();
}

}  // namespace conatus::java
