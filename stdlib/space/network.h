// Links between agents. They have weights, and no direction.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>

#include "conatus/service.h"
#include "stdlib/space/network_plan.h"
#include "stdlib/space/requests.h"

namespace conatus::space {

class Network {
 public:
  struct Request {
    enum class Kind : std::uint8_t { join, link, unlink };

    Slot slot = 0;
    Kind kind = Kind::join;
    Slot other = 0;
    double weight = 1;
    std::string node;  // The one of a file that it joins as. Empty for that of its name.

    void archive(Archive& state) { state(slot, kind, other, weight, node); }
  };
  struct Path {
    std::vector<Slot> agents;  // With both ends.
    double length = 0;
  };

  explicit Network(NetworkPlan plan);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  ~Network();

  [[nodiscard]] bool has(Slot slot) const { return slot < has_joined_.size() && has_joined_[slot]; }
  // Throws Error if the agent has not joined.
  void require(Slot slot) const;
  [[nodiscard]] std::size_t link_count() const;
  // In the order in which they were made.
  [[nodiscard]] std::vector<Link> links() const;
  [[nodiscard]] std::optional<double> weight(Slot one, Slot other) const;
  // Visits each other agent that is at most that many links away, once.
  void for_each_near(Slot slot, int hops, absl::FunctionRef<void(Slot)> visit) const;
  // One with the least sum of weights.
  [[nodiscard]] std::optional<Path> path(Slot from, Slot to) const;

  void request(Request request) { requests_.add(std::move(request)); }
  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  // The first agents to join get the plan's links. Gives the ends of each link that has come, gone
  // or changed, and each new member twice. Throws Error.
  [[nodiscard]] std::vector<std::pair<Slot, Slot>> commit(Members& members, const ServiceHost& host,
                                                          data::RandomStream random);
  void remove(Slot slot);

  void archive(Archive& state, const Members& members);

 private:
  struct Graph;

  void join(Slot slot);
  void follow_plan(const std::vector<Request>& joiners, const Members& members,
                   const ServiceHost& host, data::RandomStream random);
  // Gives whether it changed anything.
  bool change_link(const Request& request);

  std::optional<NetworkPlan> plan_;  // Until it has been followed.
  std::unique_ptr<Graph> graph_;
  std::vector<bool> has_joined_;
  Requests<Request> requests_;
  std::size_t most_links_ = 0;
  MemoryCharge memory_{"the network"};
};

}  // namespace conatus::space
