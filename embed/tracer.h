// Turns what happens in a run into the records of a trace. docs/experiments.md gives the format.
#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "embed/session.h"

namespace conatus::engine::tracing {

using Record = nlohmann::ordered_json;

inline constexpr int trace_version = 1;
// The kinds of event that the tracer itself writes.
inline constexpr auto own_kinds =
    std::to_array<std::string_view>({"action", "event", "goal", "joined", "left", "message",
                                     "metric", "parameter", "print", "problem"});

[[nodiscard]] Record json_of(const Value& value);
// Without a line end.
[[nodiscard]] std::string text_of(const Record& record);

// Passes everything on to `next` too.
class Tracer : public Observer {
 public:
  explicit Tracer(Observer& next) : next_(&next) {}

  void set_session(Session& session) { session_ = &session; }
  [[nodiscard]] Record header(std::uint64_t seed) const;
  [[nodiscard]] Record ending() const;

  void printed(std::string_view agent, std::string_view line) override;
  void wrote(std::string_view agent, std::string_view text) override;
  void reported(const syntax::Diagnostic& diagnostic) override;
  void delivered(const Message& message) override;
  void goal_changed(std::string_view agent, const GoalChange& change) override;
  void traced(std::string_view agent, const Value& event) override;
  void acted(std::string_view agent, const Value& action, std::string_view state,
             const Value* reason) override;
  void joined(Agent& agent) override;
  void left(Agent& agent) override;
  void measured(const std::string& name, double value) override;
  void changed_parameter(const std::string& name, const Value& value) override;
  [[nodiscard]] bool wants_events() const override { return true; }
  [[nodiscard]] bool wants_actions() const override {
    return wants("action") || next_->wants_actions();
  }
  void flush() override { next_->flush(); }

 protected:
  [[nodiscard]] Observer& next() const { return *next_; }
  [[nodiscard]] virtual bool wants(std::string_view kind) const = 0;
  virtual void record(Record record) = 0;

 private:
  void add(std::string_view kind, std::string_view agent, const Record& fields);

  Observer* next_;
  Session* session_ = nullptr;
};

}  // namespace conatus::engine::tracing
