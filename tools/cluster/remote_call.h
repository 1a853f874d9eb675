// A user's action, running on rank 0 for an agent on another rank. Whatever it asks of its
// arguments or its caller goes back there as a callback.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "embed/session.h"
#include "tools/cluster/channel.h"

namespace conatus::engine::cluster {

class ActionServer;

enum class Callback : std::uint8_t {
  argument,
  refusal,
  unify,
  completion,
  random,
  print,
  warn,
  report,
  query,
  add_belief,
  remove_belief,
  goals,
  add_goal,
  metric,
  record,
  trace,
  state,
};

class RemoteCall final : public detail::Invocation, public Context {
 public:
  RemoteCall(ActionServer& server, Channel& channel, Member& agent, std::size_t size)
      : server_(&server),
        channel_(&channel),
        agent_(&agent),
        size_(size),
        translator_(session().translator()) {}

  // The next argument, ahead of need.
  void add_input(const Value& input) { inputs_.push_back(builder().term(input)); }

  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] View argument(std::size_t index) override;
  [[nodiscard]] std::exception_ptr refusal(std::size_t index, const std::string& expected) override;
  [[nodiscard]] bool unify(std::size_t index, View term) override;
  [[nodiscard]] Builder& builder() override { return translator_; }
  [[nodiscard]] Context& context() override { return *this; }
  [[nodiscard]] World& world() override { throw Error("only an environment gets the World"); }
  [[nodiscard]] Completion completion() override;

  [[nodiscard]] std::string agent() const override { return std::string(agent_->name().text()); }
  [[nodiscard]] std::uint64_t agent_number() const override { return agent_->number; }
  [[nodiscard]] double now() const override { return session().now(); }
  [[nodiscard]] double random() override;
  void count_steps(std::size_t steps) const override;
  void print(std::string_view line) override { pass(Callback::print, line); }
  void warn(const std::string& message) override { pass(Callback::warn, message); }
  [[nodiscard]] std::vector<Answer> query(const Value& formula, std::size_t limit) override;
  void add_belief(const Value& belief) override { pass_value(Callback::add_belief, belief); }
  void remove_belief(const Value& pattern) override {
    pass_value(Callback::remove_belief, pattern);
  }
  [[nodiscard]] std::vector<Value> goals() override;
  void add_goal(const Value& goal) override { pass_value(Callback::add_goal, goal); }
  [[nodiscard]] bool has_parameter(const std::string& name) const override {
    return session().parameters().has(name);
  }
  [[nodiscard]] Value parameter(const std::string& name) const override {
    return session().parameters().get(name);
  }
  void metric(const std::string& name, double value) override { measure({name, value}); }
  void series(const std::string& name, double value, std::optional<Aggregate> aggregate) override {
    measure({name, value, aggregate, true});
  }
  void record(const Value& row) override { pass_value(Callback::record, row); }
  void trace(const Value& event) override;
  [[nodiscard]] bool is_traced() const override { return session().observer().wants_events(); }
  [[nodiscard]] std::filesystem::path folder() const override {
    return session().environment_host().folder();
  }
  [[nodiscard]] std::string read_file(const std::string& name) override;
  void write_file(const std::string& name, std::string_view text) const override;
  [[nodiscard]] const Environment* environment() const override {
    return session().environment_host().environment();
  }

 private:
  void* find_state(bool is_shared, const std::type_info& type,
                   std::shared_ptr<void> (*create)()) override;
  void add_to_metric(const std::string& name, double value, Aggregate aggregate) override {
    measure({name, value, aggregate});
  }

  [[nodiscard]] Session& session() const;
  std::string call_back(Callback callback, Channel::Fill fill);
  void measure(const Measurement& measurement);
  void pass(Callback callback, std::string_view text);
  void pass_value(Callback callback, const Value& value);

  ActionServer* server_;
  Channel* channel_;
  Member* agent_;
  std::size_t size_;
  Translator translator_;
  std::vector<View> inputs_;
  mutable std::uint64_t steps_ = 0;
};

}  // namespace conatus::engine::cluster
