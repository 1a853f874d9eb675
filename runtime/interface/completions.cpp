#include "runtime/interface/completions.h"

#include <algorithm>
#include <mutex>

#include "runtime/agent/waiting.h"
#include "runtime/interface/exceptions.h"
#include "runtime/interface/tickets.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"

namespace conatus {

struct Completion::Handle {
  explicit Handle(std::shared_ptr<Completions::Ticket> held) : ticket(std::move(held)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory.
  ~Handle() { ticket->finish(true, reason()); }

  // Never freed, since a thread may drop a completion while the process exits.
  static const Value& reason() {
    static const auto* const text = new Value("its Completion was dropped without being used");
    return *text;
  }

  std::shared_ptr<Completions::Ticket> ticket;
};

void Completion::succeed() const {
  if (handle_) handle_->ticket->finish(false, std::nullopt);
}

void Completion::succeed(const Value& result) const {
  if (handle_) handle_->ticket->finish(false, result);
}

void Completion::fail(const Value& reason) const {
  if (handle_) handle_->ticket->finish(true, reason);
}

void Completion::fail(const Value& reason, std::vector<Value> annotations) const {
  if (handle_) handle_->ticket->finish(true, reason, Value::list(std::move(annotations)));
}

bool Completion::is_cancelled() const {
  if (!handle_) return true;
  const Completions::Ticket& ticket = *handle_->ticket;
  const std::scoped_lock lock(ticket.inbox->mutex);
  return ticket.is_unwanted && !ticket.is_finished;
}

void Completion::on_cancel(std::function<void()> cancel) const {
  Completions::on_cancel(*this, std::move(cancel));
}

void Completions::on_cancel(const Completion& completion, Callback callback) {
  if (!completion.handle_) return;
  Ticket& ticket = *completion.handle_->ticket;
  const std::scoped_lock lock(ticket.inbox->mutex);
  if (ticket.is_finished) return;
  ticket.is_unwanted ? ticket.inbox->add(ticket.inbox->posted, callback)
                     : ticket.on_cancel.push_back(std::move(callback));
}

Completions::Completions(engine::Clock& clock) : inbox_(std::make_shared<Inbox>()), clock_(&clock) {
  inbox_->clock = &clock;
}

Completions::Start Completions::start(engine::Agent& agent, bool is_slow) {
  return open(std::make_shared<Ticket>(
      Ticket{inbox_, ++last_number_, &agent, agent.intentions().current(), is_slow}));
}

Completions::Start Completions::start_elsewhere(Finish finish, bool is_slow) {
  return open(std::make_shared<Ticket>(
      Ticket{inbox_, ++last_number_, nullptr, nullptr, is_slow, std::move(finish)}));
}

Completions::Start Completions::open(const std::shared_ptr<Ticket>& ticket) {
  open_.emplace_hint(open_.end(), ticket->number, ticket);
  if (ticket->is_slow) slow_.emplace_hint(slow_.end(), ticket->number, ticket.get());
  return {completion_of(ticket), std::make_unique<Link>(ticket)};
}

Completion Completions::completion_of(std::shared_ptr<Ticket> ticket) {
  return Completion(std::make_shared<Completion::Handle>(std::move(ticket)));
}

Completions::Ticket* Completions::ticket_of(const Completion& completion) {
  return completion.handle_ ? completion.handle_->ticket.get() : nullptr;
}

void Completions::watch(const Completion& completion, Watcher watcher) {
  completion.handle_->ticket->watcher = std::move(watcher);
}

void Completions::post(Callback work) {
  const std::scoped_lock lock(inbox_->mutex);
  inbox_->add(inbox_->posted, work);
}

std::vector<Callback> Completions::take_news(const Translator& translator) {
  std::vector<Callback> calls;
  std::vector<std::uint64_t> finished;
  std::vector<std::shared_ptr<Ticket>> cancelled;
  {
    const std::scoped_lock lock(inbox_->mutex);
    finished.swap(inbox_->finished);
    // Threads cancel in any order.
    std::ranges::sort(inbox_->cancelled);
    for (const std::uint64_t number : std::exchange(inbox_->cancelled, {})) {
      Ticket& ticket = *cancelled.emplace_back(std::move(open_.extract(number).mapped()));
      slow_.erase(number);
      if (ticket.watcher) ticket.watcher("cancelled", nullptr);
      std::ranges::move(std::exchange(ticket.on_cancel, {}), std::back_inserter(calls));
    }
    std::ranges::move(std::exchange(inbox_->posted, {}), std::back_inserter(calls));
  }
  for (const std::uint64_t number : finished) {
    const auto found = open_.find(number);
    if (found != open_.end() && (!found->second->is_slow || !clock_->is_simulated()))
      end(*found->second, translator);
  }
  return calls;
}

bool Completions::end_oldest_slow(const Translator& translator) {
  Ticket& oldest = *slow_.begin()->second;
  {
    const std::scoped_lock lock(inbox_->mutex);
    if (!clock_->is_simulated() || !oldest.is_finished || oldest.is_unwanted) return false;
  }
  end(oldest, translator);
  return true;
}

void Completions::end(Ticket& ticket, const Translator& translator) {
  {
    const std::scoped_lock lock(inbox_->mutex);
    ticket.is_unwanted = true;
  }
  if (ticket.watcher) {
    const Value* reason = ticket.has_failed && ticket.outcome ? &*ticket.outcome : nullptr;
    ticket.watcher(ticket.has_failed ? "failed" : "done", reason);
  }
  ticket.finish_elsewhere
      ? ticket.finish_elsewhere(ticket.has_failed, ticket.outcome, ticket.annotations)
      : conclude(*ticket.agent, *ticket.intention, ticket.is_slow, ticket.has_failed,
                 ticket.outcome, translator, ticket.annotations);
  const std::uint64_t number = ticket.number;
  slow_.erase(number);
  open_.erase(number);
}

void Completions::conclude(engine::Agent& agent, engine::Intention& intention, bool is_slow,
                           bool has_failed, const std::optional<Value>& outcome,
                           Translator translator, const std::optional<Value>& annotations) {
  using namespace engine;
  Wait& wait = *intention.wait;
  const KnownName error = is_slow ? KnownName("internal_action") : KnownName("action_failed");
  try {
    const Term term = outcome ? translator.term(*outcome) : Term();
    if (has_failed) {
      wait.action->failure = make_failure(error, brief(to_text(term)));
      if (annotations) {
        wait.action->failure->annotations = translator.term(*annotations);
      } else if (!is_slow) {
        wait.action->failure->annotations =
            make_pair(make_structure(Term::atom("env_failure_reason"), term), Term::nil());
      }
    } else if (!wait.awaited.is_empty()) {
      wait.action->result = term;
    }
  } catch (const std::runtime_error& problem) {
    wait.action->failure = make_failure(error, problem.what());
  }
  static_cast<engine::System&>(agent.host()).scheduler().visit(agent, [&] {
    waiting::wake(agent, intention);
  });
}

std::vector<Callback> Completions::close() {
  std::vector<Callback> calls;
  std::vector<Callback> unused;
  const std::scoped_lock lock(inbox_->mutex);
  inbox_->clock = nullptr;
  unused.swap(inbox_->posted);
  for (const auto& [number, ticket] : open_) {
    ticket->is_unwanted = true;
    std::ranges::move(std::exchange(ticket->on_cancel, {}), std::back_inserter(calls));
  }
  return calls;
}

}  // namespace conatus
