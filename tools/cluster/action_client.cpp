#include "tools/cluster/action_client.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "runtime/interface/exceptions.h"
#include "runtime/interface/native_call.h"
#include "runtime/term/print.h"
#include "tools/cluster/remote_call.h"
#include "tools/cluster/shared_state.h"

namespace conatus::engine::cluster {

// Leases end in a round, on any thread.
struct ActionClient::Leases {
  struct Waiter {
    Agent* agent;
    Intention* intention;
    bool is_slow;
  };

  std::mutex mutex;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ended;  // By agent, or zero, and lease.
  std::map<std::uint64_t, Waiter> waiters;
};

class ActionClient::Lease {
 public:
  Lease(std::shared_ptr<Leases> leases, std::uint64_t number, std::uint64_t agent = 0)
      : leases_(std::move(leases)), number_(number), agent_(agent) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() {
    const std::scoped_lock lock(leases_->mutex);
    leases_->waiters.erase(number_);
    leases_->ended.emplace_back(agent_, number_);
  }

  [[nodiscard]] std::uint64_t number() const { return number_; }

 private:
  std::shared_ptr<Leases> leases_;
  std::uint64_t number_;
  std::uint64_t agent_;
};

class ActionClient::RemoteAction final : public PendingAction {
 public:
  RemoteAction(const std::shared_ptr<Leases>& leases, std::uint64_t lease, Agent& agent,
               bool is_slow)
      : lease_(leases, lease, agent.number) {
    const std::scoped_lock lock(leases->mutex);
    leases->waiters.emplace(lease, Leases::Waiter{&agent, agent.intentions().current(), is_slow});
  }

