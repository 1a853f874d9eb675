// An observer that passes everything on to another, which can be exchanged between rounds.
#pragma once

#include "runtime/system/observer.h"

namespace conatus::engine {

class ObserverRelay : public Observer {
 public:
  explicit ObserverRelay(Observer& next) : next_(&next) {}

  [[nodiscard]] Observer& next() const { return *next_; }
  void set_next(Observer& next) { next_ = &next; }

  void printed(std::string_view agent, std::string_view line) override {
    next_->printed(agent, line);
  }
  void wrote(std::string_view agent, std::string_view text) override { next_->wrote(agent, text); }
  void reported(const syntax::Diagnostic& diagnostic) override { next_->reported(diagnostic); }
  void delivered(const Message& message) override { next_->delivered(message); }
  void flush() override { next_->flush(); }
  void traced(std::string_view agent, const Value& event) override { next_->traced(agent, event); }
  void acted(std::string_view agent, const Value& action, std::string_view state,
             const Value* reason) override {
    next_->acted(agent, action, state, reason);
  }
  void joined(Agent& agent) override { next_->joined(agent); }
  void left(Agent& agent) override { next_->left(agent); }
  void measured(const std::string& name, double value) override { next_->measured(name, value); }
  void changed_parameter(const std::string& name, const Value& value) override {
    next_->changed_parameter(name, value);
  }
  [[nodiscard]] bool wants_every_problem() const override { return next_->wants_every_problem(); }
  [[nodiscard]] bool wants_events() const override { return next_->wants_events(); }
  [[nodiscard]] bool wants_actions() const override { return next_->wants_actions(); }

 private:
  Observer* next_;
};

}  // namespace conatus::engine
