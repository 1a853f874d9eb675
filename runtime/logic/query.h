// The state of a search: its choices, its trail, and the rules that it is in. It is plain data, so
// a query can stop after any step and go on later, in another turn or on another thread.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/compile/code.h"
#include "runtime/logic/free_variables.h"
#include "runtime/logic/sequence.h"
#include "runtime/native/call.h"
#include "runtime/term/pattern.h"

namespace conatus::engine {

// One call of a rule, or of an action that backtracks. Its slots follow it in memory, with the
// arguments first. The rules of a predicate take turns with one activation.
struct Activation {
  std::uint32_t references = 1;
  std::uint16_t capacity = 0;
  std::uint16_t arity = 0;
  std::uint16_t local_count = 0;    // The slots after the arguments.
  bool has_rare_arguments = false;  // Code::can_take() has to look at them.
  std::uint32_t choices_before = 0;
  std::uint32_t depth = 0;       // Counting the last calls that have left nothing behind.
  std::uint32_t return_pc = 0;   // In the parent's code.
  Activation* parent = nullptr;  // Null for the query's own code.
  Term code;

  [[nodiscard]] Term* slots() { return reinterpret_cast<Term*>(this + 1); }
  [[gnu::always_inline]] void add_argument(Term value) {
    if (value.tag() == Tag::other) has_rare_arguments = true;
    new (slots() + arity++) Term(std::move(value));
  }
  // Empties all but the arguments.
  [[gnu::always_inline]] void resize(std::size_t count) {
    std::destroy_n(slots() + arity, local_count);
    std::uninitialized_default_construct(slots() + arity, slots() + count);
    local_count = static_cast<std::uint16_t>(count - arity);
  }

  [[nodiscard, gnu::always_inline]] static Activation* make(std::size_t capacity) {
    return new (pool::allocate(sizeof(Activation) + (capacity * sizeof(Term))))
        Activation{.capacity = static_cast<std::uint16_t>(capacity)};
  }
  // These two take null as well.
  [[gnu::always_inline]] static Activation* retain(Activation* activation) {
    if (activation != nullptr) ++activation->references;
    return activation;
  }
  [[gnu::always_inline]] static void release(Activation* activation) noexcept {
    if (activation != nullptr && --activation->references == 0) destroy(activation);
  }
  static void destroy(Activation* activation) noexcept;
};

struct ReleaseActivation {
  [[gnu::always_inline]] void operator()(Activation* activation) const noexcept {
    Activation::release(activation);
  }
};
using ActivationReference = std::unique_ptr<Activation, ReleaseActivation>;

// A way to go on after a failure.
struct Choice {
  enum class Kind : std::uint8_t { alternative, barrier, beliefs, items, action };

  [[gnu::always_inline]] Choice(Kind what, std::size_t mark, std::uint32_t next,
                                Activation* running)
      : kind(what), trail(static_cast<std::uint32_t>(mark)), pc(next), activation(running) {}

  Kind kind;
  std::uint32_t trail;
  std::uint32_t pc;  // In the activation's code.
  ActivationReference activation;
  ActivationReference callee;  // With the call's arguments, if they were built.
  // The items still to choose from; the name of an action that was in a variable; or, when live,
  // the belief after the last one.
  Term held;
  Key key;
  std::int64_t version = 0;  // The belief base's, when the cursor stopped.
  Cursor cursor;
  Cursor::Bookmark bookmark;
};

// What .findall and its like have so far.
struct Gathered {
  std::vector<Term> items;
  std::size_t count = 0;
  FreeVariables free;
};

struct Query : pool::Pooled {
  enum class Mode : std::uint8_t {
    condition,
    strict,   // It is a formula of a body, so its own errors fail the plan.
    live,     // Beliefs may change between its answers, as in a `for` loop.
    context,  // Its slots are thrown away if it fails.
    nested,   // It runs inside another formula, and so cannot pause.
  };

  Unifier unifier;
  pool::Vector<Choice> choices;
  ActivationReference activation;  // Of the rule that is running.
  // Where a formula of a body goes when there is no choice left.
  std::uint32_t otherwise_pc = 0;
  Mode mode = Mode::condition;
  bool has_called = false;  // A rule or an action, which may have left bound variables in slots.
  std::vector<Gathered> gathered;

  [[gnu::always_inline]] Choice& push(Choice::Kind kind, std::uint32_t pc, std::size_t trail) {
    if (choices.size() == choices.capacity()) [[unlikely]]
      choices.reserve(std::max<std::size_t>(2, 2 * choices.size()));
    return choices.emplace_back(kind, trail, pc, Activation::retain(activation.get()));
  }
  // Undoes all since the latest barrier, which stays.
  void cut_to_barrier();

  // Each of these ends the query. `slots` are those of its own code.
  [[gnu::always_inline]] void accept(std::span<Term> slots) {
    if (has_called) return settle(slots);
    unifier.forget(0);
    if (!choices.empty()) drop_choices();
  }
  [[gnu::always_inline]] void abandon() {
    unifier.undo(0);
    if (has_called || !choices.empty()) drop_choices();
  }
  // Keeps the bindings, and lets `keeper` undo those of cells.
  void hand_over(Unifier& keeper);
  // Gives back the memory of an ended query's stacks.
  void shrink();

 private:
  void settle(std::span<Term> slots);
  void drop_choices();
};

}  // namespace conatus::engine
