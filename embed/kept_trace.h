// A host's trace, in memory. Until it is started, it only passes events on.
#pragma once

#include <memory>
#include <string>

#include "embed/session.h"

namespace conatus::engine {

class KeptTrace final : public Observer {
 public:
  explicit KeptTrace(Observer& host);
  ~KeptTrace() override;

  void start(Session& session);
  // With its header and its end. Throws Error unless it has been started.
  [[nodiscard]] std::string text() const;
  // Both are in bytes of events.
  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  void forget_first(std::size_t size) { lines_.erase(0, size); }

  void printed(std::string_view agent, std::string_view line) override {
    next_->printed(agent, line);
  }
  void wrote(std::string_view agent, std::string_view text) override { next_->wrote(agent, text); }
  void reported(const syntax::Diagnostic& diagnostic) override { next_->reported(diagnostic); }
  void traced(std::string_view agent, const Value& event) override { next_->traced(agent, event); }
  void acted(std::string_view agent, const Value& action, std::string_view state,
             const Value* reason) override {
    next_->acted(agent, action, state, reason);
  }
  void joined(Agent& agent) override { next_->joined(agent); }
  void left(Agent& agent) override { next_->left(agent); }
  void measured(const std::string& name, double value) override { next_->measured(name, value); }
  [[nodiscard]] bool wants_every_problem() const override { return host_->wants_every_problem(); }
  [[nodiscard]] bool wants_events() const override { return next_->wants_events(); }
  [[nodiscard]] bool wants_actions() const override { return next_->wants_actions(); }

 private:
  class Writer;

  Observer* host_;
  Observer* next_;  // The writer, once there is one.
  Session* session_ = nullptr;
  std::unique_ptr<Writer> writer_;
  std::string lines_;
};

}  // namespace conatus::engine
