#include "tools/cluster/deputy.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "api/exceptions.h"
#include "api/native_call.h"
#include "runtime/term/print.h"
#include "tools/cluster/far_call.h"
#include "tools/cluster/shared_state.h"

namespace conatus::engine::cluster {

// Loans end in a round, on any thread.
struct Deputy::Loans {
  struct Waiter {
    Agent* agent;
    Intention* intention;
    bool is_slow;
  };

  std::mutex mutex;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ended;  // By agent, or zero, and loan.
  std::map<std::uint64_t, Waiter> waiters;
};

class Deputy::Loan {
 public:
  Loan(std::shared_ptr<Loans> loans, std::uint64_t number, std::uint64_t agent = 0)
      : loans_(std::move(loans)), number_(number), agent_(agent) {}
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    const std::scoped_lock lock(loans_->mutex);
    loans_->waiters.erase(number_);
    loans_->ended.emplace_back(agent_, number_);
  }

  [[nodiscard]] std::uint64_t number() const { return number_; }

 private:
  std::shared_ptr<Loans> loans_;
  std::uint64_t number_;
  std::uint64_t agent_;
};

class Deputy::FarErrand final : public Errand {
 public:
  FarErrand(const std::shared_ptr<Loans>& loans, std::uint64_t loan, Agent& agent, bool is_slow)
      : loan_(loans, loan, agent.number) {
    const std::scoped_lock lock(loans->mutex);
    loans->waiters.emplace(loan, Loans::Waiter{&agent, agent.current(), is_slow});
  }

 private:
  Loan loan_;
};

Deputy::Deputy(Session& session, Line& line, Writer& output)
    : session_(&session), line_(&line), output_(&output), loans_(std::make_shared<Loans>()) {
  for (const Bound& each : session.natives().all()) {
    const detail::Native& native = each.native;
    is_far_.push_back(reads_shared_state(native) ||
                      (!native.function && native.touches == conatus::Touches::serial));
  }
}

void Deputy::return_loans() {
  const std::scoped_lock lock(loans_->mutex);
  for (const auto& ended : loans_->ended) {
    line_->tell(Topic::loan_returned, [&](Writer& out) {
      out.whole(ended.first);
      out.whole(ended.second);
    });
  }
  loans_->ended.clear();
}

std::string Deputy::ask(Topic topic, Line::Fill fill) {
  const std::scoped_lock lock(mutex_);
  return_loans();
  return line_->ask(topic, fill);
}

std::string Deputy::ask_for(const Origin& origin, Topic topic, Line::Fill fill) {
  const std::scoped_lock lock(mutex_);
  const absl::Cleanup restore = [&, outer = std::exchange(origin_, &origin)] { origin_ = outer; };
  return ask(topic, fill);
}

// Values.

void Deputy::write(Writer& out, const Value& value) const {
  write_value(out, value, [&](Writer& bytes, const Value& object) {
    const auto foreign = object.object<Objects::Foreign>();
    if (foreign) return bytes.whole(foreign->loan);
    throw Error(fmt::format(
        "{} is a host object, and cannot travel to rank 0, where this runs; pin the agent there "
        "with at \"0\"",
        to_string(session_->translator().term(object))));
  });
}

Value Deputy::value(Reader& in) {
  return read_value(in, [&](Reader& bytes) {
    struct Borrowed {
      Objects::Foreign foreign;
      Loan loan;
    };
    const Objects::Foreign foreign = {bytes.whole(), bytes.whole()};
    const std::shared_ptr<Borrowed> borrowed(new Borrowed{foreign, {loans_, foreign.loan}});
    has_borrowed_objects_ = true;
    return Value(std::shared_ptr<Objects::Foreign>(borrowed, &borrowed->foreign));
  });
}

// Users' actions.

// Even a local action goes to rank 0 if that is where its object is.
bool Deputy::takes(const Bound& bound, const Call& call) const {
  const auto is_borrowed = [](const Term& object) {
    const Value* held = Objects::unwrap(object);
    return held != nullptr && held->object<Objects::Foreign>() != nullptr;
  };
  const auto holds_one = [&](const Term& argument) {
    return !find_host_object(argument, is_borrowed).is_empty();
  };
  if (is_far_[bound.number]) return true;
  return has_borrowed_objects_ && std::ranges::any_of(call.arguments(), holds_one);
}

