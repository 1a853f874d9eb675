#include "stdlib/outside/outside.h"

#include <fmt/format.h>

#include <set>

#include "stdlib/outside/channel.h"
#include "stdlib/outside/peer.h"

namespace conatus::outside {
namespace {

using GivenOptions = std::optional<std::vector<Value>>;

struct Options {
  Options(World& world, const GivenOptions& given, bool has_host)
      : patience{std::chrono::seconds(30), [&world] { return world.is_interrupted(); }} {
    constexpr double longest = 1e9;
    std::set<std::string> seen;
    for (const Value& option : given.value_or(std::vector<Value>())) {
      if (option.is("free_running", 0)) {
        is_free_running = true;
      } else if (option.is("timeout", 1) && option[0].kind() == Value::Kind::number &&
                 option[0].number() >= 1) {
        patience.limit = std::chrono::milliseconds(
            static_cast<std::int64_t>(std::min(option[0].number(), longest)));
      } else if (option.is("host", 1) && has_host && option[0].kind() == Value::Kind::string) {
        host = option[0].text();
      } else {
        throw Error(std::string("expected free_running") + (has_host ? ", host(\"name\")" : "") +
                    " or timeout(Milliseconds), but got " + option.to_string());
      }
      if (!seen.insert(option.text()).second)
        throw Error("the option " + option.text() + " is given twice");
    }
  }

  Patience patience;
  std::string host = "127.0.0.1";
  bool is_free_running = false;
};

std::unique_ptr<Environment> start_process(World& world, const std::vector<std::string>& command,
                                           const GivenOptions& given) {
  const Options options(world, given, false);
  return make_peer(world, fmt::format("the peer `{}`", fmt::join(command, " ")),
                   link_to_child(command, world.folder(), options.patience),
                   options.is_free_running);
}

template <auto Open>
std::unique_ptr<Environment> open_port(World& world, std::uint16_t port,
                                       const GivenOptions& given) {
  const Options options(world, given, true);
  return make_peer(world, fmt::format("the peer on port {}", port),
                   Open(options.host, port, options.patience), options.is_free_running);
}

}  // namespace

void install(Library& library) {
  library.environment("process(+Command[, +Options])", start_process, R"(
      Starts a program, and exchanges lines of JSON with it on its standard input and output.
      docs/protocol.md has an example.
      - Command is a list of strings: the program, and then its arguments.
      - Options may have `free_running` and `timeout(Milliseconds)`.)");
  library.environment("connect(+Port[, +Options])", open_port<link_to_server>, R"(
      Connects to a program that listens on a TCP port, and exchanges lines of JSON with it.
      docs/protocol.md has an example.
      - Options may have `free_running`, `timeout(Milliseconds)` and `host(Name)`.)");
  library.environment("listen(+Port[, +Options])", open_port<link_to_client>, R"(
      Waits for a program to connect to a TCP port, and exchanges lines of JSON with it.
      docs/protocol.md has an example.
      - Options may have `free_running`, `timeout(Milliseconds)` and `host(Name)`.)");
}

}  // namespace conatus::outside
