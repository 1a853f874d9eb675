// Where native actions, functions and environments are declared.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "conatus/answers.h"
#include "conatus/context.h"
#include "conatus/detail/typed.h"
#include "conatus/environment.h"

namespace conatus {

namespace engine {
class Call;
class NativeHost;
class Term;
enum class Gathering : std::uint8_t;
struct Action;
struct Declaration;
struct DeclaredState;
struct Function;
struct FunctionBase;
}  // namespace engine

struct ArtifactClass;
template <typename Class>
class ArtifactType;

// A signature names the arguments: "bar.tip(+Bill, +Percent, -Tip)". Each declaration throws Error
// if its signature does not fit its function. One of a name that is taken replaces it, for agents
// that are loaded afterwards.
class Library {
 public:
  // Parameters are the first arguments, and the result unifies with the rest. It may be a tuple; an
  // optional, to fail; a bool, to succeed or fail; an AnswerList; or Answers. A function may also
  // take a Context&, for its caller, and a Builder&. One that takes a Completion is slow: its
  // intention waits for that.
  template <typename Function>
  void action(std::string signature, Function run, std::string help,
              Touches touches = Touches::serial) {
    detail::Native native =
        detail::TypeOf<Function>::describe(std::move(signature), std::move(help));
    native.touches = touches;
    detail::set_action(native, std::move(run));
    add(std::move(native));
  }

  // An arithmetic function. It runs as a `reads` action does, on any thread.
  template <typename Function>
    requires(!std::is_convertible_v<Function, engine::Term (*)(engine::Call&)>)
  void function(std::string signature, Function run, std::string help) {
    using Type = detail::TypeOf<Function>;
    static_assert(!Type::template takes<Completion, World>,
                  "A function takes its arguments, and perhaps a Context& and a Builder&.");
    detail::Native native = Type::describe(std::move(signature), std::move(help));
    native.function = [run = std::move(run)](detail::Invocation& call) mutable {
      return call.builder().term(std::apply(run, Type::arguments(call)));
    };
    add(std::move(native));
  }

  // `create` takes a World& and the arguments from `environment: name(arguments)`, and gives a
  // std::unique_ptr to an Environment.
  template <typename Function>
  void environment(std::string signature, Function create, std::string help) {
    using Type = detail::TypeOf<Function>;
    static_assert(!Type::template takes<Completion, Context>,
                  "An environment is made from a World& and its arguments.");
    detail::Native native = Type::describe(std::move(signature), std::move(help));
    native.environment = [create = std::move(create)](
                             detail::Invocation& call) mutable -> std::unique_ptr<Environment> {
      return std::apply(create, Type::arguments(call));
    };
    add(std::move(native));
  }

  // Lets a snapshot hold objects of this type: those of Context::state() and system_state(), and
  // those in Values. It knows the type by `name`. <conatus/archive.h> says which types will do.
  template <typename State>
  void state(std::string name) {
    add_state(std::move(name), detail::ArchivedType::of<State>());
  }
  // For any other state that actions keep, such as what their lambdas refer to.
  CONATUS_API void state(std::string name, std::function<void(Archive&)> archive);

  // A kind of Artifact, for makeArtifact and for projects. `init` takes the arguments that one is
  // made with. The result, from conatus/artifact.h, takes its operations.
  template <typename Class, typename... Parameters>
  ArtifactType<Class> artifact(const std::string& signature, void (Class::*init)(Parameters...),
                               std::string help);

  // Throws Error if the file is missing, is no plugin, or was built for another version.
  CONATUS_API void load_plugin(const std::filesystem::path& named);

  // The rest is the runtime's own, and is not exported. runtime/native/library.h has its types.

  // Only one with a host takes the declarations above. It changes only between rounds.
  explicit Library(engine::NativeHost* host = nullptr);
  Library(Library&& other) noexcept;
  Library& operator=(Library&&) = delete;
  ~Library();

  // For functions that take their arguments from the call themselves. The texts must last.
  using Run = bool (*)(engine::Call&);
  using Apply = engine::Term (*)(engine::Call&);
  void action(const char* signature, Touches touches, Run run, std::string_view help);
  // One that may have several answers; see Call::cursor().
  void search(const char* signature, Touches touches, Run run, std::string_view help);
  // `run` serves the calls that have no query, such as .max(List, Item), and may be null.
  void gathering(const char* signature, engine::Gathering kind, Run run, std::string_view help);
  void function(const char* signature, Apply apply, std::string_view help);
  void function(const char* signature, Apply apply, std::string_view help,
                const engine::FunctionBase& traits);
  CONATUS_API void add(detail::Native native);
  CONATUS_API void add_state(std::string name, const detail::ArchivedType& type);
  CONATUS_API ArtifactClass& add(ArtifactClass declared);
  [[nodiscard]] engine::NativeHost* host() const;
  // For bindings. A function of a class is known only to the programs that register that class.
  const engine::Declaration& keep(engine::Declaration declaration);
  void add(const engine::Action& action);
  void add_function_class(const std::string& name, const engine::Function& function);
  [[nodiscard]] const engine::Function* find_function_class(const std::string& name) const;

  [[nodiscard]] const engine::Action* find_action(std::string_view name) const;
  [[nodiscard]] const engine::Function* find_function(std::string_view name) const;
  template <typename Entry>
  using ByName = std::map<std::string_view, const Entry*>;
  [[nodiscard]] const ByName<engine::Action>& actions() const;
  [[nodiscard]] const ByName<engine::Function>& functions() const;
  [[nodiscard]] const ByName<engine::Declaration>& environments() const;
  // All that add() was given, in order.
  [[nodiscard]] const std::deque<engine::Declaration>& declarations() const;
  [[nodiscard]] const engine::DeclaredState& declared_state() const;
  // Whether it is no action, and starts as some function does, as math.nope does.
  [[nodiscard]] bool is_in_family_of_functions(std::string_view name) const;
  // "did you mean ...?", or nothing.
  [[nodiscard]] std::string suggestion(std::string_view unknown) const;

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace conatus

// Rises whenever the layout of anything in these headers changes. The runtime loads only the C++
// plugins of its own version.
#define CONATUS_PLUGIN_VERSION 4

// A plugin's entry point:  CONATUS_PLUGIN(library) { library.action(...); }
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CONATUS_PLUGIN(library)                                                             \
  extern "C" CONATUS_EXPORT int conatus_plugin_version() { return CONATUS_PLUGIN_VERSION; } \
  extern "C" CONATUS_EXPORT void conatus_plugin_install(::conatus::Library& library)
// NOLINTEND(bugprone-macro-parentheses)
