// Actions that are under way outside the agents, and all else that other threads hand in.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "conatus/context.h"
#include "runtime/interface/translator.h"
#include "runtime/system/system.h"

namespace conatus {

// A user's function to call, or a token to wake the environment with.
using Callback = std::variant<std::function<void()>, Value>;

class Completions {
 public:
  struct Ticket;
  struct Inbox;

  // An action that has started, but for which no intention waits yet.
  struct Start {
    Completion completion;
    std::unique_ptr<engine::PendingAction> pending;
  };

  explicit Completions(engine::Clock& clock);

  // For the agent's running intention. On the simulated clock a slow action holds time still, and
  // ends in its turn; an environment's ends when it says.
  [[nodiscard]] Start start(engine::Agent& agent, bool is_slow);
  // For an intention on another rank, where `finish` is to have conclude() called.
  using Finish = std::function<void(bool has_failed, const std::optional<Value>& outcome,
                                    const std::optional<Value>& annotations)>;
  [[nodiscard]] Start start_elsewhere(Finish finish, bool is_slow);
  // Gives a waiting intention the outcome of its action.
  static void conclude(engine::Agent& agent, engine::Intention& intention, bool is_slow,
                       bool has_failed, const std::optional<Value>& outcome, Translator translator,
                       const std::optional<Value>& annotations = {});
  // `watcher` is told how the action ends, and the reason if it fails.
  using Watcher = std::function<void(std::string_view state, const Value* reason)>;
  static void watch(const Completion& completion, Watcher watcher);
  // From any thread.
  static void on_cancel(const Completion& completion, Callback callback);
  void post(Callback work);

  // Ends and cancels actions. Gives what has to be called now: users' callbacks, in order.
  [[nodiscard]] std::vector<Callback> take_news(const Translator& translator);
  [[nodiscard]] bool has_slow() const { return !slow_.empty(); }
  // On the simulated clock. Gives false if the oldest slow action is still under way.
  bool end_oldest_slow(const Translator& translator);
  // Cancels everything, and gives the callbacks. Nothing is handed in afterwards.
  [[nodiscard]] std::vector<Callback> close();

 private:
  template <typename>
  friend struct engine::Layout;
  class Link;

  [[nodiscard]] static Completion completion_of(std::shared_ptr<Ticket> ticket);
  // Null if it ends nothing.
  [[nodiscard]] static Ticket* ticket_of(const Completion& completion);
  Start open(const std::shared_ptr<Ticket>& ticket);
  void end(Ticket& ticket, const Translator& translator);

  std::shared_ptr<Inbox> inbox_;
  std::map<std::uint64_t, std::shared_ptr<Ticket>> open_;  // By order of issue.
  std::map<std::uint64_t, Ticket*> slow_;
  std::uint64_t last_number_ = 0;
  const engine::Clock* clock_;
};

}  // namespace conatus
