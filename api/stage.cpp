#include "api/stage.h"

#include "api/exceptions.h"
#include "api/session.h"

namespace conatus::engine {

void Stage::open(System& system) {
  system_ = &system;
  errands_ = std::make_unique<Errands>(system.clock());
  percepts_ = std::make_unique<Percepts>(system);
}

void Stage::set_environment(absl::FunctionRef<std::unique_ptr<Environment>()> create) {
  try {
    environment_ = create();
  } catch (...) {
    ++failed_starts_;
    keeps_alive_ = false;
    percepts_->clear();
    throw;
  }
  for (Resident* each = system_->population().oldest(); each != nullptr; each = each->newer)
    announce_move(*each, true);
}

void Stage::close() {
  for (const std::function<void()>& cancel : errands_->close()) guard(cancel);
  environment_.reset();
}

void Stage::guard(absl::FunctionRef<void()> work) {
  try {
    work();
  } catch (...) {
    abort(message_of_current_exception());
  }
}

std::function<void()> Stage::guarded(std::function<void()> work) {
  return [this, failures = failed_starts_.load(), work = std::move(work)] {
    if (failures == failed_starts_) guard(work);
  };
}

void Stage::abort(const std::string& message) {
  if (!std::exchange(has_aborted_, true))
    session_->listener().reported(syntax::error({}, "the environment failed: " + message));
  stop(1);
}

void Stage::act(Agent& agent, const Term& action) {
  Relay* relay = session_->relay();
  std::unique_ptr<Errand> errand = relay != nullptr
                                       ? relay->act(agent, action)
                                       : perform(
                                             agent, [&] { return errands_->start(agent, false); },
                                             [&] { return session_->translator().value(action); });
  if (agent.current()->state == Intention::State::running)
    agent.wait_for(std::move(errand), action);
}

std::unique_ptr<Errand> Stage::perform(const Member& agent,
                                       absl::FunctionRef<Errands::Start()> start,
                                       absl::FunctionRef<Value()> action) {
  tell_of_moves();
  auto [completion, errand] = start();
  try {
    const std::string name(agent.name().text());
    const Value value = action();
    if (Listener& listener = session_->listener(); listener.wants_actions()) {
      listener.acted(name, value, "started", nullptr);
      Errands::watch(completion,
                     [&listener, name, value](std::string_view state, const Value* reason) {
                       listener.acted(name, value, state, reason);
                     });
    }
    environment_->act(name, value, completion);
  } catch (...) {
    completion.fail(message_of_current_exception());
  }
  return std::move(errand);
}

void Stage::joined(Agent& agent) {
  session_->listener().joined(agent);
  announce_move(agent, true);
}

void Stage::left(Agent& agent) {
  session_->listener().left(agent);
  announce_move(agent, false);
}

void Stage::announce_move(const Agent& agent, bool joins) {
  if (!environment_) return;
  moves_.push_back({std::string(agent.name().text()), joins});
  system_->clock().announce();
}

void Stage::tell_of_moves() {
  while (!moves_.empty()) {
    const Move move = std::move(moves_.front());
    moves_.pop_front();
    guard([&] {
      if (!move.joins) {
        environment_->left(move.agent);
        return percepts_->forget(move.agent);
      }
      if (Member* agent = system_->find_member(Term::atom(move.agent))) percepts_->greet(*agent);
      environment_->joined(move.agent);
    });
  }
}

void Stage::take_news() {
  for (const std::function<void()>& call : errands_->take_news(session_->translator())) guard(call);
  tell_of_moves();
}

EnvironmentPort::Rest Stage::rest(bool has_changed) {
  if (errands_->has_slow() && system_->clock().is_simulated()) {
    return errands_->end_oldest_slow(session_->translator()) ? Rest::disturbed : Rest::held;
  }
  if (environment_ && has_changed) {
    guard([&] { environment_->settled(); });
    return Rest::disturbed;
  }
  return keeps_alive_ || errands_->has_slow() ? Rest::open : Rest::closed;
}

void Stage::add_percept(const std::string& agent, const Value& percept) {
  percepts_->add(agent, session_->translator().literal(percept));
}

void Stage::remove_percept(const std::string& agent, const Value& pattern) {
  percepts_->remove(agent, session_->translator().literal(pattern));
}

double Stage::now() const { return session_->now(); }

void Stage::after(double milliseconds, std::function<void()> work) {
  system_->call_after(from_milliseconds(milliseconds), guarded(std::move(work)));
}

Value Stage::parameter(const std::string& name) const { return session_->parameters().get(name); }

void Stage::metric(const std::string& name, double value) { session_->measure({name, value}, {}); }

void Stage::trace(const Value& event) { session_->listener().traced("", event); }

bool Stage::is_traced() const { return session_->listener().wants_events(); }

std::string Stage::read_file(const std::string& name) {
  return session_->read_file(
      name, [&](const syntax::Diagnostic& each) { session_->listener().reported(each); });
}

void Stage::print(std::string_view line) { session_->listener().printed("environment", line); }

std::filesystem::path Stage::folder() const { return system_->programs().base_folder(); }

}  // namespace conatus::engine
