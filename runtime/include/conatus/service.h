// A library's own part of a system, which stands beside any environment.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "conatus/library.h"

namespace conatus {

// What a service can do. It knows agents by Context::agent_number(). The const members may be used
// from any action; the others only between rounds, as in serial actions and a Service's own calls.
class CONATUS_API ServiceHost {
 public:
  ServiceHost(const ServiceHost&) = delete;
  ServiceHost& operator=(const ServiceHost&) = delete;

  // Its tokens go to the environment, so use wake_after() below.
  [[nodiscard]] virtual World& world() = 0;
  // The run's, for random numbers that leave those of the agents and the environment alone.
  [[nodiscard]] virtual std::uint64_t seed() const = 0;
  // Empty if that agent has left.
  [[nodiscard]] virtual std::string_view name_of(std::uint64_t agent) const = 0;
  [[nodiscard]] virtual std::optional<std::uint64_t> find_agent(std::string_view name) const = 0;

  // Calls Service::woken() with `token`.
  virtual void wake_after(double milliseconds, Value token) = 0;
  // These raise +Event with no belief. It wakes only agents that have a plan for it or wait for it.
  virtual void signal(std::span<const std::uint64_t> agents, const Value& event) = 0;
  virtual void signal_all(const Value& event) = 0;

 protected:
  ServiceHost() = default;
  ~ServiceHost() = default;
};

// No agent runs during these calls, but for the first ones of joined(). An exception from one ends
// the run with an error.
class CONATUS_API Service {
 public:
  Service() = default;
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  virtual ~Service() = default;

  // It hears of the agents that there are just after its constructor, perhaps during a round.
  virtual void joined(std::uint64_t /*agent*/) {}
  virtual void left(std::uint64_t /*agent*/) {}
  virtual void woken(const Value& /*token*/) {}
  // Every agent is waiting, and the environment has settled. Gives whether it has changed anything;
  // if so it is called again, once agents have dealt with that, before time moves on.
  virtual bool settled() { return false; }
  // As Environment::archive().
  virtual void archive(Archive& /*state*/) { throw Error("it does not define archive()"); }
};

namespace detail {

class CONATUS_API ServiceSlot {
 public:
  ServiceSlot(const ServiceSlot&) = delete;
  ServiceSlot& operator=(const ServiceSlot&) = delete;

  [[nodiscard]] Service& get() {
    Service* found = started_.load(std::memory_order_acquire);
    return found != nullptr ? *found : start();
  }

 protected:
  ServiceSlot() = default;
  ~ServiceSlot() = default;

  std::atomic<Service*> started_ = nullptr;

 private:
  virtual Service& start() = 0;
};

[[nodiscard]] CONATUS_API ServiceSlot& add_service(
    Library& library, std::string name, std::unique_ptr<Service> (*create)(ServiceHost&));

}  // namespace detail

// Declares a service, and lets actions reach it: give each a copy. The service is made from a
// ServiceHost& when one first uses it, so a run that does not pays nothing.
template <typename Type>
class ServiceHandle {
 public:
  // `name` stands for it in errors and snapshots.
  ServiceHandle(Library& library, std::string name)
      : slot_(&detail::add_service(library, std::move(name),
                                   [](ServiceHost& host) -> std::unique_ptr<Service> {
                                     return std::make_unique<Type>(host);
                                   })) {}

  Type& operator*() const { return static_cast<Type&>(slot_->get()); }
  Type* operator->() const { return &**this; }

 private:
  detail::ServiceSlot* slot_;
};

}  // namespace conatus
