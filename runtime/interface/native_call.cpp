#include "runtime/interface/native_call.h"

#include <fmt/format.h>

#include "runtime/agent/waiting.h"
#include "runtime/interface/agent_access.h"
#include "runtime/interface/exceptions.h"
#include "runtime/interface/native_host.h"
#include "runtime/term/list.h"

namespace conatus::engine {

namespace {

Error divided_state(const Agent& agent) {
  return Error{fmt::format(
      "the state of {} cannot serve both actions that run on its own rank and those that run on "
      "rank 0; pin the agent there with at \"0\"",
      agent.name().text())};
}

// What the result of a slow action unifies with: its output, or the list of them.
Term outputs_of(Call& call, std::size_t inputs) {
  if (call.size() <= inputs) return {};
  if (call.size() == inputs + 1) return call[call.last()];
  return make_list(call.arguments().subspan(inputs));
}

}  // namespace

void keep_state_elsewhere(Agent& agent, const std::string& type) {
  OwnStates& own = states_of(agent);
  if (own.states.has(type)) throw divided_state(agent);
  if (std::ranges::count(own.elsewhere, type) == 0) own.elsewhere.push_back(type);
}

class NativeCall final : public detail::Invocation, public Context {
 public:
  explicit NativeCall(Call& call)
      : call_(&call),
        declaration_(call.signature().declaration()),
        agent_(&agent_of(call)),
        translator_(host().translator()) {
    agent_->note_work(5);
  }

  [[nodiscard]] const detail::Native& native() const { return declaration_->native; }
  // Each answer of a search has a call of its own.
  void resume(Call& call) { call_ = &call; }
  // Set once the action has taken a Completion.
  [[nodiscard]] std::unique_ptr<PendingAction>& pending() { return pending_; }

  // Null if the call runs on this rank.
  [[nodiscard]] RemoteCalls* remote_calls() const {
    RemoteCalls* found = host().remote_calls();
    return found != nullptr && found->takes(*declaration_, *call_) ? found : nullptr;
  }
  [[nodiscard]] RemoteCalls::Origin origin() { return {declaration_, this, &call_, &pending_}; }

  // Whatever the user's code throws fails the goal, and nothing else.
  template <typename Work>
  auto guard(const Work& work) {
    try {
      return work();
    } catch (const ActionError&) {
      throw;
    } catch (const LimitError&) {
      throw;
    } catch (const Interrupted&) {
      throw;
    } catch (...) {
      throw ActionError("internal_action", fmt::format("{}: {}", call_->signature().name(),
                                                       brief(message_of_current_exception())));
    }
  }

  // Gives the result of a function, or an action's list of answers.
  Term compute(const std::function<View(Invocation&)>& work) {
    return guard([&] {
      RemoteCalls* remote = remote_calls();
      return remote != nullptr ? translator_.term(remote->function(origin()))
                               : *Borrowed(work(*this));
    });
  }

  [[nodiscard]] std::size_t size() const override { return call_->size(); }
  [[nodiscard]] View argument(std::size_t index) override {
    if (index >= size()) throw Error(fmt::format("there is no argument {}", index));
    if ((*call_)[index].is_variable() && call_->signature().is_input(index))
      call_->reject(index, "a value");
    return translator_.view((*call_)[index]);
  }
  [[nodiscard]] std::exception_ptr refusal(std::size_t index,
                                           const std::string& expected) override {
    return std::make_exception_ptr(call_->refusal(index, expected));
  }
  [[nodiscard]] bool unify(std::size_t index, View term) override {
    if (index >= size()) throw Error(fmt::format("there is no argument {}", index));
    return call_->unify(index, *Borrowed(term));
  }
  [[nodiscard]] Builder& builder() override { return translator_; }
  [[nodiscard]] Context& context() override { return *this; }
  [[nodiscard]] World& world() override { throw Error("only an environment gets the World"); }
  [[nodiscard]] Completion completion() override {
    call_->require_body();
    Completions::Start start = host().environment_host().completions().start(*agent_, true);
    pending_ = std::move(start.pending);
    return start.completion;
  }

