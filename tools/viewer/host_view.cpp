// Attaches the viewer to a host's system. It is here so that a host which links the static library,
// and never opens the viewer, gets none of it.
#include <fmt/format.h>

#include "embed/c/system.h"
#include "tools/viewer/live_view.h"

namespace conatus::engine::viewer {
namespace {

class HostView final : public Attachment {
 public:
  HostView(SystemParts& parts, int port) : parts_(&parts), host_(&parts.relay.next()) {
    SystemOptions options = parts.session.system().options();
    view_ = make_live_view({.is_in_host = true, .port = port}, *host_, options);
    view_->attach(parts.session);
    address_ = view_->listen();
    parts.relay.set_next(view_->observer());
    parts.session.system().set_monitor(options.monitor);
    parts.session.system().report_messages();
  }
  ~HostView() override {
    const System::Scope scope(parts_->session.system());
    parts_->session.system().set_monitor(nullptr);
    parts_->relay.set_next(*host_);
    view_.reset();
  }

  [[nodiscard]] const std::string& address() const { return address_; }
  void before_restore() override {
    const System::Scope scope(parts_->session.system());
    view_->before_restore();
  }
  void after_restore() override {
    const System::Scope scope(parts_->session.system());
    view_->after_restore();
  }

 private:
  SystemParts* parts_;
  Observer* host_;
  std::unique_ptr<LiveView> view_;
  std::string address_;
};

}  // namespace
}  // namespace conatus::engine::viewer

std::string conatus::System::open_viewer(int port) {
  using engine::viewer::HostView;
  engine::SystemParts& parts = engine::SystemParts::of(*this);
  parts.require_rest("open_viewer()");
  if (port < 0 || port > UINT16_MAX)
    throw Error(fmt::format("expected a port from 0 to 65535, but got {}", port));
  const engine::System::Scope scope(parts.session.system());
  if (!parts.attachment) parts.attachment = std::make_unique<HostView>(parts, port);
  return static_cast<HostView&>(*parts.attachment).address();
}

const char* conatus_open_viewer(conatus_system* system, int port) {
  return conatus::c::with_system<const char*>(
      system, [&](auto& target) { return (system->text = target.open_viewer(port)).c_str(); });
}
