// Keeps what a replay repeats from an observer and a recorder that have had it already.
#pragma once

#include <algorithm>

#include "runtime/interface/recorder.h"
#include "runtime/system/observer.h"

namespace conatus::engine::inspect {

// A replay tells the same events in the same order, so it is enough to count them.
class RepeatFilter final : public Observer, public Recorder {
 public:
  enum class Mode : std::uint8_t { count, drop_all, pass_all };

  explicit RepeatFilter(Observer& next) : next_(&next) {}

  [[nodiscard]] Observer& next() const { return *next_; }
  // Before it is used as a Recorder.
  void set_next_recorder(Recorder& next) { next_recorder_ = &next; }
  [[nodiscard]] std::uint64_t count() const { return count_; }
  void set_count(std::uint64_t count) { count_ = count; }
  // Events are dropped until the count has got there.
  void skip_to(std::uint64_t count) { heard_ = count; }
  [[nodiscard]] std::uint64_t heard() const { return std::max(count_, heard_); }
  void set_mode(Mode mode) { mode_ = mode; }

  void printed(std::string_view agent, std::string_view line) override {
    if (is_new()) next_->printed(agent, line);
  }
  void wrote(std::string_view agent, std::string_view text) override {
    if (is_new()) next_->wrote(agent, text);
  }
  void reported(const syntax::Diagnostic& diagnostic) override {
    if (is_new()) next_->reported(diagnostic);
  }
  void delivered(const Message& message) override {
    if (is_new()) next_->delivered(message);
  }
  void goal_changed(std::string_view agent, const GoalChange& change) override {
    if (is_new()) next_->goal_changed(agent, change);
  }
  void traced(std::string_view agent, const Value& event) override {
    if (is_new()) next_->traced(agent, event);
  }
  void acted(std::string_view agent, const Value& action, std::string_view state,
             const Value* reason) override {
    if (is_new()) next_->acted(agent, action, state, reason);
  }
  void joined(Agent& agent) override {
    if (is_new()) next_->joined(agent);
  }
  void left(Agent& agent) override {
    if (is_new()) next_->left(agent);
  }
  void measured(const std::string& name, double value) override {
    if (is_new()) next_->measured(name, value);
  }
  void changed_parameter(const std::string& name, const Value& value) override {
    if (is_new()) next_->changed_parameter(name, value);
  }
  [[nodiscard]] bool wants_events() const override { return next_->wants_events(); }
  [[nodiscard]] bool wants_actions() const override { return next_->wants_actions(); }
  void flush() override { next_->flush(); }

  void record(double seconds, std::string_view agent, const Value& row) override {
    if (is_new()) next_recorder_->record(seconds, agent, row);
  }
  void end_instant(bool will_sleep) override { next_recorder_->end_instant(will_sleep); }

 private:
  bool is_new() { return mode_ == Mode::count ? ++count_ > heard_ : mode_ == Mode::pass_all; }

  Observer* next_;
  Recorder* next_recorder_ = nullptr;
  std::uint64_t count_ = 0;
  std::uint64_t heard_ = 0;
  Mode mode_ = Mode::count;
};

}  // namespace conatus::engine::inspect
