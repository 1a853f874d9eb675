// Where native actions, functions and environments are declared.
#pragma once

#include <filesystem>
#include <string>
#include <tuple>
#include <utility>

#include "conatus/answers.h"
#include "conatus/context.h"
#include "conatus/detail/typed.h"
#include "conatus/environment.h"

namespace conatus {

// A signature names the arguments: "bar.tip(+Bill, +Percent, -Tip)". Each declaration throws Error
// if its signature does not fit its function. One of a name that is taken replaces it, for agents
// that are loaded afterwards.
class CONATUS_API Library {
 public:
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  // Parameters are the first arguments, and the result unifies with the rest. It may be a tuple; an
  // optional, to fail; a bool, to succeed or fail; or Answers. A function that takes a Context& is
  // given its caller. One that takes a Completion is slow: its intention waits for that.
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
  void function(std::string signature, Function run, std::string help) {
    using Type = detail::TypeOf<Function>;
    static_assert(!Type::template takes<Completion, World>,
                  "A function takes its arguments, and perhaps a Context&.");
    detail::Native native = Type::describe(std::move(signature), std::move(help));
    native.function = [run = std::move(run)](detail::Invocation& call) mutable {
      return Value(std::apply(run, Type::arguments(call)));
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

  // Throws Error if the file is missing, is no plugin, or was built for another version.
  void load_plugin(const std::filesystem::path& path);

 protected:
  Library() = default;
  ~Library() = default;

  virtual void add(detail::Native native) = 0;
};

}  // namespace conatus

// Rises whenever a class that plugins call gains a function. A runtime loads the plugins of its own
// version and of all earlier ones.
#define CONATUS_PLUGIN_VERSION 2

// A plugin's entry point:  CONATUS_PLUGIN(library) { library.action(...); }
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CONATUS_PLUGIN(library)                                                          \
  extern "C" CONATUS_API int conatus_plugin_version() { return CONATUS_PLUGIN_VERSION; } \
  extern "C" CONATUS_API void conatus_plugin_install(::conatus::Library& library)
// NOLINTEND(bugprone-macro-parentheses)
