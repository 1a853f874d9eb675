#include "runtime/interface/environment_host.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "runtime/agent/waiting.h"
#include "runtime/interface/exceptions.h"
#include "runtime/interface/native_host.h"
#include "runtime/interface/value_call.h"

namespace conatus::engine {

void EnvironmentHost::open(System& system) {
  system_ = &system;
  completions_ = std::make_unique<Completions>(system.clock());
  percepts_ = std::make_unique<Percepts>(system);
}

void EnvironmentHost::set_environment(const Declaration& declaration, const Value& call) {
  const Signature signature(declaration);
  if (!signature.accepts(call.size()))
    throw Error(fmt::format("expected {}, but got {}", signature.text(), call.to_string()));
  try {
    Start start = {call, random_, host_->parameters().all()};
    is_starting_ = true;
    const absl::Cleanup started = [this] { is_starting_ = false; };
    ValueCall invocation(declaration.native.signature.c_str(), call, this, host_->translator());
    environment_ = declaration.native.environment(invocation);
    if (!environment_) throw Error(fmt::format("{} gave no environment", signature.name()));
    start_ = std::move(start);
  } catch (...) {
    ++failed_starts_;
    std::erase_if(callbacks_,
                  [](const auto& each) { return std::holds_alternative<Value>(each.second); });
    keeps_alive_ = false;
    percepts_->clear();
    system_->offered_percepts.clear();
    offers_.clear();
    throw;
  }
  for (Agent& each : system_->population().agents()) {
    announce_move(each, true);
    if (offers_.empty() || !each.turns().has_had_turn) continue;
    each.turns().has_had_turn = false;  // So that its next one subscribes it.
    system_->scheduler().wake(each);
  }
}

void EnvironmentHost::close() {
  if (environment_) guard([&] { environment_->closing(); });
  for (const Callback& cancel : completions_->close()) call(cancel);
  host_->binding_host().close();
  host_->artifact_host().close();
  environment_.reset();
  system_->offered_percepts.clear();
  offers_.clear();
}

void EnvironmentHost::guard(absl::FunctionRef<void()> work) {
  try {
    work();
  } catch (...) {
    abort(message_of_current_exception());
  }
}

void EnvironmentHost::call(const Callback& callback) {
  const Value* token = std::get_if<Value>(&callback);
  if (token == nullptr) return guard(std::get<std::function<void()>>(callback));
  if (host_->services().wake(*token)) return;
  guard([&] {
    if (!host_->artifact_host().wake(*token) && environment_) environment_->woken(*token);
  });
}

std::function<void()> EnvironmentHost::guarded(std::function<void()> work) {
  return [this, failures = failed_starts_.load(), work = std::move(work)] {
    if (failures == failed_starts_) guard(work);
  };
}

void EnvironmentHost::abort(const std::string& message) {
  if (!std::exchange(has_aborted_, true))
    host_->observer().reported(syntax::error({}, "the environment failed: " + message));
  stop(1);
}

void EnvironmentHost::act(Agent& agent, const Term& action) {
  RemoteCalls* remote = host_->remote_calls();
  std::unique_ptr<PendingAction> pending =
      remote != nullptr ? remote->act(agent, action)
                        : perform(
                              agent, agent.intentions().current()->id,
                              [&] { return completions_->start(agent, false); },
                              [&] { return host_->translator().value(action); });
  if (agent.intentions().current()->state == Intention::State::running)
    waiting::wait_for(agent, std::move(pending), action);
}

std::unique_ptr<PendingAction> EnvironmentHost::perform(
    const Member& agent, std::uint64_t intention, absl::FunctionRef<Completions::Start()> start,
    absl::FunctionRef<Value()> action) {
  tell_of_moves();
  auto [completion, pending] = start();
  try {
    const std::string name(agent.name().text());
    const Value value = action();
    if (Observer& observer = host_->observer(); observer.wants_actions()) {
      observer.acted(name, value, "started", nullptr);
      watch(completion, name, value);
    }
    Policy* policy = agent.is_remote
                         ? nullptr
                         : static_cast<const Agent&>(agent).policy_for(&binding::Hooks::act);
    policy != nullptr ? policy->act(value, completion)
                      : pass_on(name, intention, value, completion);
  } catch (...) {
    completion.fail(message_of_current_exception());
  }
  return std::move(pending);
}

void EnvironmentHost::watch(const Completion& completion, const std::string& agent,
                            const Value& action) {
  Completions::watch(completion, [=, this](std::string_view state, const Value* reason) {
    if (!is_muted_) host_->observer().acted(agent, action, state, reason);
  });
}

void EnvironmentHost::pass_on(const std::string& agent, std::uint64_t intention,
                              const Value& action, Completion done) {
  tell_of_moves();
  if (host_->artifact_host().act(agent, intention, action, done)) return;
  if (!environment_)
    return done.fail(fmt::format("there is no environment to carry out {}", action.to_string()));
  environment_->act(agent, action, std::move(done));
}

bool EnvironmentHost::has_environment() const {
  return has_own_environment() || host_->artifact_host().is_open();
}

void EnvironmentHost::joined(Agent& agent) {
  host_->observer().joined(agent);
  host_->artifact_host().note_move(agent, true);
  announce_move(agent, true);
  host_->binding_host().joined(agent);
  // `agent` may only stand for one on another rank.
  if (host_->services().has_started())
    host_->services().joined(*system_->find_member(agent.name()));
}

void EnvironmentHost::left(Agent& agent) {
  host_->observer().left(agent);
  host_->artifact_host().note_move(agent, false);
  announce_move(agent, false);
  host_->binding_host().left(agent);
  if (host_->services().has_started()) host_->services().left(*system_->find_member(agent.name()));
  if (!environment_) percepts_->forget(std::string(agent.name().text()));  // A binding's.
}

void EnvironmentHost::announce_move(const Agent& agent, bool joins) {
  if (!environment_) return;
  moves_.push_back({std::string(agent.name().text()), joins});
  system_->clock().announce();
}

void EnvironmentHost::tell_of_moves() {
  guard([&] { host_->artifact_host().tell_of_moves(); });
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

void EnvironmentHost::measured(const Member& agent, const Measurement& measurement) {
  host_->measure(measurement, {std::string(agent.name().text()), agent.number});
}

void EnvironmentHost::recorded(const Member& agent, const Value& row) {
  host_->record(agent.name().text(), row);
}

// A run that is to be saved needs its environment to finish the round, and to give its state.
bool EnvironmentHost::is_interrupted() const {
  return system_->clock().is_interrupted() && !(system_->options().is_saved && environment_);
}

void EnvironmentHost::end_instant() { host_->end_instant(); }

void EnvironmentHost::take_news() {
  if (news_listener_) news_listener_();
  host_->binding_host().take_news();
  for (const Callback& each : completions_->take_news(host_->translator())) call(each);
  tell_of_moves();
}

bool EnvironmentHost::awaits_rest() const {
  return has_own_environment() || completions_->has_slow() || host_->services().has_started();
}

EnvironmentPort::Rest EnvironmentHost::rest(bool has_changed) {
  if (completions_->has_slow() && system_->clock().is_simulated()) {
    return completions_->end_oldest_slow(host_->translator()) ? Rest::disturbed : Rest::held;
  }
  if (environment_ && has_changed) {
    guard([&] { environment_->settled(); });
    return Rest::disturbed;
  }
  if (host_->services().settle()) return Rest::disturbed;
  const bool is_expecting = host_->binding_host().rest();
  if (system_->clock().has_news()) return Rest::disturbed;
  return keeps_alive_ || is_expecting || completions_->has_slow() ? Rest::open : Rest::closed;
}

// Services go on waiting, since a tick that came early would give a wrong result.
void EnvironmentHost::settle_early() {
  if (environment_) guard([&] { environment_->settled(); });
}

void EnvironmentHost::add_percept(std::span<const std::string> agents, const Value& percept) {
  const System::Scope scope(*system_);
  percepts_->add(agents, host_->translator().literal(percept));
}

void EnvironmentHost::remove_percept(std::span<const std::string> agents, const Value& pattern) {
  const System::Scope scope(*system_);
  percepts_->remove(agents, host_->translator().literal(pattern));
}

void EnvironmentHost::offer_percepts(const Value& pattern) {
  constexpr std::size_t most = 32;
  if (environment_ || offers_.size() == most)
    throw Error("an environment may offer 32 kinds of percept, and only while it is being made");
  const System::Scope scope(*system_);
  const Term literal = host_->translator().literal(pattern);
  if (!Key::exists_for(literal)) throw Error("cannot offer the percepts " + pattern.to_string());
  offers_.emplace_back(pattern, literal);
  system_->offered_percepts.emplace_back(literal);
}

std::vector<Value> EnvironmentHost::percepts_of(const Member& agent, std::size_t offer,
                                                bool subscribes) {
  const std::scoped_lock lock(subscribing_);
  const std::string name(agent.name().text());
  const Value& pattern = offers_.at(offer).first;
  std::vector<Value> found = environment_->percepts(name, pattern);
  if (!subscribes) return found;
  for (const Value& each : found) percepts_->record(name, host_->translator().literal(each));
  environment_->subscribed(name, pattern);
  return found;
}

std::vector<Term> EnvironmentHost::fetch_percepts(const Member& agent, std::size_t offer,
                                                  bool subscribes) {
  RemoteCalls* remote = host_->remote_calls();
  std::vector<Term> terms;
  for (const Value& each :
       remote != nullptr ? remote->subscribe(agent, offer) : percepts_of(agent, offer, subscribes))
    terms.push_back(host_->translator().literal(each));
  return terms;
}

void EnvironmentHost::stopped() {
  if (environment_) guard([&] { environment_->stopped(); });
}

double EnvironmentHost::now() const { return host_->now(); }

void EnvironmentHost::call_after(Time delay, std::function<void()> work) {
  const System::Scope scope(*system_);
  callbacks_.emplace(system_->scheduler().call_back_after(delay), std::move(work));
}

void EnvironmentHost::call_back(std::uint64_t number) {
  const auto timer = callbacks_.extract(number);
  if (!timer) return;  // Its environment failed to start.
  // A function here is a tool's, or is guarded already.
  const auto* work = std::get_if<std::function<void()>>(&timer.mapped());
  work != nullptr ? (*work)() : call(timer.mapped());
}

void EnvironmentHost::wake_after(double milliseconds, Value token) {
  const System::Scope scope(*system_);
  callbacks_.emplace(system_->scheduler().call_back_after(from_milliseconds(milliseconds)),
                     std::move(token));
}

void EnvironmentHost::after(double milliseconds, std::function<void()> work) {
  call_after(from_milliseconds(milliseconds), guarded(std::move(work)));
}

Value EnvironmentHost::parameter(const std::string& name) const {
  return host_->parameters().get(name);
}

const std::map<std::string, Value>& EnvironmentHost::parameters() const {
  return host_->parameters().all();
}

bool EnvironmentHost::declares_agent(const std::string& name) const {
  return host_->declares_agent(name);
}

void EnvironmentHost::metric(const std::string& name, double value) {
  host_->measure({name, value}, {});
}

void EnvironmentHost::trace(const Value& event) {
  if (!is_muted_) host_->observer().traced("", event);
}

bool EnvironmentHost::is_traced() const { return host_->observer().wants_events(); }

std::string EnvironmentHost::read_file(const std::string& name) {
  return host_->read_file(
      name, [&](const syntax::Diagnostic& each) { host_->observer().reported(each); });
}

void EnvironmentHost::print(std::string_view line) {
  if (!is_muted_) host_->observer().printed("environment", line);
}

std::filesystem::path EnvironmentHost::folder() const { return system_->programs().base_folder(); }

}  // namespace conatus::engine
