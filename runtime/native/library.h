// What a Library holds. One declaration drives the checks, the errors and the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "conatus/binding.h"
#include "conatus/library.h"
#include "runtime/term/arithmetic.h"

namespace conatus::engine {

// An action, function or environment that was declared with C++ types, or from C.
struct Declaration {
  detail::Native native;
  NativeHost* host = nullptr;
  std::size_t number = 0;  // In order of declaration.
  // If a binding declared it, one of these runs.
  binding::Call::Action bound_action;
  std::function<double(binding::Call&)> bound_function;
};

// Actions that run a query of their own are compiled into the caller's, so that they can pause.
enum class Gathering : std::uint8_t { none, list, set, count, least, greatest, any };

// Written ".nth(?Index, +List, ?Item)". Optional parameters go in brackets; "..." allows any more.
class Signature {
 public:
  Signature(const char* text);  // NOLINT(google-explicit-constructor)
  Signature(std::string_view name, std::size_t arity) : text_(name), fewest_(arity), most_(arity) {}

  explicit Signature(const Declaration& declaration);

  // Null for one that takes its arguments from the call itself.
  [[nodiscard]] const Declaration* declaration() const { return declaration_; }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t fewest() const { return fewest_; }
  [[nodiscard]] std::size_t most() const { return most_; }
  [[nodiscard]] std::string_view name() const { return text_.substr(0, text_.find_first_of("([")); }
  [[nodiscard]] bool accepts(std::size_t count) const { return count >= fewest_ && count <= most_; }
  // Whether it is marked +.
  [[nodiscard]] bool is_input(std::size_t index) const;
  // Such as "Index".
  [[nodiscard]] std::string parameter(std::size_t index) const;

 private:
  // The text from the argument's mark on. Empty if it has none.
  [[nodiscard]] std::string_view from_mark(std::size_t index) const;

  std::string_view text_;
  std::size_t fewest_ = 0;
  std::size_t most_ = 0;
  const Declaration* declaration_ = nullptr;
};

struct Action {
  Signature signature;
  std::string_view help;
  Touches touches = Touches::serial;
  bool (*run)(Call&) = nullptr;
  Gathering gathering = Gathering::none;
  bool backtracks = false;  // It may have several answers, and keeps a cursor.
  bool is_bound = false;    // It is a binding's, so its agent always runs serially.

  // Whether a body runs it as a condition, and takes its first answer. A binding's action sees for
  // itself that it is in a body, and may suspend there.
  [[nodiscard]] bool is_searched_in_body() const { return backtracks && !is_bound; }
};

struct Function : FunctionBase {
  Signature signature;
  std::string_view help;
  Term (*apply)(Call&) = nullptr;
  Term predicate;  // Instead of `apply`, the one that register_function named.
};

// What a snapshot has to know of a library.
struct DeclaredState {
  std::map<std::string, detail::ArchivedType> types;
  std::map<std::string, std::function<void(Archive&)>> hooks;
  std::vector<std::filesystem::path> plugins;
};

}  // namespace conatus::engine

struct conatus::Library::Tables {
  void add(const engine::Action& action);
  void add(const engine::Function& function);

  engine::NativeHost* host;
  // Compiled code points at these, so one that is replaced stays.
  std::deque<engine::Declaration> declarations;
  std::deque<engine::Action> all_actions;
  std::deque<engine::Function> all_functions;
  ByName<engine::Action> actions;
  ByName<engine::Function> functions;
  ByName<engine::Declaration> environments;
  std::map<std::string, engine::Function> function_classes;
  engine::DeclaredState state;
};
