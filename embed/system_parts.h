// What a System is made of, for the rest of its interface: in C, and the viewer's.
#pragma once

#include <memory>
#include <utility>

#include "conatus/system.h"
#include "embed/agent_control.h"
#include "embed/observer_relay.h"

namespace conatus::engine {

// A tool that watches a host's system. It is destroyed before the session is.
class Attachment {
 public:
  Attachment() = default;
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  virtual ~Attachment() = default;

  // Before and after the session is restored, whether or not that succeeds.
  virtual void before_restore() = 0;
  virtual void after_restore() = 0;
};

struct SystemParts {
  [[nodiscard]] static SystemParts& of(const conatus::System& system);
  // For a call that changes the system, and so must not be const.
  [[nodiscard]] static SystemParts& of(conatus::System& system) {
    return of(std::as_const(system));
  }

  SystemParts(Observer& observer, const SystemOptions& options)
      : relay(observer), session(relay, options) {}

  // Throws Error if the system is running. `call` is such as "save()".
  void require_rest(std::string_view call);

  ObserverRelay relay;
  Session session;
  AgentControl control{session};
  std::unique_ptr<Attachment> attachment;
};

}  // namespace conatus::engine
