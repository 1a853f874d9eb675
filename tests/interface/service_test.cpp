#include <map>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

// Sells to the highest bidder of an instant, and delivers a second later.
class Market final : public Service {
 public:
  explicit Market(ServiceHost& host) : host_(&host) {}

  void bid(std::uint64_t agent, double price) { bids_[price] = agent; }
  [[nodiscard]] int traders() const { return traders_; }

  void joined(std::uint64_t /*agent*/) override { ++traders_; }
  void left(std::uint64_t /*agent*/) override { --traders_; }
  void woken(const Value& token) override {
    if (token[1].number() < 0) throw Error("nobody pays that");
    host_->signal_all(token);
  }
  bool settled() override {
    if (bids_.empty()) return false;
    const auto [price, winner] = *bids_.rbegin();
    host_->signal(std::span(&winner, 1), Atom{"won"});
    host_->wake_after(1000, literal("sold", Atom{std::string(host_->name_of(winner))}, price));
    bids_.clear();
    return true;
  }

 private:
  ServiceHost* host_;
  std::map<double, std::uint64_t> bids_;
  int traders_ = 0;
};

struct MarketHost : Host {
  MarketHost() {
    const ServiceHandle<Market> market(library(), "market");
    library().action(
        "market.bid(+Price)",
        [market](const Context& caller, double price) {
          market->bid(caller.agent_number(), price);
        },
        "");
    library().action("market.traders(-Count)", [market] { return market->traders(); }, "");
  }
};

TEST(Service, DecidesOnceAgentsHaveSettledAndHasItsOwnTimers) {
  MarketHost host;
  host.add("a", R"(!g. +!g <- market.bid(3); .wait({+sold(Who, Price)}); .print(Who, " ", Price).
                   +won <- .print(wrong).)");
  host.add("b", R"(!g. +!g <- market.bid(1); market.bid(5). +won <- .print(conatus.seconds).
                   +sold(_, _) <- .print(conatus.seconds).)");
  host.run();
  EXPECT_EQ(host.output, "b: 0; b 5; b: 1");
  EXPECT_EQ(host.problems, "");
}

TEST(Service, HearsOfEarlierAndLaterAgents) {
  MarketHost host;
  host.add("b", "");
  EXPECT_EQ(host.result_of(R"(market.traders(A); .create_agent(c); market.traders(B);
                              .kill_agent(b); .kill_agent(c); market.traders(C); .print([A, B, C]))"),
            "[2,3,1]");
}

TEST(Service, ItsExceptionEndsTheRun) {
  MarketHost host;
  EXPECT_EQ(host.result_of("market.bid(-1); .wait(2000); .print(later)"), "");
  EXPECT_THAT(host.problems, HasSubstr("nobody pays that"));
}

TEST(Service, ItsNameIsItsOwn) {
  MarketHost host;
  EXPECT_EQ(error_of([&] { const ServiceHandle<Market> again(host.library(), "market"); }),
            "there is already a service named market");
}

}  // namespace
}  // namespace conatus::test
