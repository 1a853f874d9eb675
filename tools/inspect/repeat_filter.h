// Keeps what a replay repeats from an observer and a recorder that have had it already.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "runtime/interface/recorder.h"
#include "runtime/system/observer.h"

namespace conatus::engine::inspect {

// How much a run has told.
struct EventCount {
  using Rows = std::map<std::string, std::uint64_t>;

  std::uint64_t events = 0;
  Rows rows;  // Of each table. They are among the events.
};

// A replay tells the same events in the same order, so it is enough to count them.
class RepeatFilter final : public Observer, public Recorder {
 public:
  enum class Mode : std::uint8_t { count, drop_all, pass_all };

  explicit RepeatFilter(Observer& next) : next_(&next) {}

  [[nodiscard]] Observer& next() const { return *next_; }
  // Before it is used as a Recorder.
  void set_next_recorder(Recorder& next, std::function<void(const EventCount::Rows&)> take_back) {
    next_recorder_ = &next;
    take_back_ = std::move(take_back);
  }
  [[nodiscard]] const EventCount& count() const { return count_; }
  void set_count(const EventCount& count) { count_ = count; }
  // Events are dropped until the count has got there.
  void skip_to(const EventCount& count) { heard_ = count; }
  // The same, but the recorder gives up the later rows. An observer cannot.
  void take_back_to(const EventCount& count) {
    skip_to(count);
    if (take_back_) take_back_(count.rows);
  }
  [[nodiscard]] const EventCount& heard() const {
    return count_.events < heard_.events ? heard_ : count_;
  }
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
    if (mode_ == Mode::count) ++count_.rows[row.text()];
    if (is_new()) next_recorder_->record(seconds, agent, row);
  }
  void end_instant(bool will_sleep) override { next_recorder_->end_instant(will_sleep); }

 private:
  bool is_new() {
    return mode_ == Mode::count ? ++count_.events > heard_.events : mode_ == Mode::pass_all;
  }

  Observer* next_;
  Recorder* next_recorder_ = nullptr;
  std::function<void(const EventCount::Rows&)> take_back_;
  EventCount count_;
  EventCount heard_;
  Mode mode_ = Mode::count;
};

}  // namespace conatus::engine::inspect
