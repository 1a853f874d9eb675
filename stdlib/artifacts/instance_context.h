// What one artifact's code can do.
#pragma once

#include "stdlib/artifacts/factory.h"

namespace conatus::stdlib::artifacts {

class InstanceContext final : public ArtifactContext {
 public:
  InstanceContext(Factory& factory, Instance& instance)
      : factory_(&factory), instance_(&instance), id_(term_of(instance.id)) {}

  [[nodiscard]] detail::WorkspaceHost& host() const { return registry().host(); }

  [[nodiscard]] const Value& id() const override { return id_; }
  [[nodiscard]] const std::string& name() const override { return instance_->name; }
  [[nodiscard]] const std::string& caller() const override { return tasks().caller(instance_->id); }
  [[nodiscard]] World& world() override { return host().world(); }

  PropertyId define(Value property) override {
    return instance_->properties.define(std::move(property));
  }
  void update(PropertyId id, Value property) override {
    instance_->properties.update(id, std::move(property));
  }
  void remove(PropertyId id) override { instance_->properties.remove(id); }
  [[nodiscard]] std::optional<PropertyId> find(std::string_view name) const override {
    return instance_->properties.find(name);
  }
  [[nodiscard]] const Value& property(PropertyId id) const override {
    return instance_->properties.get(id);
  }
  void commit() override;
  void signal(const Value& event, const std::string& agent) override;

  void start(Value step) override;
  void await(Value step) override { continue_with({std::move(step)}); }
  void await_time(double milliseconds, Value step) override {
    continue_with({std::move(step), milliseconds});
  }
  void occupy(double milliseconds, Value step) override {
    continue_with({std::move(step), milliseconds, true});
  }
  void call(const Value& artifact, Value operation, Value step,
            std::optional<Value> step_on_failure) override;

  [[nodiscard]] std::vector<Value> linked(const std::string& port) const override;
  Value make(const std::string& name, const Value& type) override;
  [[nodiscard]] std::optional<Value> look_up(const std::string& name) const override;
  void dispose(const Value& artifact) override;
  [[nodiscard]] std::optional<Description> describe(const Value& id) const override;

 private:
  [[nodiscard]] Registry& registry() const { return factory_->registry(); }
  [[nodiscard]] Tasks& tasks() const { return factory_->tasks(); }
  void continue_with(Sequel sequel);

  Factory* factory_;
  Instance* instance_;
  Value id_;
};

}  // namespace conatus::stdlib::artifacts