// The inputs go along, which saves a callback for each. One that is at fault is left to its own.
std::string Deputy::start(const Origin& origin) {
  Writer inputs;
  const std::size_t declared = origin.bound->native.inputs;
  const std::size_t count = declared == SIZE_MAX ? 0 : std::min(declared, origin.call->size());
  for (std::size_t index = 0; index < count; ++index) {
    Writer input;
    try {
      write(input, origin.invocation->argument(index));
    } catch (const std::runtime_error&) {
      break;
    }
    inputs.raw(input.bytes());
  }
  return ask_for(origin, Topic::native, [&](Writer& out) {
    out.whole(origin.bound->number);
    out.whole(agent_of(*origin.call).number);
    out.whole(origin.call->size());
    out.raw(inputs.bytes());
  });
}

bool Deputy::action(const Origin& origin) { return Reader(start(origin)).whole<bool>(); }

Value Deputy::function(const Origin& origin) {
  const std::string answer = start(origin);
  Reader in(answer);
  return value(in);
}

detail::NextAnswer Deputy::answers(const Origin& origin) {
  return [this, origin, search = std::make_shared<Loan>(loans_, Reader(start(origin)).whole())] {
    const std::string answer =
        ask_for(origin, Topic::next_answer, [&](Writer& out) { out.whole(search->number()); });
    return answer.empty() ? std::nullopt : std::optional(Reader(answer).whole<bool>());
  };
}

void Deputy::serve_callback(Reader& in, Writer& answer) {
  detail::Invocation& call = *origin_->invocation;
  Context& caller = call.context();
  Agent& agent = agent_of(*origin_->call);
  switch (in.whole<Callback>()) {
    case Callback::argument:
      return write(answer, call.argument(in.whole()));
    case Callback::refusal: {
      const std::size_t index = in.whole();
      std::rethrow_exception(call.refusal(index, in.string()));
    }
    case Callback::unify: {
      const std::size_t index = in.whole();
      return answer.whole(call.unify(index, value(in)));
    }
    case Callback::completion:
      origin_->call->require_body();
      *origin_->errand = std::make_unique<FarErrand>(loans_, in.whole(), agent, true);
      return;
    case Callback::random:
      return answer.real(caller.random());
    case Callback::print:
      return caller.print(in.text());
    case Callback::warn:
      return caller.warn(in.string());
    case Callback::report:
      return agent.report(Codec(*session_).diagnostic(in));
    case Callback::query: {
      const Value formula = value(in);
      for (const Answer& bindings : caller.query(formula, in.whole())) {
        answer.whole(bindings.size());
        for (const auto& [name, bound] : bindings) {
          answer.text(name);
          write(answer, bound);
        }
      }
      return;
    }
    case Callback::add_belief:
      return caller.add_belief(value(in));
    case Callback::remove_belief:
      return caller.remove_belief(value(in));
    case Callback::goals:
      for (const Value& goal : caller.goals()) write(answer, goal);
      return;
    case Callback::add_goal:
      return caller.add_goal(value(in));
    case Callback::metric: {
      const auto [name, number, aggregate] = read_measurement(in);
      return aggregate ? caller.metric(name, number, *aggregate) : caller.metric(name, number);
    }
    case Callback::trace:
      return caller.trace(value(in));
    case Callback::state:
      return keep_state_elsewhere(agent, in.string());
  }
}

// The environment.

// An action that cannot be put to it fails there, as it would in one process.
std::unique_ptr<Errand> Deputy::act(Agent& agent, const Term& action) {
  Writer body;
  try {
    body.whole(true);
    write(body, session_->translator().value(action));
  } catch (...) {
    body.clear();
    body.whole(false);
    body.text(message_of_current_exception());
  }
  const std::string answer = ask(Topic::act, [&](Writer& out) {
    out.whole(agent.number);
    out.raw(body.bytes());
  });
  return std::make_unique<FarErrand>(loans_, Reader(answer).whole(), agent, false);
}

void Deputy::take_outcome(Reader& in) {
  const std::uint64_t loan = in.whole();
  const bool has_failed = in.whole<bool>();
  const std::optional<Value> outcome = in.done() ? std::nullopt : std::optional(value(in));
  std::unique_lock lock(loans_->mutex);
  const auto entry = loans_->waiters.extract(loan);
  lock.unlock();
  if (!entry) return;
  const Loans::Waiter& waiter = entry.mapped();
  Errands::conclude(*waiter.agent, *waiter.intention, waiter.is_slow, has_failed, outcome,
                    session_->translator());
}

// Output.

void Deputy::measured(const Measurement& measurement) {
  output_->whole(Said::metric);
  write_measurement(*output_, measurement);
}

// A trace holds only an object's text, and a loan may be over before the event is committed.
void Deputy::traced(const Value& event) {
  output_->whole(Said::event);
  write_value(*output_, event, [](Writer& bytes, const Value& object) {
    bytes.whole(0);
    bytes.text(object.to_source());
  });
}

}  // namespace conatus::engine::cluster
