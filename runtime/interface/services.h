// Joins a system to the services that its libraries have declared.
#pragma once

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

  // It is as if none had started.
  void close();
  [[nodiscard]] std::vector<std::string> names_of_started() const;
  // Starts it, unless it has started. Throws Error if no library declares it.
  [[nodiscard]] Service& named(const std::string& name);

 private:
  class Slot;

  // Of those that have started, until `work` gives true. An exception ends the run.
  bool until_true(absl::FunctionRef<bool(Slot&, Service&)> work);

  // The size of `agents_` if it has no such number.
  [[nodiscard]] std::size_t place_of(std::uint64_t agent) const;
  [[nodiscard]] Member* find(std::uint64_t agent) const;

  NativeHost* host_;
  std::vector<std::unique_ptr<Slot>> slots_;
  std::mutex starting_;
  bool has_started_ = false;
  // Empty until one has started. It is in the order of their numbers, and one that has left is
  // null. To signal them all, an array is several times quicker than the population's linked list.
  std::vector<std::pair<std::uint64_t, Member*>> agents_;
  std::size_t gone_ = 0;
};

}  // namespace conatus::engine
