#include "embed/snapshot/pending_actions.h"

#include <fmt/format.h>

#include "runtime/interface/tickets.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

void archive_tokens(Archive& state, std::vector<Callback>& callbacks, std::string_view source) {
  callbacks.resize(state.count(callbacks.size()));
  for (Callback& each : callbacks) snapshot::archive_token(state, each, source);
}

}  // namespace

void snapshot::archive_token(Archive& state, Callback& callback, std::string_view source) {
  if (state.is_restoring()) callback.emplace<Value>(0);
  Value* token = std::get_if<Value>(&callback);
  if (token == nullptr)
    throw Error(fmt::format("a function given to {} is still to be called", source));
  state(*token);
}

void Layout<Completions>::tickets(Archive& state) {
  Completions& completions = all();
  Completions::Inbox& inbox = *completions.inbox_;
  const std::scoped_lock lock(inbox.mutex);
  state(completions.last_number_, inbox.finished, inbox.cancelled);
  // What a new environment has posted already stays.
  std::vector<Callback> posted = state.is_restoring() ? std::vector<Callback>() : inbox.posted;
  archive_tokens(state, posted, "World::post()");
  if (state.is_restoring()) inbox.posted.insert(inbox.posted.begin(), posted.begin(), posted.end());

  auto next = completions.open_.begin();
  for (std::size_t left = state.count(completions.open_.size()); left > 0; --left) {
    const auto ticket = state.is_restoring()
                            ? std::make_shared<Completions::Ticket>(completions.inbox_)
                            : next++->second;
    state(ticket->number, ticket->is_slow, ticket->is_finished, ticket->has_failed,
          ticket->is_unwanted, ticket->outcome, ticket->annotations);
    if (!ticket->is_slow) archive_tokens(state, ticket->on_cancel, "Completion::on_cancel()");
    if (ticket->is_finished) finished_.insert(ticket->number);
    if (!state.is_restoring()) continue;
    state.require(completions.open_.emplace(ticket->number, ticket).second);
    if (ticket->is_slow) completions.slow_.emplace(ticket->number, ticket.get());
  }
  const std::set cancelled(inbox.cancelled.begin(), inbox.cancelled.end());
  state.require(cancelled.size() == inbox.cancelled.size() &&
                std::ranges::all_of(cancelled, [&](std::uint64_t number) {
                  return completions.open_.contains(number) &&
                         completions.open_.at(number)->is_unwanted;
                }));
}

bool Layout<Completions>::is_open(const Completions::Ticket& ticket) const {
  return ticket.inbox == all().inbox_ && all().open_.contains(ticket.number);
}

bool Layout<Completions>::is_closed() const { return all().inbox_->clock == nullptr; }

void Layout<Completions>::link(Archive& state, Agent& agent, Intention& intention) {
  std::unique_ptr<PendingAction>& action = intention.wait->action;
  const auto* link = dynamic_cast<const Completions::Link*>(action.get());
  const std::uint64_t number =
      state.pass(link != nullptr && is_open(link->ticket()) ? link->ticket().number : 0);
  if (!state.is_restoring()) return;
  if (number == 0) return void(action = std::make_unique<PendingAction>());
  const auto found = all().open_.find(number);
  state.require(found != all().open_.end() && found->second->agent == nullptr);
  found->second->agent = &agent;
  found->second->intention = &intention;
  action = std::make_unique<Completions::Link>(found->second);
}

// One that has ended only has to know whether it was cancelled.
void Layout<Completions>::completion(Archive& state, Completion& completion) {
  const Completions::Ticket* ticket = Completions::ticket_of(completion);
  const std::uint64_t number =
      state.pass(ticket != nullptr && is_open(*ticket) ? ticket->number : 0);
  if (number != 0) {
    state.require(all().open_.contains(number));
    const auto [entry, is_new] = held_.try_emplace(number, completion);
    if (!state.is_restoring()) return;
    if (is_new) entry->second = Completions::completion_of(all().open_.at(number));
    completion = entry->second;
  } else if (const bool is_cancelled = state.pass(completion.is_cancelled());
             state.is_restoring()) {
    completion =
        Completions::completion_of(std::make_shared<Completions::Ticket>(Completions::Ticket{
            .inbox = all().inbox_, .is_finished = !is_cancelled, .is_unwanted = true}));
  }
}

void Layout<Completions>::require_all_held() const {
  const std::scoped_lock lock(all().inbox_->mutex);
  for (const auto& [number, ticket] : all().open_) {
    if (ticket->is_unwanted) continue;
    if (ticket->agent == nullptr) throw Error("no intention waits for an action that is under way");
    const bool is_held = held_.contains(number) && (!ticket->is_slow || ticket->on_cancel.empty());
    if (is_held || finished_.contains(number)) continue;
    const Frame* frame = ticket->intention->top.get();
    const Step* step = frame != nullptr ? frame->step() : nullptr;
    throw Error(fmt::format("agent {}: it waits for {}, whose work no archive() holds",
                            ticket->agent->name().text(),
                            step != nullptr ? abridged(step->formula) : "an action"));
  }
}

void Layout<Completions>::watch_again() {
  if (!host_->observer().wants_actions()) return;
  for (const auto& [number, completion] : held_) {
    const Completions::Ticket& ticket = *Completions::ticket_of(completion);
    if (ticket.is_slow || ticket.is_unwanted) continue;
    host_->environment_host().watch(completion, std::string(ticket.agent->name().text()),
                                    host_->translator().value(ticket.intention->wait->awaited));
  }
}

}  // namespace conatus::engine
