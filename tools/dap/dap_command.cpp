// conatus dap
#include <absl/cleanup/cleanup.h>

#include <future>
#include <thread>

#include "tools/command/command.h"
#include "tools/command/signals.h"
#include "tools/dap/adapter.h"
#include "tools/lsp/json_text.h"

namespace conatus::engine::dap {
namespace {

using namespace std::chrono_literals;

// On a thread of its own, so that the editor can end a run that is stuck in one formula.
void read_requests(lsp::Channel& channel, inspect::TaskQueue& requests, Adapter& adapter,
                   const std::future<void>& served) {
  constexpr auto time_to_tidy_up = 5s;
  bool is_leaving = false;
  while (!is_leaving && channel.is_open()) {
    if (served.wait_for(0s) == std::future_status::ready) return;
    if (!lsp::Channel::wait(100ms)) continue;
    for (const std::string& body : channel.receive()) {
      const auto message = std::make_shared<const Json>(lsp::from_text(body));
      requests.post([&adapter, message] { adapter.handle(*message); });
      const Json& command = part_of(*message, "command");
      is_leaving = is_leaving || command == "disconnect";
      if (command == "terminate") adapter.interrupt();
    }
  }
  requests.post([&adapter] { adapter.leave(); });
  adapter.interrupt();
  // A plugin's action may never return.
  if (served.wait_for(time_to_tidy_up) != std::future_status::ready)
    cli::exit_now(cli::status_failed);
}

class DapCommand final : public cli::Command {
 public:
  void declare(cli::Options& /*options*/) override {}

  int execute() override {
    Client client;
    inspect::TaskQueue requests;
    Adapter adapter(client, requests);
    std::promise<void> served;
    std::thread reader([&, future = served.get_future()] {
      read_requests(client.channel(), requests, adapter, future);
    });
    const absl::Cleanup join = [&] {
      served.set_value();
      reader.join();
    };
    adapter.serve();
    return 0;
  }
};

}  // namespace
}  // namespace conatus::engine::dap

namespace conatus::engine::cli {

std::unique_ptr<Command> dap_command() { return std::make_unique<dap::DapCommand>(); }

}  // namespace conatus::engine::cli
