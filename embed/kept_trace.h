// A host's trace, in memory. Until it is started, it only passes events on.
#pragma once

#include <memory>
#include <string>

#include "embed/observer_relay.h"
#include "embed/session.h"

namespace conatus::engine {

class KeptTrace final : public ObserverRelay {
 public:
  explicit KeptTrace(Observer& host);
  ~KeptTrace() override;

  void start(Session& session);
  // With its header and its end. Throws Error unless it has been started.
  [[nodiscard]] std::string text() const;
  // Both are in bytes of events.
  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  void forget_first(std::size_t size) { lines_.erase(0, size); }

  [[nodiscard]] bool wants_every_problem() const override { return host_->wants_every_problem(); }

 private:
  class Writer;

  Observer* host_;
  Session* session_ = nullptr;
  std::unique_ptr<Writer> writer_;
  std::string lines_;
};

}  // namespace conatus::engine
