#include "tools/sweep/library_hashes.h"

#include <algorithm>
#include <array>

#include "agents/built_in.h"

namespace conatus::engine::sweeps {
namespace {

struct Released {
  std::string_view name;
  std::uint64_t hash;
};

constexpr auto released = std::to_array<Released>({
    {"contract_net.asl", 0xbd66555c3eea140c},
    {"conversation.asl", 0x6e4e740e896ac145},
    {"customer.asl", 0x6843584032106d19},
    {"manager.asl", 0xa1a0115c0597fb66},
    {"navigation.asl", 0xc7edbc3955f163f9},
    {"posture.asl", 0xd67bc77c402c69f5},
    {"seating.asl", 0x5a8add7b091dfb82},
    {"seating/choosing.asl", 0x458f73df3f7d6251},
    {"seating/negotiating.asl", 0xda1247bf30e8e02e},
    {"seating/sitting.asl", 0x4e3999469f2c16af},
    {"settings.asl", 0xd09e6fda068fcc53},
    {"social.asl", 0x690eb25f124adfdc},
    {"task.asl", 0xb608e6ddf4144221},
    {"testing.asl", 0xefb1e1207138b608},
    {"testing/mock_agent.asl", 0x7c88cdba249acc14},
    {"testing/test_assert.asl", 0xa63e703572b9e90e},
    {"testing/test_performance.asl", 0x35d25f79d5590086},
    {"testing/tester_agent.asl", 0x475ce7cd7a20d281},
    {"waiter.asl", 0xc74ea68b988320a8},
});

}  // namespace

std::optional<std::uint64_t> hash_in_stamp(const cli::Fingerprint& source) {
  const std::optional<std::string_view> text = agents::built_in(source.subject);
  if (!text || stable_hash(*text) != source.hash) return source.hash;
  const auto* found = std::ranges::find_if(released, [&](const Released& each) {
    return agents::built_in("conatus/" + std::string(each.name)) == text;
  });
  return found != released.end() ? std::optional(found->hash) : std::nullopt;
}

}  // namespace conatus::engine::sweeps
