// The actions that are under way. Each has a ticket, which its intention and its Completion name.
#pragma once

#include <map>
#include <set>

#include "runtime/interface/native_host.h"

namespace conatus::engine {

template <>
struct Layout<Completions> {
 public:
  explicit Layout(NativeHost& host) : host_(&host) {}

  // Before either of the next two.
  void tickets(Archive& state);
  // Makes the intention's PendingAction, which is there if it is being saved.
  void link(Archive& state, Agent& agent, Intention& intention);
  void completion(Archive& state, Completion& completion);
  // Throws Error if an action could never end, since nobody has saved its Completion.
  void require_all_held() const;
  // After restoring, for an observer of the environment's actions.
  void watch_again();
  [[nodiscard]] bool is_closed() const;

 private:
  [[nodiscard]] Completions& all() const { return host_->environment_host().completions(); }
  [[nodiscard]] bool is_open(const Completions::Ticket& ticket) const;

  NativeHost* host_;
  std::map<std::uint64_t, Completion> held_;
  std::set<std::uint64_t> finished_;  // When the tickets were saved. A thread may end more.
};

namespace snapshot {

using PendingActions = Layout<Completions>;

// The token of a timer or of a cancellation. `source` names what takes a function in its place.
void archive_token(Archive& state, Callback& callback, std::string_view source);

}  // namespace snapshot
}  // namespace conatus::engine