 private:
  Lease lease_;
};

ActionClient::ActionClient(Session& session, Channel& channel)
    : session_(&session), channel_(&channel), leases_(std::make_shared<Leases>()) {
  for (const Declaration& each : session.library().declarations()) {
    const detail::Native& native = each.native;
    is_remote_.push_back(reads_shared_state(native) ||
                         (!native.function && native.touches == Touches::serial));
  }
}

void ActionClient::return_leases() {
  const std::scoped_lock lock(leases_->mutex);
  for (const auto& ended : leases_->ended) {
    channel_->tell(Topic::lease_returned, [&](Writer& out) {
      out.whole(ended.first);
      out.whole(ended.second);
    });
  }
  leases_->ended.clear();
}

std::string ActionClient::ask(Topic topic, Channel::Fill fill) {
  const std::scoped_lock lock(mutex_);
  return_leases();
  return channel_->ask(topic, fill);
}

std::string ActionClient::ask_for(const Origin& origin, Topic topic, Channel::Fill fill) {
  const std::scoped_lock lock(mutex_);
  const absl::Cleanup restore = [&, outer = std::exchange(origin_, &origin)] { origin_ = outer; };
  return ask(topic, fill);
}

// Values.

void ActionClient::write(Writer& out, const Value& value) const {
  write_value(out, value, [&](Writer& bytes, const Value& object) {
    const auto foreign = object.object<Objects::Foreign>();
    if (foreign) return bytes.whole(foreign->loan);
    throw Error(fmt::format(
        "{} is a host object, and cannot travel to rank 0, where this runs; pin the agent there "
        "with at \"0\"",
        to_string(session_->translator().term(object))));
  });
}

Value ActionClient::value(Reader& in) {
  return read_value(in, [&](Reader& bytes) {
    struct Borrowed {
      Objects::Foreign foreign;
      Lease lease;
    };
    const Objects::Foreign foreign = {bytes.whole(), bytes.whole()};
    const std::shared_ptr<Borrowed> borrowed(new Borrowed{foreign, {leases_, foreign.loan}});
    has_borrowed_objects_ = true;
    return Value(std::shared_ptr<Objects::Foreign>(borrowed, &borrowed->foreign));
  });
}

// Users' actions.

// Even a local action goes to rank 0 if that is where its object is.
bool ActionClient::takes(const Declaration& declaration, const Call& call) const {
  const auto is_borrowed = [](const Term& object) {
    const Value* held = Objects::unwrap(object);
    return held != nullptr && held->object<Objects::Foreign>() != nullptr;
  };
  const auto holds_one = [&](const Term& argument) {
    return !codec::find_host_object(argument, is_borrowed).is_empty();
  };
  if (is_remote_[declaration.number]) return true;
  return has_borrowed_objects_ && std::ranges::any_of(call.arguments(), holds_one);
}

// The inputs go along, which saves a callback for each. One that is at fault is left to its own.
std::string ActionClient::start(const Origin& origin) {
  Writer inputs;
  const std::size_t declared = origin.declaration->native.inputs;
  const std::size_t count = declared == SIZE_MAX ? 0 : std::min(declared, origin.call().size());
  for (std::size_t index = 0; index < count; ++index) {
    Writer input;
    try {
      write(input, origin.invocation->argument(index).to_value());
    } catch (const std::runtime_error&) {
      break;
    }
    inputs.append(input);
  }
  return ask_for(origin, Topic::native, [&](Writer& out) {
    out.whole(origin.declaration->number);
    out.whole(agent_of(origin.call()).number);
    out.whole(origin.call().size());
    out.append(inputs);
  });
}

bool ActionClient::action(const Origin& origin) { return Reader(start(origin)).whole<bool>(); }

Value ActionClient::function(const Origin& origin) {
  const std::string answer = start(origin);
  Reader in(answer);
  return value(in);
}

detail::NextAnswer ActionClient::answers(const Origin& origin) {
  return [this, origin, search = std::make_shared<Lease>(leases_, Reader(start(origin)).whole())] {
    const std::string answer =
        ask_for(origin, Topic::next_answer, [&](Writer& out) { out.whole(search->number()); });
    return answer.empty() ? std::nullopt : std::optional(Reader(answer).whole<bool>());
  };
}

void ActionClient::serve_callback(Reader& in, Writer& answer) {
  detail::Invocation& call = *origin_->invocation;
  Context& caller = call.context();
  Agent& agent = agent_of(origin_->call());
  switch (in.whole<Callback>()) {
    case Callback::argument:
      return write(answer, call.argument(in.whole()).to_value());
    case Callback::refusal: {
      const std::size_t index = in.whole();
      std::rethrow_exception(call.refusal(index, in.string()));
    }
    case Callback::unify: {
      const std::size_t index = in.whole();
      const detail::Scratch scratch(call.builder());
      return answer.whole(call.unify(index, call.builder().term(value(in))));
    }
    case Callback::completion:
      origin_->call().require_body();
      *origin_->pending = std::make_unique<RemoteAction>(leases_, in.whole(), agent, true);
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
      const auto [name, number, aggregate, is_series] = read_measurement(in);
      if (is_series) return caller.series(name, number, aggregate);
      return aggregate ? caller.metric(name, number, *aggregate) : caller.metric(name, number);
    }
    case Callback::record:
      return caller.record(value(in));
    case Callback::trace:
      return caller.trace(value(in));
    case Callback::state:
      return keep_state_elsewhere(agent, in.string());
  }
}

// The environment.

// An action that cannot be put to it fails there, as it would in one process.
std::unique_ptr<PendingAction> ActionClient::act(Agent& agent, const Term& action) {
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
    out.whole(agent.intentions().current()->id);
    out.append(body);
  });
  return std::make_unique<RemoteAction>(leases_, Reader(answer).whole(), agent, false);
}

std::vector<Value> ActionClient::subscribe(const Member& agent, std::size_t offer) {
  const std::string answer = ask(Topic::subscription, [&](Writer& out) {
    out.whole(agent.number);
    out.whole(offer);
  });
  Reader in(answer);
  return value(in).items();
}

void ActionClient::take_outcome(Reader& in) {
  const std::uint64_t lease = in.whole();
  const bool has_failed = in.whole<bool>();
  const auto next = [&] { return in.done() ? std::nullopt : std::optional(value(in)); };
  const std::optional<Value> outcome = next();
  const std::optional<Value> annotations = next();
  std::unique_lock lock(leases_->mutex);
  const auto entry = leases_->waiters.extract(lease);
  lock.unlock();
  if (!entry) return;
  const Leases::Waiter& waiter = entry.mapped();
  Completions::conclude(*waiter.agent, *waiter.intention, waiter.is_slow, has_failed, outcome,
                        session_->translator(), annotations);
}

}  // namespace conatus::engine::cluster
