// Joins a system to its workspaces, and keeps the classes of artifact.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "conatus/detail/workspaces.h"
#include "runtime/system/transport.h"

namespace conatus::engine {

class NativeHost;

class ArtifactHost final : public detail::WorkspaceHost {
 public:
  explicit ArtifactHost(NativeHost& host) : host_(&host) {}

  ArtifactClass& declare(ArtifactClass declared);
  [[nodiscard]] const std::map<std::string, const ArtifactClass*>& classes() const {
    return by_name_;
  }

  using Factory = std::function<std::unique_ptr<detail::WorkspaceSystem>()>;
  void set_factory(Factory factory) { factory_ = std::move(factory); }
  // Makes them, unless they are there. On a rank other than 0 they are never called, since actions
  // are sent on before that.
  detail::WorkspaceSystem& open();
  [[nodiscard]] bool is_open() const { return workspaces_ != nullptr; }
  void close() { workspaces_.reset(); }

  // These two give false for what is the environment's.
  bool act(const std::string& agent, std::uint64_t intention, const Value& action,
           const Completion& done) {
    return workspaces_ && workspaces_->act(agent, intention, action, done);
  }
  bool wake(const Value& token);
  // The workspaces hear of it between rounds, when a new agent is whole.
  void note_move(const Member& agent, bool joins);
  void tell_of_moves();
  // For restoring, it has been closed.
  void archive(Archive& state);

  [[nodiscard]] World& world() override;
  [[nodiscard]] bool has_environment() const override;
  [[nodiscard]] const ArtifactClass& find_class(const std::string& name) override;
  void wake_after(double milliseconds, std::uint64_t number) override;
  void add_belief(std::span<const std::string> agents, const Value& belief) override {
    show(agents, belief, Transport::Observation::added);
  }
  void remove_belief(std::span<const std::string> agents, const Value& belief) override {
    show(agents, belief, Transport::Observation::removed);
  }
  bool replace_belief(const std::string& agent, const Value& before, const Value& after,
                      std::span<const Value> annotations) override;
  [[nodiscard]] bool has_forgotten(const std::string& agent, const Value& property,
                                   const Value& id) override;
  void signal(std::span<const std::string> agents, const Value& belief) override {
    show(agents, belief, Transport::Observation::signalled);
  }
  [[nodiscard]] bool has_ended(const std::string& agent, std::uint64_t intention) override;
  void write(std::string_view text) override;
  void warn(const std::string& message) override;

 private:
  void show(std::span<const std::string> agents, const Value& belief,
            Transport::Observation observation);

  NativeHost* host_;
  Factory factory_;
  std::deque<ArtifactClass> declared_;
  std::map<std::string, const ArtifactClass*> by_name_;
  std::unique_ptr<detail::WorkspaceSystem> workspaces_;
  std::deque<std::pair<std::string, bool>> moves_;  // An agent, and whether it joins.
};

}  // namespace conatus::engine
