// The solver. A query is plain data on explicit stacks, so it can stop after any step and go on
// later, in another turn or on another thread.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/compile/code.h"
#include "runtime/logic/free_variables.h"
#include "runtime/logic/reasoner.h"
#include "runtime/logic/sequence.h"
#include "runtime/native/call.h"
#include "runtime/term/pattern.h"

namespace conatus::engine {

enum class Outcome : std::uint8_t {
  answer,
  exhausted,     // Everything that the query bound is undone.
  out_of_steps,  // Run it again in a later round.
  needs_serial,  // Run it again at the end of this round.
};

struct QueryMode {
  bool nested = false;      // It cannot pause.
  bool strict = false;      // It is a formula of a body, so its own errors are thrown.
  bool disposable = false;  // Its slots are thrown away if it fails.
  bool live = false;        // Beliefs may change between its answers, as in a `for` loop.
};

class Query : public pool::Pooled {
 public:
  Query() = default;
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { drop_choices(); }

  // Whatever is bound through this before start() is undone along with the query's own bindings.
  [[nodiscard]] Unifier& unifier() { return unifier_; }

  // `code` and `slots` must stay where they are until the query ends.
  void start(Reasoner& reasoner, const Instruction* code, Term* slots, QueryMode mode) {
    reasoner_ = &reasoner;
    unifier_.set_evaluator(&reasoner);
    next_ = code;
    root_ = slots;
    mode_ = mode;
    failing_ = false;
    answered_ = false;
  }
  // Finds the next answer. A LimitError ends the query.
  Outcome run();
  // The instruction that threw.
  [[nodiscard]] const Instruction& instruction() const { return *next_; }

  // Each of these ends the query.
  void accept(std::size_t slot_count) {
    if (!choices_.empty() || activation_ != nullptr || unifier_.mark() > 0) settle(slot_count);
  }
  void abandon() {
    unifier_.undo(0);
    if (!choices_.empty() || activation_ != nullptr || !arguments_.empty()) drop_choices();
  }
  // Gives back the memory of an ended query's stacks.
  void shrink();
  // Keeps the bindings of cells, for `keeper` to undo.
  void hand_over(Unifier& keeper);

 private:
  // One use of a rule. Its slots follow it in memory.
  struct Activation {
    std::uint32_t references;
    std::uint32_t slot_count;
    std::uint32_t choices_before;
    std::uint32_t depth;  // Counting the last calls that have left nothing behind.
    Activation* parent;   // Null for the query's own code.
    const Instruction* continuation;
    Term code;

    [[nodiscard]] Term* slots() { return reinterpret_cast<Term*>(this + 1); }
  };

  struct Generator : pool::Pooled {
    absl::InlinedVector<Term, 4> arguments;
    std::optional<Call> call;
    Term cursor;
  };

  // A way to go on after a failure.
  struct Choice {
    enum class Kind : std::uint8_t { alternative, barrier, beliefs, items, generator };

    Kind kind;
    bool built = false;  // The call's arguments are on the stack, from `arguments` up.
    std::uint32_t arguments;
    const Instruction* instruction;
    Activation* activation;
    std::size_t trail;
    std::int64_t version = 0;  // The belief base's, when the cursor stopped.
    Cursor cursor;
    Cursor::Bookmark bookmark;
    Term held;  // The items still to choose from; or, when live, the belief after the last one.
    std::unique_ptr<Generator> generator;
  };

  struct Gathered {
    std::vector<Term> items;
    std::size_t count = 0;
    FreeVariables free;
  };

  enum class Progress : std::uint8_t { onward, failure, answer, pause };

  [[nodiscard]] Bindings bindings() {
    if (activation_ == nullptr) return {root_, unifier_, !mode_.disposable || !choices_.empty()};
    return {activation_->slots(), unifier_, activation_->choices_before < choices_.size()};
  }
  Progress advance_if(bool holds) {
    if (!holds) return Progress::failure;
    ++next_;
    return Progress::onward;
  }

  Outcome search();
  Progress execute(const Instruction& instruction);
  Progress retry();
  Progress pause(Outcome reason);
  [[nodiscard]] bool must_wait_for_commit(const Action& action) const;
  void check_limits();
  [[noreturn]] void refuse_depth() const;
  void attribute_time();

  Progress consult(const Instruction& instruction);
  Progress try_facts(Cursor& cursor);
  Progress try_clauses(Cursor& cursor, std::uint32_t first_argument);
  Progress retry_beliefs();
  bool match_fact(const Term& head, const Term& payload, const Term* arguments,
                  bool is_fresh = false);
  bool match_fresh_fact(const Term& head, const Term& payload, const Term* arguments);
  bool match_rule(const Rule& rule, Activation& callee, const Term* arguments);
  void leave_choice(const Cursor& rest, const Sequence::Entry& taken, std::size_t trail,
                    std::uint32_t first_argument, bool built);
  Progress interpret(const Instruction& instruction);
  [[nodiscard]] Term candidates_for(const Term& pattern) const;

  Progress act(const Instruction& instruction);
  Progress next_answer();
  Progress choose(Term items);
  Progress take_suffix(const Term& items);
  Progress collect(const Instruction& instruction);
  Progress deliver(const Instruction& instruction);

