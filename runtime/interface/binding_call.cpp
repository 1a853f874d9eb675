#include "runtime/interface/binding_call.h"

#include <fmt/format.h>

#include "runtime/agent/failures.h"
#include "runtime/agent/waiting.h"
#include "runtime/interface/exceptions.h"
#include "runtime/interface/native_host.h"

namespace conatus::engine {
namespace {

// While its action has more answers, it is the call's cursor, so that variables keep their names.
class BoundCall final : public Object, public binding::Call {
 public:
  explicit BoundCall(engine::Call& call)
      : call_(&call),
        host_(call.signature().declaration()->host),
        agent_(&agent_of(call)),
        translator_(host_->translator()) {
    agent_->note_work(5);
  }

  // Whatever the binding throws fails the goal, and nothing else.
  template <typename Work>
  auto run(engine::Call& call, const Work& work) {
    call_ = &call;
    try {
      return work(*this);
    } catch (const TermError&) {
      throw;
    } catch (const LimitError&) {
      throw;
    } catch (const std::exception& error) {
      throw ActionError("internal_action",
                        fmt::format("{}: {}", call.signature().name(), brief(error.what())));
    }
  }
  [[nodiscard]] bool has_next() const { return static_cast<bool>(next_); }
  [[nodiscard]] Action take_next() { return std::exchange(next_, nullptr); }

  [[nodiscard]] std::string_view type() const override { return "coroutine"; }
  [[nodiscard]] Term content() const override { return Term::nil(); }
  [[nodiscard]] Term detached() const override { return Term::nil(); }

  [[nodiscard]] std::string_view agent() const override { return agent_->name().text(); }
  [[nodiscard]] std::uint64_t intention() const override { return running_intention(*agent_); }
  [[nodiscard]] std::size_t size() const override { return call_->size(); }
  [[nodiscard]] View argument(std::size_t index) override {
    if (index >= size()) throw Error(fmt::format("there is no argument {}", index));
    return translator_.view((*call_)[index]);
  }
  [[nodiscard]] bool is_in_body() const override { return call_->in_body(); }
  [[nodiscard]] Builder& builder() override { return translator_; }
  [[nodiscard]] View variable(std::string_view name) override {
    return name == "_" ? translator_.variable()
                       : translator_.view(translator_.variables().variable(name));
  }
  void forget_views() override { translator_.let_go_after(0); }
  [[nodiscard]] bool unify(View left, View right) override {
    return call_->unifier().unify(*Borrowed(left), *Borrowed(right));
  }
  void on_backtrack(Action next) override { next_ = std::move(next); }

  [[nodiscard]] Completion suspend(const Value& awaited) override {
    call_->require_body();
    Term pattern = translator_.term(awaited);
    Completions::Start start = host_->environment_host().completions().start(*agent_, false);
    waiting::wait_for(*agent_, std::move(start.pending), std::move(pattern));
    return start.completion;
  }

  void fail(const std::string& message, const std::vector<Value>& annotations) override {
    if (!is_in_body()) throw ActionError("internal_action", brief(message));
    Intention& intention = *agent_->intentions().current();
    if (intention.state != Intention::State::running) return;  // The action has ended it.
    std::unique_ptr<Failure> failure = make_failure("internal_action", brief(message));
    failure->annotations = renamed(translator_.term(Value::list(annotations)));
    failures::fail(*agent_, intention, std::move(failure));
  }

 private:
  engine::Call* call_;
  NativeHost* host_;
  Agent* agent_;
  Translator translator_;
  Action next_;
};

}  // namespace

std::uint64_t running_intention(Agent& agent) {
  const Intention* current = agent.intentions().current();
  return current != nullptr ? current->id : 0;
}

bool run_bound_action(Call& call) {
  const binding::Call::Action& action = call.signature().declaration()->bound_action;
  if (call.in_body()) return BoundCall(call).run(call, action);
  const bool is_first = call.cursor().is_empty();
  Term cursor = is_first ? Term::object(new BoundCall(call)) : std::exchange(call.cursor(), {});
  auto& bound = static_cast<BoundCall&>(cursor.object());
  const bool holds = is_first ? bound.run(call, action) : bound.run(call, bound.take_next());
  if (bound.has_next()) call.cursor() = std::move(cursor);
  return holds;
}

Term apply_bound_function(Call& call) {
  Worker& worker = agent_of(call).worker();
  if (!worker.is_serial && !worker.is_visiting) {
    throw TermError(fmt::format("only an agent that has registered {} can evaluate it",
                                call.signature().name()));
  }
  worker.touch(Touches::serial);
  const Value result = BoundCall(call).run(call, call.signature().declaration()->bound_function);
  return Translator().term(result);
}

}  // namespace conatus::engine
