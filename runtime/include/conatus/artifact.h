// Shared objects that agents use and observe; see docs/artifacts.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "conatus/library.h"

namespace conatus {

// Any exception fails an operation. This one also gives failure plans env_failure_reason(Reason).
class CONATUS_API OperationFailure : public Error {
 public:
  OperationFailure(const std::string& message, std::optional<Value> reason)
      : Error(message), reason_(std::move(reason)) {}

  [[nodiscard]] const std::optional<Value>& reason() const { return reason_; }

 private:
  std::optional<Value> reason_;
};

// What an artifact can do. Use it only on the thread that runs the system. Its calls throw Error.
class CONATUS_API ArtifactContext {
 public:
  using PropertyId = std::uint64_t;

  struct Description {
    std::string name;       // Of a workspace, its path.
    std::string type;       // Empty for a workspace.
    std::string creator;    // Empty for what the project declares.
    Value workspace = 0.0;  // The one that it is in.
  };

  ArtifactContext(const ArtifactContext&) = delete;
  ArtifactContext& operator=(const ArtifactContext&) = delete;

  // The atom by which agents know it.
  [[nodiscard]] virtual const Value& id() const = 0;
  [[nodiscard]] virtual const std::string& name() const = 0;
  // The agent that asked for the running operation. Empty if none did.
  [[nodiscard]] virtual const std::string& caller() const = 0;
  [[nodiscard]] virtual World& world() = 0;

  // A property is a literal, and several may have one name. Observers see changes when the
  // operation ends, waits, signals or commits. If it fails, those since then are undone.
  virtual PropertyId define(Value property) = 0;
  virtual void update(PropertyId id, Value property) = 0;
  virtual void remove(PropertyId id) = 0;
  // The oldest of that name.
  [[nodiscard]] virtual std::optional<PropertyId> find(std::string_view name) const = 0;
  [[nodiscard]] virtual const Value& property(PropertyId id) const = 0;
  // Outside an operation, as in World::post, it also has the guards tested again.
  virtual void commit() = 0;
  // An event for one observer or, with an empty name, for all.
  virtual void signal(const Value& event, const std::string& agent) = 0;

  // A step is a call of one of its own operations, with the inputs alone.
  // Runs it as an operation of its own, after this round.
  virtual void start(Value step) = 0;
  // After one of these four, the running operation does not end when its function returns. It goes
  // on as the step, whose results are its own.
  // As soon as the step's guard holds.
  virtual void await(Value step) = 0;
  // After that time. Other operations run meanwhile.
  virtual void await_time(double milliseconds, Value step) = 0;
  // The same, but they wait.
  virtual void occupy(double milliseconds, Value step) = 0;
  // When an operation of another artifact has ended. The values of that call's variables are added
  // to the step's arguments. If it fails, so does this one, unless there is a step for that, which
  // gets the message.
  virtual void call(const Value& artifact, Value operation, Value step,
                    std::optional<Value> step_on_failure) = 0;

  // The artifacts that linkArtifacts has joined to one of its ports.
  [[nodiscard]] virtual std::vector<Value> linked(const std::string& port) const = 0;
  // These two are in its own workspace. `type` is such as counter(3).
  virtual Value make(const std::string& name, const Value& type) = 0;
  [[nodiscard]] virtual std::optional<Value> look_up(const std::string& name) const = 0;
  virtual void dispose(const Value& artifact) = 0;
  // Nothing unless it is the id of an artifact or a workspace.
  [[nodiscard]] virtual std::optional<Description> describe(const Value& id) const = 0;

 protected:
  ArtifactContext() = default;
  ~ArtifactContext() = default;
};

// Its operations run one at a time, while no agent does. It has no context in its constructor.
class CONATUS_API Artifact {
 public:
  Artifact() = default;
  Artifact(const Artifact&) = delete;
  Artifact& operator=(const Artifact&) = delete;
  virtual ~Artifact() = default;

  // Saves or restores its fields. Restoring takes the place of its initialisation. Properties and
  // waiting operations are the system's to save.
  virtual void archive(Archive& /*state*/) { throw Error("it does not define archive()"); }
  virtual void disposed() {}

  void attach(ArtifactContext& context) { context_ = &context; }
  [[nodiscard]] ArtifactContext& context() const {
    if (context_ == nullptr) throw Error("an artifact has no context in its constructor");
    return *context_;
  }

 protected:
  // Gives the property of that name these arguments, and defines it if there is none.
  template <typename... Arguments>
  void set(const std::string& name, Arguments&&... arguments) {
    Value property = literal(name, std::forward<Arguments>(arguments)...);
    const std::optional<ArtifactContext::PropertyId> id = context().find(name);
    id ? context().update(*id, std::move(property)) : void(context().define(std::move(property)));
  }
  void unset(std::string_view name) {  // NOLINT(readability-make-member-function-const)
    if (const auto id = context().find(name)) context().remove(*id);
  }
  template <typename... Arguments>
  void signal(std::string name, Arguments&&... arguments) {
    context().signal(literal(std::move(name), std::forward<Arguments>(arguments)...), "");
  }

