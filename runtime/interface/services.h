// Joins a system to the services that its libraries have declared.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <memory>
#include <mutex>
#include <vector>

#include "conatus/service.h"
#include "runtime/agent/member.h"

namespace conatus::engine {

class NativeHost;

class Services {
 public:
  using Create = std::unique_ptr<Service> (*)(ServiceHost&);

  explicit Services(NativeHost& host);
  Services(const Services&) = delete;
  Services& operator=(const Services&) = delete;
  ~Services();

  // Throws Error if the name is taken.
  [[nodiscard]] detail::ServiceSlot& add(std::string name, Create create);
  [[nodiscard]] bool has_started() const { return has_started_; }

  // On rank 0, where the services are. The agent may be on any rank.
  void joined(Member& agent);
  void left(const Member& agent);
  // Gives whether the timer with that token was a service's.
  bool wake(const Value& token);
  // Gives whether one has changed anything. The later ones then wait for the next call.
  [[nodiscard]] bool settle();

 private:
  class Slot;

  // Of those that have started, until `work` gives true. An exception ends the run.
  bool until_true(absl::FunctionRef<bool(Slot&, Service&)> work);

  NativeHost* host_;
  std::vector<std::unique_ptr<Slot>> slots_;
  std::mutex starting_;
  bool has_started_ = false;
  absl::flat_hash_map<std::uint64_t, Member*> agents_;  // Empty until one has started.
};

}  // namespace conatus::engine