  [[nodiscard]] std::string agent() const override { return std::string(agent_->name().text()); }
  [[nodiscard]] std::uint64_t agent_number() const override { return agent_->number; }
  [[nodiscard]] double now() const override {
    constexpr Time millisecond = absl::Milliseconds(1);
    return count_in(millisecond, agent_->note_clock_reading(millisecond) + agent_->host().now());
  }
  [[nodiscard]] double random() override { return agent_->random().fraction(); }
  void count_steps(std::size_t steps) const override {
    meter::tick(std::min<std::size_t>(steps, INT32_MAX));
  }
  void print(std::string_view line) override { agent_->print(line); }
  void warn(const std::string& message) override { agent_->report(syntax::warning({}, message)); }
  [[nodiscard]] std::vector<Answer> query(const Value& formula, std::size_t limit) override {
    return agent_access::query(*agent_, host().translator(), formula, limit);
  }
  void add_belief(const Value& belief) override {
    agent_access::add_belief(*agent_, host().translator(), belief);
  }
  void remove_belief(const Value& pattern) override {
    agent_access::remove_belief(*agent_, host().translator(), pattern);
  }
  [[nodiscard]] std::vector<Value> goals() override {
    return agent_access::goals(*agent_, host().translator());
  }
  void add_goal(const Value& goal) override {
    agent_->note_change();
    agent_access::add_goal(*agent_, host().translator(), goal);
  }
  [[nodiscard]] bool has_parameter(const std::string& name) const override {
    return host().parameters().has(name);
  }
  [[nodiscard]] Value parameter(const std::string& name) const override {
    return host().parameters().get(name);
  }
  void metric(const std::string& name, double value) override { measure({name, value}); }
  void series(const std::string& name, double value, std::optional<Aggregate> aggregate) override {
    measure({name, value, aggregate, true});
  }
  void record(const Value& row) override {
    check_row(row);
    agent_->add_output({.row = std::make_unique<Value>(row)});
  }
  [[nodiscard]] bool is_traced() const override { return host().observer().wants_events(); }
  [[nodiscard]] std::filesystem::path folder() const override {
    return host().environment_host().folder();
  }
  void write_file(const std::string& name, std::string_view text) const override {
    host().write_file(name, text);
  }
  [[nodiscard]] std::string read_file(const std::string& name) override {
    return host().read_file(name,
                            [&](syntax::Diagnostic each) { agent_->report(std::move(each)); });
  }
  [[nodiscard]] const Environment* environment() const override {
    require_rank_zero();
    return host().environment_host().environment();
  }
  void trace(const Value& event) override {
    if (is_traced()) agent_->add_output({.traced = std::make_unique<Value>(event)});
  }

 private:
  [[nodiscard]] NativeHost& host() const { return *declaration_->host; }

  void add_to_metric(const std::string& name, double value, Aggregate aggregate) override {
    measure({name, value, aggregate});
  }

  void measure(Measurement measurement) {
    if (!host().metrics().contains(measurement.name)) meter::check_memory(measurement.name.size());
    agent_->add_output({.measurement = std::make_unique<Measurement>(std::move(measurement))});
  }

  void require_rank_zero() const {
    if (host().remote_calls() != nullptr)
      throw Error("it is declared local, but looks at shared state, which is on rank 0");
  }

  void* find_state(bool is_shared, const std::type_info& type,
                   std::shared_ptr<void> (*create)()) override {
    if (is_shared) {
      require_rank_zero();
      return host().states().find(type, create);
    }
    agent_->note_change();
    OwnStates& own = states_of(*agent_);
    if (std::ranges::count(own.elsewhere, type.name()) > 0) throw divided_state(*agent_);
    return own.states.find(type, create);
  }

  Call* call_;
  const Declaration* declaration_;
  Agent* agent_;
  Translator translator_;
  std::unique_ptr<PendingAction> pending_;
};

// A user's action that has paused at an answer. Its arguments stay alive for its views.
class Coroutine final : public Object {
 public:
  explicit Coroutine(Call& call)
      : arguments_(call.arguments().begin(), call.arguments().end()),
        invocation_(call),
        next_(invocation_.guard([&] {
          RemoteCalls* remote = invocation_.remote_calls();
          return remote != nullptr ? remote->answers(invocation_.origin())
                                   : invocation_.native().answers(invocation_);
        })) {}

  [[nodiscard]] std::optional<bool> next(Call& call) {
    invocation_.resume(call);
    return invocation_.guard(next_);
  }

  [[nodiscard]] std::string_view type() const override { return "coroutine"; }
  [[nodiscard]] Term content() const override { return Term::nil(); }
  [[nodiscard]] Term detached() const override { return Term::nil(); }

 private:
  absl::InlinedVector<Term, 4> arguments_;
  NativeCall invocation_;
  detail::NextAnswer next_;
};

bool run_native(Call& call) {
  NativeCall invocation(call);
  const detail::Native& native = invocation.native();
  const bool succeeded = invocation.guard([&] {
    RemoteCalls* remote = invocation.remote_calls();
    return remote != nullptr ? remote->action(invocation.origin()) : native.action(invocation);
  });
  Agent& agent = agent_of(call);
  if (invocation.pending() && agent.intentions().current()->state == Intention::State::running) {
    waiting::wait_for(agent, std::move(invocation.pending()), outputs_of(call, native.inputs));
  }
  return succeeded;
}

// The cursor is the rest of the list.
bool give_listed_answer(Call& call) {
  const detail::Native& native = call.signature().declaration()->native;
  Term rest = call.cursor().is_empty() ? NativeCall(call).compute(native.answer_list)
                                       : std::exchange(call.cursor(), {});
  if (rest.is_nil()) return false;
  bool fits = true;
  for (std::size_t index = native.inputs; index < call.size(); ++index) {
    fits = fits && call.unify(index, rest[0]);
    rest = rest[1];
  }
  if (!rest.is_nil()) call.cursor() = std::move(rest);
  return fits;
}

// The cursor is a Coroutine.
bool resume_native(Call& call) {
  Term cursor = std::exchange(call.cursor(), {});
  if (cursor.is_empty()) cursor = Term::object(new Coroutine(call));
  const std::optional<bool> fits = static_cast<Coroutine&>(cursor.object()).next(call);
  if (fits) call.cursor() = std::move(cursor);
  return fits.value_or(false);
}

Term apply_native(Call& call) {
  agent_of(call).worker().touch(Touches::reads);
  return NativeCall(call).compute(call.signature().declaration()->native.function);
}

}  // namespace conatus::engine