 private:
  ArtifactContext* context_ = nullptr;
};

// An operation with its types erased, as a binding declares it.
struct Operation {
  std::string name;
  std::size_t fewest_arguments = 0;
  std::size_t most_arguments = SIZE_MAX;
  std::string signature;
  std::string help;
  bool is_internal = false;  // It can only be a step.
  // Gives the values of the last arguments of the call that is waiting for it.
  std::function<std::vector<Value>(Artifact&, const Value& call)> run;
  std::function<bool(Artifact&, const Value& call)> guard;  // May be empty.

  [[nodiscard]] bool accepts(std::size_t count) const {
    return count >= fewest_arguments && count <= most_arguments;
  }
};

struct ArtifactClass {
  std::function<std::unique_ptr<Artifact>()> create;
  Operation init;  // It has the class's name.
  std::vector<Operation> operations;
};

namespace detail {

template <typename Returned, typename Owner, typename... Parameters>
Typed<std::function<Returned(Parameters...)>> type_of_method(Returned (Owner::*)(Parameters...));
template <typename Returned, typename Owner, typename... Parameters>
Typed<std::function<Returned(Parameters...)>> type_of_method(Returned (Owner::*)(Parameters...)
                                                                 const);

// Throws Error if the signature does not fit.
[[nodiscard]] CONATUS_API Operation operation_of(const Native& native);
// Gives the results. Throws Error if `run` gives false.
CONATUS_API std::vector<Value> invoke(const std::string& signature, const Value& call,
                                      const std::function<bool(Invocation&)>& run);

template <typename Class, typename Method>
auto apply_method(Method method, Artifact& artifact, Invocation& call) {
  return std::apply(method, std::tuple_cat(std::tie(static_cast<Class&>(artifact)),
                                           decltype(type_of_method(method))::arguments(call)));
}

template <typename Class, typename Method>
Operation typed_operation(const std::string& signature, Method method, std::string help) {
  using Type = decltype(type_of_method(method));
  using Result = typename Type::Result;
  static_assert(!Type::template takes<Completion, Context, World>,
                "An operation takes its arguments, and finds the rest in context().");
  Native native = Type::describe(signature, std::move(help));
  native.fewest_outputs = std::is_same_v<Result, bool> ? 0 : output_count<Result>();
  // One that gives nothing may leave its results to a step.
  native.most_outputs = std::is_void_v<Result> ? SIZE_MAX : output_count<Result>();
  Operation operation = operation_of(native);
  [[maybe_unused]] const bool is_test =
      std::is_same_v<Result, bool> && operation.most_arguments == Type::inputs;
  operation.run = [=](Artifact& artifact, const Value& given) {
    return invoke(signature, given, [&](Invocation& call) {
      if constexpr (std::is_void_v<Result>) {
        apply_method<Class>(method, artifact, call);
        return true;
      } else {
        const Result result = apply_method<Class>(method, artifact, call);
        if constexpr (std::is_same_v<Result, bool>) {
          if (is_test) return result;
        }
        return give(call, Type::inputs, result);
      }
    });
  };
  return operation;
}

}  // namespace detail

// What Library::artifact() gives. Parameters and results are as an action's.
template <typename Class>
class ArtifactType {
 public:
  explicit ArtifactType(ArtifactClass& declared) : declared_(&declared) {}

  template <typename Method>
  ArtifactType& operation(const std::string& signature, Method method, std::string help) {
    declared_->operations.push_back(
        detail::typed_operation<Class>(signature, method, std::move(help)));
    return *this;
  }
  // One that only the artifact itself can use.
  template <typename Method>
  ArtifactType& step(const std::string& signature, Method method) {
    operation(signature, method, "");
    declared_->operations.back().is_internal = true;
    return *this;
  }
  // The operation or step just declared waits until this holds. It takes that one's first inputs.
  template <typename Method>
  ArtifactType& when(Method guard) {
    if (declared_->operations.empty()) throw Error("a guard must follow its operation");
    Operation& guarded = declared_->operations.back();
    guarded.guard = [signature = guarded.signature, guard](Artifact& artifact, const Value& given) {
      bool holds = false;
      detail::invoke(signature, given, [&](detail::Invocation& call) {
        holds = detail::apply_method<Class>(guard, artifact, call);
        return true;
      });
      return holds;
    };
    return *this;
  }

 private:
  ArtifactClass* declared_;
};

template <typename Class, typename... Parameters>
ArtifactType<Class> Library::artifact(const std::string& signature,
                                      void (Class::*init)(Parameters...), std::string help) {
  return ArtifactType<Class>(
      add(ArtifactClass{[] { return std::make_unique<Class>(); },
                        detail::typed_operation<Class>(signature, init, std::move(help)),
                        {}}));
}

}  // namespace conatus
