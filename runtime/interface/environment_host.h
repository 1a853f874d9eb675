// Joins a system to its environment and its slow actions.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "conatus/environment.h"
#include "runtime/interface/completions.h"
#include "runtime/interface/percepts.h"

namespace conatus::engine {

class NativeHost;

class EnvironmentHost final : public World, public EnvironmentPort {
 public:
  // The host's system need not exist until open().
  explicit EnvironmentHost(NativeHost& host) : host_(&host) {}

  void open(System& system);
  void set_seed(std::uint64_t seed) { random_ = Random(scramble(seed)); }
  // If making it throws, whatever it had set going is forgotten.
  void set_environment(const Declaration& declaration, const Value& call);
  // On a rank other than 0, instead.
  void set_environment_elsewhere() { is_environment_elsewhere_ = true; }
  // Hands the environment an action, and gives what its intention has to hold while it waits.
  [[nodiscard]] std::unique_ptr<PendingAction> perform(
      const Member& agent, std::uint64_t intention, absl::FunctionRef<Completions::Start()> start,
      absl::FunctionRef<Value()> action);
  // The same for an action that a binding has taken over, and does not want after all.
  void pass_on(const std::string& agent, std::uint64_t intention, const Value& action,
               Completion done);
  // Gives the agent those of its percepts that it does not have.
  void show_percepts(Agent& agent) { percepts_->greet(agent); }
  // Cancels what is under way, and destroys the environment.
  void close();
  // From now on what the environment prints and traces is dropped, or is not.
  void mute(bool is_muted) { is_muted_ = is_muted; }
  [[nodiscard]] bool is_starting() const { return is_starting_; }
  // A tool's, which is called between rounds after each Clock::announce().
  void set_news_listener(std::function<void()> listener) { news_listener_ = std::move(listener); }
  // Does `work` between rounds, once the clock has moved on that far.
  void call_after(Time delay, std::function<void()> work);
  [[nodiscard]] const Environment* environment() const { return environment_.get(); }
  // With the terms that keep their names alive.
  [[nodiscard]] const std::vector<std::pair<Value, Term>>& offers() const { return offers_; }
  // What fetch_percepts() gives, on the rank that has the environment.
  [[nodiscard]] std::vector<Value> percepts_of(const Member& agent, std::size_t offer,
                                               bool subscribes);
  [[nodiscard]] Completions& completions() { return *completions_; }
  [[nodiscard]] bool has_own_environment() const {
    return environment_ != nullptr || is_environment_elsewhere_;
  }

  // Workspaces count.
  [[nodiscard]] bool has_environment() const override;
  void act(Agent& agent, const Term& action) override;
  [[nodiscard]] std::vector<Term> fetch_percepts(const Member& agent, std::size_t offer,
                                                 bool subscribes) override;
  void joined(Agent& agent) override;
  void left(Agent& agent) override;
  void measured(const Member& agent, const Measurement& measurement) override;
  void recorded(const Member& agent, const Value& row) override;
  void call_back(std::uint64_t number) override;
  void take_news() override;
  [[nodiscard]] bool awaits_rest() const override;
  Rest rest(bool has_changed) override;
  void settle_early() override;
  void end_instant() override;
  void stopped() override;

  void add_percept(const Value& percept) override { World::add_percept("", percept); }
  void remove_percept(const Value& pattern) override { World::remove_percept("", pattern); }
  void add_percept(std::span<const std::string> agents, const Value& percept) override;
  void remove_percept(std::span<const std::string> agents, const Value& pattern) override;
  void offer_percepts(const Value& pattern) override;
  [[nodiscard]] double now() const override;
  void wake_after(double milliseconds, Value token) override;
  void wake_on_cancel(const Completion& done, Value token) override {
    Completions::on_cancel(done, std::move(token));
  }
  void after(double milliseconds, std::function<void()> work) override;
  void post(std::function<void()> work) override { completions_->post(guarded(std::move(work))); }
  void keep_alive(bool is_alive) override { keeps_alive_ = is_alive; }
  [[nodiscard]] double random() override { return random_.fraction(); }
  [[nodiscard]] Value parameter(const std::string& name) const override;
  [[nodiscard]] const std::map<std::string, Value>& parameters() const override;
  [[nodiscard]] bool declares_agent(const std::string& name) const override;
  void metric(const std::string& name, double value) override;
  void trace(const Value& event) override;
  [[nodiscard]] bool is_traced() const override;
  [[nodiscard]] std::string read_file(const std::string& name) override;
  void print(std::string_view line) override;
  [[nodiscard]] std::filesystem::path folder() const override;
  void stop(int exit_status) override { system_->scheduler().stop(Time(), exit_status); }
  void abort(const std::string& message) override;
  [[nodiscard]] bool is_interrupted() const override;

 private:
  template <typename>
  friend struct Layout;

  struct Move {
    std::string agent;
    bool joins = false;
  };

  // What the environment was made from, so that a snapshot can make it again.
  struct Start {
    Value call = 0;
    Random random;
    std::map<std::string, Value> parameters;
  };

  // Tells the observer how the action ends.
  void watch(const Completion& completion, const std::string& agent, const Value& action);
  // Runs a user's code. An exception from it ends the run.
  void guard(absl::FunctionRef<void()> work);
  void call(const Callback& callback);
  // The same for later, unless its environment has failed to start by then.
  [[nodiscard]] std::function<void()> guarded(std::function<void()> work);
  void announce_move(const Agent& agent, bool joins);
  void tell_of_moves();

  NativeHost* host_;
  System* system_ = nullptr;
  std::unique_ptr<Completions> completions_;
  std::unique_ptr<Percepts> percepts_;
  std::unique_ptr<Environment> environment_;
  std::optional<Start> start_;
  std::vector<std::pair<Value, Term>> offers_;
  std::mutex subscribing_;
  std::deque<Move> moves_;                       // Told between rounds, when a new agent is whole.
  std::map<std::uint64_t, Callback> callbacks_;  // By the numbers of their timers.
  std::function<void()> news_listener_;
  Random random_;
  std::atomic<int> failed_starts_ = 0;
  bool keeps_alive_ = false;
  bool is_starting_ = false;
  bool is_muted_ = false;
  bool has_aborted_ = false;
  bool is_environment_elsewhere_ = false;
};

}  // namespace conatus::engine
