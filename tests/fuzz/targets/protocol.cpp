// The lines that an environment sends: as terms, and as orders to a running system.
#include <sstream>

#include "conatus/system.h"
#include "stdlib/outside/json_terms.h"
#include "stdlib/outside/peer.h"
#include "tests/fuzz/targets/targets.h"

namespace conatus::fuzz {
namespace {

// A peer that says its lines, whatever it is told, and then falls silent.
class Script final : public outside::Link {
 public:
  explicit Script(std::string_view lines)
      : Link({std::chrono::seconds(1), [] { return false; }}), lines_(std::string(lines)) {}

  void write(std::string line, outside::Deadline /*deadline*/) override {
    require(line.find('\n') == std::string::npos && outside::Json::accept(line),
            "each message to the peer is one line of JSON", line);
  }
  std::optional<std::string> read(outside::Deadline /*deadline*/) override {
    std::string line;
    return std::getline(lines_, line) ? std::optional(line) : std::nullopt;
  }
  void stop_reading() const override {}

 private:
  std::istringstream lines_;
};

void resend_term(const std::string& line) {
  std::string sent;
  try {
    sent = outside::to_json(outside::from_json(outside::parse_line(line))).dump();
  } catch (const std::exception&) {
    return;
  }
  require(outside::to_json(outside::from_json(outside::parse_line(sent))).dump() == sent,
          "a term that is sent comes back the same", sent);
}

void obey_script(std::string_view lines) {
  constexpr double milliseconds = 10'000;
  constexpr std::uint64_t cycles = 1000;
  System system(Clock::simulated);
  system.library().environment(
      "script",
      [&](World& world) {
        return outside::make_peer(world, "the script", std::make_unique<Script>(lines), false);
      },
      "The input.");
  system.on_trace([](std::string_view /*agent*/, const Value& event) {
    require(!event.to_string().empty(), "an event has a text");
  });
  try {
    system.set_environment("script");
  } catch (const Error& error) {
    return require(std::string_view(error.what()).find("the environment") != std::string::npos,
                   "a refusal blames the environment", error.what());
  }
  system.add_source("ann.asl", "!g. +!g <- take(X); .print(X); !g. -!g <- rest. +P <- see(P).");
  system.add_agent("ann", "ann.asl");
  system.step(milliseconds, cycles);
}

}  // namespace

void protocol(std::string_view bytes) {
  resend_term(std::string(bytes.substr(0, bytes.find('\n'))));
  if (bytes.find("\"type\"") != std::string_view::npos) obey_script(bytes);
}

}  // namespace conatus::fuzz
