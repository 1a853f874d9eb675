#include "stdlib/artifacts/tasks.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include <utility>

namespace conatus::stdlib::artifacts {

const Operation* find_operation(const ArtifactClass& declared, const Value& call, bool is_own) {
  const Operation* found = nullptr;
  for (const Operation& each : declared.operations) {
    if (each.name != call.text() || (each.is_internal && !is_own)) continue;
    if (each.most_arguments == call.size()) return &each;
    if (each.accepts(call.size()) ||
        (found == nullptr && is_own && call.size() < each.most_arguments))
      found = &each;
  }
  return found;
}

void finish_action(const Completion& done, const Value& call, std::vector<Value> results) {
  if (results.empty()) return done.succeed();
  if (results.size() > call.size()) {
    return fail_action(
        done,
        fmt::format("{} has too few arguments for {} results", call.to_string(), results.size()),
        {});
  }
  if (results.size() < call.size())
    results.insert(results.begin(), call.size() - results.size(), Value::variable());
  Value answer = Value::structure(call.text(), std::move(results));
  if (!call.annotations().empty()) answer = answer.annotated(call.annotations());
  done.succeed(call.space() == "default" ? answer : answer.qualified(call.space()));
}

void Tasks::submit(Task task) {
  ready_.push_back(std::move(task));
  run_all();
}

void Tasks::woken(std::uint64_t number) {
  auto entry = parked_.extract(number);
  if (!entry) return;
  const auto occupant = occupants_.find(entry.mapped().artifact);
  if (occupant != occupants_.end() && occupant->second == number) occupants_.erase(occupant);
  submit(std::move(entry.mapped()));
}

void Tasks::note_change(Id artifact) {
  if (waiting_.contains(artifact)) changed_.insert(artifact);
  run_all();
}

void Tasks::run_all() {
  if (is_busy_ || running_ != nullptr) return;
  is_busy_ = true;
  const absl::Cleanup rest = [&] { is_busy_ = false; };
  while (!changed_.empty() || !ready_.empty()) {
    if (changed_.empty()) {
      Task task = std::move(ready_.front());
      ready_.pop_front();
      attempt(std::move(task));
    } else if (auto entry = waiting_.extract(changed_.extract(changed_.begin()).value())) {
      for (Task& each : entry.mapped()) attempt(std::move(each));
    }
  }
}

void Tasks::attempt(Task task) {
  // It may dispose of itself.
  const std::shared_ptr<Instance> instance = registry_->find(task.artifact);
  if (!instance) {
    if (!task.done && !task.parent) return;
    return fail(task, fmt::format("the artifact for {} is no longer there", task.call.text()),
                literal("artifact_not_available", term_of(task.artifact)));
  }
  const Operation* operation = find_operation(*instance->declared, task.step, task.is_own);
  if (operation == nullptr) {
    return fail(task,
                fmt::format("the artifact {} has no operation {}/{}", instance->name,
                            task.step.text(), task.step.size()),
                literal("unknown_operation", term_of(instance->id), task.step.text()));
  }
  const auto describe = [&](const std::exception& error) {
    const std::string message = error.what();
    return message.empty() ? fmt::format("the operation {} failed", task.call.text()) : message;
  };
  Running running = {&task};
  try {
    running_ = &running;
    const absl::Cleanup stop = [&] { running_ = nullptr; };
    if (occupants_.contains(instance->id) ||
        (operation->guard && !operation->guard(*instance->object, task.step)))
      return waiting_[instance->id].push_back(std::move(task));
    std::vector<Value> results = operation->run(*instance->object, task.step);
    registry_->publish(*instance);
    running.sequel ? carry_on(std::move(task), std::move(*running.sequel))
                   : finish(task, std::move(results));
  } catch (const OperationFailure& meant) {
    instance->properties.roll_back();
    fail(task, describe(meant), meant.reason());
  } catch (const std::exception& error) {
    instance->properties.roll_back();
    fail(task, describe(error),
         literal("operation_error", fmt::format("{}/{}", task.call.text(), task.call.size())));
  }
  if (waiting_.contains(instance->id)) changed_.insert(instance->id);
}

void Tasks::carry_on(Task task, Sequel sequel) {
  task.step = std::move(sequel.step);
  task.is_own = true;
  task.step_on_failure = std::move(sequel.step_on_failure);
  const Id artifact = task.artifact;
  if (sequel.call) {
    sequel.call->parent = park(std::move(task));
    ready_.push_back(std::move(*sequel.call));
  } else if (sequel.milliseconds) {
    const std::uint64_t number = park_for(std::move(task), *sequel.milliseconds);
    if (sequel.occupies) occupants_[artifact] = number;
  } else {
    waiting_[artifact].push_back(std::move(task));
  }
}

std::uint64_t Tasks::park(Task task) {
  parked_.emplace_hint(parked_.end(), ++last_number_, std::move(task));
  return last_number_;
}

std::uint64_t Tasks::park_for(Task task, double milliseconds) {
  const std::uint64_t number = park(std::move(task));
  registry_->host().wake_after(milliseconds, number);
  return number;
}

void Tasks::finish(const Task& task, std::vector<Value> results) {
  if (task.done) return finish_action(*task.done, task.call, std::move(results));
  auto entry = parked_.extract(task.parent.value_or(0));
  if (!entry) return;
  Task& parent = entry.mapped();
  std::vector<Value> arguments = parent.step.items();
  for (std::size_t from_end = task.call.size(); const Value& each : task.call.items()) {
    if (each.kind() == Value::Kind::variable)
      arguments.push_back(from_end <= results.size() ? results[results.size() - from_end] : each);
    --from_end;
  }
  parent.step = Value::structure(parent.step.text(), std::move(arguments));
  ready_.push_back(std::move(parent));
}

void Tasks::fail(const Task& task, const std::string& message, const std::optional<Value>& reason) {
  if (task.done) return failures_->report(task.agent, *task.done, message, reason);
  auto entry = parked_.extract(task.parent.value_or(0));
  if (!entry) {
    const std::shared_ptr<Instance> instance = registry_->find(task.artifact);
    return registry_->host().warn(fmt::format("the operation {} of {} failed: {}", task.call.text(),
                                              instance ? instance->name : "an artifact", message));
  }
  Task& parent = entry.mapped();
  if (!parent.step_on_failure) return fail(parent, message, reason);
  std::vector<Value> arguments = parent.step_on_failure->items();
  arguments.emplace_back(message);
  parent.step = Value::structure(parent.step_on_failure->text(), std::move(arguments));
  ready_.push_back(std::move(parent));
}

void Tasks::initialise(Instance& instance, const Value& call) {
  const Operation& init = instance.declared->init;
  if (!init.accepts(call.size()))
    throw Error(fmt::format("expected {}, but got {}", init.signature, call.to_string()));
  const Task task = {instance.id, instance.creator, call, call};
  Running running = {&task, false};
  // Another artifact's operation may be making this one.
  const absl::Cleanup stop = [this, outer = std::exchange(running_, &running)] {
    running_ = outer;
  };
  init.run(*instance.object, call);
  registry_->publish(instance);
}

const std::string& Tasks::caller(Id artifact) const {
  static const auto* const nobody = new std::string;
  return is_running(artifact) ? running_->task->agent : *nobody;
}

void Tasks::continue_with(Id artifact, Sequel sequel) {
  if (!is_running(artifact) || !running_->may_wait)
    throw Error("only an operation can wait; start one for that");
  if (running_->sequel) throw Error("an operation can wait for only one thing at a time");
  running_->sequel = std::move(sequel);
}

}  // namespace conatus::stdlib::artifacts