  Choice& push_choice(Choice::Kind kind, const Instruction* instruction);
  void pop_choice();
  void cut_to_barrier();
  static Activation* new_activation(const Term& code);
  void enter(Activation* callee);
  static void release(Activation* activation);
  void settle(std::size_t slot_count);
  void drop_choices();

  Unifier unifier_;
  pool::Vector<Choice> choices_;
  TermStack arguments_;
  std::vector<Gathered> gathered_;
  Reasoner* reasoner_ = nullptr;
  const Instruction* next_ = nullptr;
  Activation* activation_ = nullptr;
  Term* root_ = nullptr;
  std::size_t first_row_ = 0;  // In the profile, of the code that started the query.
  QueryMode mode_;
  bool failing_ = false;
  bool answered_ = false;
  Outcome pause_ = Outcome::out_of_steps;
};

// The instructions that need no choices, which bodies also run directly.
template <typename Value>
[[nodiscard, gnu::always_inline]] inline bool ordered(Connective connective, Value left,
                                                      Value right) {
  // Bits for less, equal and greater, by connective.
  constexpr unsigned accepted = 0b101'010'110'100'011'001;
  const unsigned order = (left >= right ? 1U : 0U) + (left > right ? 1U : 0U);
  return (accepted >> ((3 * static_cast<unsigned>(connective)) + order) & 1U) != 0;
}
[[nodiscard]] bool compare_terms(const Instruction& instruction, const Bindings& bindings);
[[nodiscard, gnu::always_inline]] inline bool run_comparison(const Instruction& instruction,
                                                             const Bindings& bindings) {
  const double left = bindings.number(instruction.left);
  const double right = bindings.number(instruction.right);
  return std::isunordered(left, right) ? compare_terms(instruction, bindings)
                                       : ordered(instruction.connective, left, right);
}
[[nodiscard, gnu::always_inline]] inline bool run_unification(const Instruction& instruction,
                                                              const Bindings& bindings,
                                                              bool resolved) {
  if (const double value = bindings.number(instruction.right); !std::isnan(value)) {
    return bindings.match(instruction.left, Term(value));
  }
  const bool flipped = bindings.peek(instruction.right).is_slot();
  const Term& pattern = flipped ? instruction.right : instruction.left;
  const Term& value = flipped ? instruction.left : instruction.right;
  return bindings.match(pattern, resolved ? bindings.build_resolved(value) : bindings.build(value),
                        flipped);
}
[[nodiscard, gnu::always_inline]] inline bool run_action(const Instruction& instruction,
                                                         const Bindings& bindings,
                                                         Reasoner& reasoner, bool in_body) {
  const std::size_t count = instruction.arguments.size();
  std::array<Term, 5> few;
  std::vector<Term> many;
  if (count > few.size()) [[unlikely]]
    many.resize(count);
  Term* arguments = count > few.size() ? many.data() : few.data();
  std::size_t index = 0;
  if (instruction.quotes_first) [[unlikely]]
    arguments[index++].fill(bindings.build_quoted(instruction.arguments[0]));
  for (; index < count; ++index) {
    arguments[index].fill(bindings.build_resolved(instruction.arguments[index]));
  }
  Call call(instruction.action->signature, {arguments, count}, bindings.unifier(), reasoner,
            in_body);
  reasoner.workspace().touch(instruction.action->touches);
  return instruction.action->run(call);
}

[[nodiscard]] inline bool compares_atoms(const Instruction& instruction, const Bindings& bindings) {
  return instruction.connective >= Connective::equal && bindings.peek(instruction.left).is_atom() &&
         bindings.peek(instruction.right).is_atom();
}

// The one fact that a call may match, or no value if there is none. Null if it takes a search.
[[nodiscard]] const Term* only_fact(const Sequence& sequence, std::span<const Term> patterns,
                                    const Bindings& bindings);

// Most conditions only compare numbers and look up facts of which there is one. This runs such
// instructions with none of a query's machinery, and gives the first that is not so simple, or
// null if one fails.
[[nodiscard, gnu::always_inline]] inline const Instruction* run_simple_start(
    const Instruction* next, const Bindings& bindings, const BeliefBase& beliefs) {
  for (;; ++next) {
    if (next->opcode == Opcode::compare) {
      const double left = bindings.number(next->left);
      const double right = bindings.number(next->right);
      if (std::isunordered(left, right) && !compares_atoms(*next, bindings)) return next;
      const bool holds = std::isunordered(left, right)
                             ? bindings.peek(next->left).is(bindings.peek(next->right)) ==
                                   (next->connective == Connective::equal)
                             : ordered(next->connective, left, right);
      if (!holds) return nullptr;
      continue;
    }
    if (next->opcode != Opcode::consult || next->calculates || !next->right.is_empty()) return next;
    const Sequence* sequence = beliefs.find(next->key);
    if (sequence == nullptr || sequence->size() == 0) return nullptr;
    if (sequence->has_code()) return next;
    const Term* fact = sequence->size() == 1 ? &(*sequence)[sequence->first()].head
                                             : only_fact(*sequence, next->arguments, bindings);
    if (fact == nullptr || !fact->is_ground()) return next;
    if (fact->is_empty()) return nullptr;
    const Term* value = arguments_of(*fact).data();
    for (const Term& pattern : next->arguments) {
      if (!bindings.match(pattern, *value++)) return nullptr;
    }
  }
}

}  // namespace conatus::engine
