// What the conatus command has in WebAssembly in place of a server, and what it does without.
#include "tools/command/command.h"
#include "bindings/web/native/bridge.h"
#include "stdlib/outside/channel.h"
#include "tools/labs/labs.h"
#include "tools/viewer/page_link.h"

namespace conatus::web {
namespace {

namespace inspect = engine::inspect;
namespace viewer = engine::viewer;

class WorkerLink;
WorkerLink* open_link = nullptr;

// JavaScript calls it while the run waits, as the server's threads would.
class WorkerLink final : public viewer::PageLink {
 public:
  WorkerLink(viewer::Feed& feed, inspect::TaskQueue& queue, viewer::Commands commands)
      : reader_(feed, std::nullopt), queue_(&queue), commands_(std::move(commands)) {
    javascript("openView");
    open_link = this;
  }
  ~WorkerLink() override { open_link = nullptr; }

  [[nodiscard]] std::string address() const override { return ""; }
  [[nodiscard]] std::string read() { return reader_.read({}).value_or(""); }
  void ask(int number, Json command) {
    queue_->post([this, number, command = std::move(command)] {
      try {
        javascript("answered", number, commands_(command));
      } catch (const std::exception& error) {
        javascript("refused", number, error.what());
      }
    });
  }

 private:
  viewer::Feed::Reader reader_;
  inspect::TaskQueue* queue_;
  viewer::Commands commands_;
};

[[noreturn]] void refuse_peer() {
  throw Error("WebAssembly has no processes or sockets; write the environment in JavaScript");
}

}  // namespace

void expose_command() {
  expose("readFeed", [] { return open_link != nullptr ? open_link->read() : ""; });
  expose("ask", [](int number, const Json& command) {
    if (open_link == nullptr) throw Error("this is not a run with --view");
    open_link->ask(number, command);
  });
  expose("lab", [](const Json& command) {
    static const engine::labs::Labs labs = engine::labs::make_labs({}, {});
    return labs(command);
  });
}

}  // namespace conatus::web

namespace conatus::engine {

std::unique_ptr<viewer::PageLink> viewer::link_pages(int /*port*/,
                                                     const syntax::Encoding& /*encoding*/,
                                                     Feed& feed, inspect::TaskQueue& queue,
                                                     Commands commands) {
  return std::make_unique<web::WorkerLink>(feed, queue, std::move(commands));
}

std::unique_ptr<cli::Command> cli::dap_command() { return nullptr; }
std::unique_ptr<cli::Command> cli::lsp_command() { return nullptr; }
std::unique_ptr<cli::Command> cli::repl_command() { return nullptr; }
std::unique_ptr<cli::Command> cli::sweep_command() { return nullptr; }
std::unique_ptr<cli::Command> cli::view_command() { return nullptr; }

}  // namespace conatus::engine

namespace conatus::outside {

std::unique_ptr<Link> link_to_child(const std::vector<std::string>& /*command*/,
                                    const std::filesystem::path& /*folder*/,
                                    const Patience& /*patience*/) {
  web::refuse_peer();
}

std::unique_ptr<Link> link_to_server(const std::string& /*host*/, std::uint16_t /*port*/,
                                     const Patience& /*patience*/) {
  web::refuse_peer();
}

std::unique_ptr<Link> link_to_client(const std::string& /*host*/, std::uint16_t /*port*/,
                                     const Patience& /*patience*/) {
  web::refuse_peer();
}

}  // namespace conatus::outside
