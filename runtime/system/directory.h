// Which agents offer which services, and who wants to hear of new ones.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "runtime/system/ports.h"

namespace conatus::engine {

// Agents are atoms here, and are kept in the order in which they came.
class Directory {
 public:
  using Service = std::string;

  explicit Directory(const Ports& ports) : ports_(&ports) {}

  // These give whether the agent is new to that list.
  bool provide(const Service& service, const Term& agent) {
    ports_->replication->listed(service, agent, true);
    return providers_.add(service, agent);
  }
  bool subscribe(const Service& service, const Term& agent) {
    return subscribers_.add(service, agent);
  }
  void withdraw(const Service& service, const Term& agent) {
    ports_->replication->listed(service, agent, false);
    providers_.remove(service, agent);
  }
  void forget(const Term& agent) {
    providers_.forget(agent);
    subscribers_.forget(agent);
  }

  [[nodiscard]] std::vector<Term> providers(const Service& service) const {
    return providers_.agents(service);
  }
  [[nodiscard]] std::vector<Term> subscribers(const Service& service) const {
    return subscribers_.agents(service);
  }

 private:
  template <typename>
  friend struct Layout;

  class Lists {
   public:
    bool add(const Service& service, const Term& agent);
    void remove(const Service& service, const Term& agent);
    void forget(const Term& agent);
    [[nodiscard]] std::vector<Term> agents(const Service& service) const;

   private:
    template <typename>
    friend struct Layout;

    // From the pool, so that their memory counts.
    using Name = std::basic_string<char, std::char_traits<char>, pool::Allocator<char>>;

    pool::Map<std::pair<Name, std::uint64_t>, Term> by_service_;
    pool::Map<std::pair<Word, Name>, std::uint64_t> by_agent_;
    std::uint64_t last_entry_ = 0;
  };

  const Ports* ports_;
  Lists providers_;
  Lists subscribers_;
};

}  // namespace conatus::engine
