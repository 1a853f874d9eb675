#include "runtime/logic/query.h"

#include <algorithm>
#include <memory>

#include "runtime/compile/compiler.h"
#include "runtime/logic/profile.h"
#include "runtime/term/list.h"
#include "runtime/term/order.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

constexpr std::int64_t steps_between_checks = 1000;

[[gnu::always_inline]] inline bool cannot_match(const Term& pattern, const Term& value) {
  if (pattern.is_slot() || pattern.is(value) || !pattern.is_plain() || !value.is_plain())
    return false;
  if (pattern.is_number()) return pattern.number() != value.number();
  return pattern.tag() != value.tag() || pattern.is_atom() || pattern.is_nil();
}

// Rules out a clause cheaply, so that the last one that fits leaves no choice behind.
[[gnu::always_inline]] inline bool could_match(const Term& head, const Term* arguments) {
  const std::span<const Term> patterns = arguments_of(head);
  std::size_t index = 0;
  while (index < patterns.size() && !cannot_match(patterns[index], arguments[index])) ++index;
  return index == patterns.size();
}

}  // namespace

const Term* only_fact(const Sequence& sequence, std::span<const Term> patterns,
                      const Bindings& bindings) {
  static const Term none;
  const auto argument = [&](std::size_t index) -> const Term& {
    return bindings.peek(patterns[index]);
  };
  if (patterns.empty() || !argument(0).is_constant()) return nullptr;
  const Term* found = &none;
  int left = 6;
  for (Cursor cursor(sequence, patterns.size(), argument); !cursor.done(); cursor.advance()) {
    if (--left < 0) return nullptr;
    if (cannot_match(arguments_of(cursor.entry().head)[0], argument(0))) continue;
    if (std::exchange(found, &cursor.entry().head) != &none) return nullptr;
  }
  return found;
}

bool compare_terms(const Instruction& instruction, const Bindings& bindings) {
  const Term left = bindings.build_resolved(instruction.left);
  const Term right = bindings.build_resolved(instruction.right);
  const Connective connective = instruction.connective;
  if (connective == Connective::equal) return equal(left, right);
  if (connective == Connective::different) return !equal(left, right);
  if (is_pending(left) || is_pending(right)) {
    throw TermError("cannot compare " + abridged(is_pending(left) ? left : right) +
                    ", which has an unbound variable");
  }
  const bool has_nan =
      left.is_number() && right.is_number() && std::isunordered(left.number(), right.number());
  return !has_nan && ordered(connective, compare(left, right), 0);
}

Outcome Query::run() {
  if (std::exchange(answered_, false)) failing_ = true;
  for (;;) {
    try {
      return search();
    } catch (const TermError& error) {
      // As in Jason, the query of a .findall is a condition, where an action's error is false.
      const bool is_gathered = !gathered_.empty() && next_->opcode == Opcode::act;
      if (mode_.strict && activation_ == nullptr && !is_gathered) throw;
      reasoner_->warn(error, *next_);
      failing_ = true;
    } catch (...) {
      abandon();  // While the slots on its trail are still there.
      throw;
    }
  }
}

Outcome Query::search() {
  Workspace& workspace = reasoner_->workspace();
  const bool profiling = workspace.profile != nullptr;
  if (profiling) first_row_ = workspace.profile->current();
  for (;;) {
    if (--workspace.steps_left < 0) [[unlikely]] {
      if (!mode_.nested || ++workspace.overtime_steps % steps_between_checks == 0) check_limits();
      if (!mode_.nested) return Outcome::out_of_steps;
    }
    if (failing_ && choices_.empty()) {
      abandon();
      if (profiling) workspace.profile->return_to(first_row_);
      return Outcome::exhausted;
    }
    const Progress progress = failing_ ? retry() : execute(*next_);
    if (profiling) [[unlikely]]
      attribute_time();
    if (progress == Progress::pause) return pause_;
    failing_ = progress == Progress::failure;
    if (progress == Progress::answer) {
      answered_ = true;
      return Outcome::answer;
    }
  }
}

void Query::check_limits() {
  constexpr std::uint32_t deep = 1000;
  const Workspace& workspace = reasoner_->workspace();
  reasoner_->pay(0);
  if (activation_ != nullptr && activation_->depth > deep) meter::check_memory(0);
  if (mode_.nested && std::cmp_greater(workspace.steps_before_nesting - workspace.steps_left,
                                       workspace.limits.nested_steps)) {
    throw LimitError("a query that cannot pause takes too many steps", workspace.limits,
                     &Limits::nested_steps);
  }
}

void Query::refuse_depth() const {
  const Term& head = rule_of(activation_->code).head;
  const std::string rules = head.is_empty() ? "rules" : "rules such as " + abridged(head);
  throw LimitError(rules + " are nested too deeply", reasoner_->workspace().limits, &Limits::depth);
}

void Query::attribute_time() {
  Profile& profile = *reasoner_->workspace().profile;
  if (activation_ == nullptr) return profile.return_to(first_row_);
  if (const Rule& rule = rule_of(activation_->code); !rule.head.is_empty()) profile.enter(&rule);
}

[[gnu::always_inline]] inline Query::Progress Query::execute(const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::consult:
      return consult(instruction);
    case Opcode::interpret:
      return interpret(instruction);
    case Opcode::act:
      return act(instruction);
    case Opcode::reject:
      throw ActionError(
          instruction.action != nullptr ? KnownName("wrong_arguments") : KnownName("unknown"),
          std::string(instruction.right.text()));
    case Opcode::compare: {
      const Bindings values = bindings();
      do {
        if (!run_comparison(*next_, values)) return Progress::failure;
      } while ((++next_)->opcode == Opcode::compare);
      return Progress::onward;
    }
    case Opcode::unify:
      return advance_if(run_unification(instruction, bindings(), false));
    case Opcode::univ: {
      const Term literal = bindings().build_resolved(instruction.left);
      return advance_if(
          unify_with_parts(literal, bindings().build_resolved(instruction.right), unifier_));
    }
    case Opcode::choose:
      return choose(bindings().peek(instruction.right));
    case Opcode::suffix:
      return take_suffix(bindings().peek(instruction.right));
    case Opcode::annotations: {
      const Term& present = bindings().peek(instruction.right);
      return advance_if(present.is_number() ||
                        unifier_.unify_annotations(bindings().build_resolved(instruction.left),
                                                   Annotations::unpack(present).list()));
    }
    case Opcode::gather:
      gathered_.emplace_back();
      [[fallthrough]];
    case Opcode::negate:
      push_choice(Choice::Kind::barrier, &instruction + instruction.offset);
      return advance_if(true);
    case Opcode::fork:
      push_choice(Choice::Kind::alternative, &instruction + instruction.offset);
      return advance_if(true);
    case Opcode::jump:
      next_ += instruction.offset;
      return Progress::onward;
    case Opcode::refute:
      cut_to_barrier();
      pop_choice();
      return Progress::failure;
    case Opcode::collect:
      return collect(instruction);
    case Opcode::deliver:
      return deliver(instruction);
    case Opcode::fail:
      return Progress::failure;
    case Opcode::succeed:
      break;
  }
  if (activation_ == nullptr) return Progress::answer;
  Activation* finished = std::exchange(activation_, activation_->parent);
  if (activation_ != nullptr) ++activation_->references;
  next_ = finished->continuation;
  release(finished);
  return Progress::onward;
}

Query::Progress Query::retry() {
  Choice& choice = choices_.back();
  unifier_.undo(choice.trail);
  if (choice.activation != nullptr) ++choice.activation->references;
  release(std::exchange(activation_, choice.activation));
  next_ = choice.instruction;
  switch (choice.kind) {
    case Choice::Kind::beliefs:
      return retry_beliefs();
    case Choice::Kind::generator:
      return next_answer();
    case Choice::Kind::items: {
      Term items = std::move(choice.held);
      pop_choice();
      return next_->opcode == Opcode::suffix ? take_suffix(items) : choose(std::move(items));
    }
    default:
      pop_choice();
      return Progress::onward;
  }
}

Query::Progress Query::pause(Outcome reason) {
  pause_ = reason;
  return Progress::pause;
}

bool Query::must_wait_for_commit(const Action& action) const {
  if (action.touches != Touches::serial || reasoner_->workspace().is_serial) return false;
  if (!mode_.nested) return true;
  throw TermError(
      std::string(action.signature.name()) +
      " cannot run here, in a formula that a function or a wait was given in a variable");
}

// Beliefs and rules.

[[gnu::always_inline]] inline Query::Progress Query::consult(const Instruction& instruction) {
  const Sequence* sequence = reasoner_->beliefs().find(instruction.key);
  if (sequence == nullptr) return Progress::failure;
  const std::span<const Term> patterns = instruction.arguments;
  const Bindings caller = bindings();
  if (!sequence->has_code() && !instruction.calculates) {
    Cursor cursor(*sequence, patterns.size(),
                  [&](std::size_t index) -> const Term& { return caller.peek(patterns[index]); });
    return try_facts(cursor);
  }
  const auto first = static_cast<std::uint32_t>(arguments_.size());
  const std::int64_t version = reasoner_->beliefs().version();
  for (const Term& pattern : patterns) arguments_.push(caller.build(pattern));
  if (version != reasoner_->beliefs().version()) [[unlikely]] {  // A function changed beliefs.
    sequence = reasoner_->beliefs().find(instruction.key);
    if (sequence == nullptr) return Progress::failure;
  }
  Cursor cursor(*sequence, patterns.size(),
                [&](std::size_t index) -> const Term& { return arguments_[first + index]; });
  return try_clauses(cursor, first);
}

// Matches the call's patterns with a fact directly, or else its built arguments.
[[gnu::always_inline]] inline bool Query::match_fact(const Term& head, const Term& payload,
                                                     const Term* arguments, bool is_fresh) {
  const Bindings caller(activation_ != nullptr ? activation_->slots() : root_, unifier_, true);
  const Term* patterns = next_->arguments.data();
  // A fact that was added with variables gives new ones each time.
  if (!head.is_ground() && !is_fresh) [[unlikely]]
    return match_fresh_fact(renamed(head), payload, arguments);
  for (const Term& value : arguments_of(head)) {
    if (!(arguments != nullptr ? unifier_.unify(*arguments++, value)
                               : caller.match(*patterns++, value))) {
      return false;
    }
  }
  if (!next_->right.is_empty()) caller.fill(caller.slot(next_->right), renamed(payload));
  return true;
}

bool Query::match_fresh_fact(const Term& head, const Term& payload, const Term* arguments) {
  return match_fact(head, payload, arguments, true);
}

Query::Progress Query::try_facts(Cursor& cursor) {
  const std::size_t trail = unifier_.mark();
  while (!cursor.done()) {
    const Sequence::Entry& entry = cursor.entry();
    cursor.advance();
    if (match_fact(entry.head, entry.payload, nullptr)) {
      if (!cursor.done() || (mode_.live && entry.link.next != nowhere)) {
        leave_choice(cursor, entry, trail, static_cast<std::uint32_t>(arguments_.size()), false);
      } else if (activation_ != nullptr && activation_->choices_before >= choices_.size()) {
        unifier_.forget_slots(trail);  // They may be freed before anything is undone.
      }
      return advance_if(true);
    }
    unifier_.undo(trail);
  }
  return Progress::failure;
}

[[gnu::always_inline]] inline bool Query::match_rule(const Rule& rule, Activation& callee,
                                                     const Term* arguments) {
  const Bindings own(callee.slots(), unifier_, false);
  for (const Term& pattern : rule.arguments) {
    if (!own.match(pattern, *arguments++, true)) return false;
  }
  if (next_->right.is_empty()) return true;
  // The body may need what the annotations bind. A number tells later instructions that it is done.
  const Bindings caller(activation_ != nullptr ? activation_->slots() : root_, unifier_, true);
  caller.fill(caller.slot(next_->right), Term(0.0));
  const Term wanted = caller.build_resolved(next_->annotations);
  return unifier_.unify_annotations(wanted, own.build_resolved(rule.annotations));
}

Query::Progress Query::try_clauses(Cursor& cursor, std::uint32_t first_argument) {
  const Term* arguments = arguments_.data() + first_argument;
  const auto skip_hopeless = [&] {
    while (!cursor.done() && !could_match(cursor.entry().head, arguments)) cursor.advance();
  };
  const std::size_t trail = unifier_.mark();
  Profile* profile = reasoner_->workspace().profile;
  for (skip_hopeless(); !cursor.done(); unifier_.undo(trail)) {
    const Sequence::Entry& entry = cursor.entry();
    cursor.advance();
    skip_hopeless();
    std::unique_ptr<Activation, void (*)(Activation*)> callee(nullptr, release);
    if (entry.is_code()) {
      if (profile != nullptr) [[unlikely]] {
        profile->enter(&rule_of(entry.payload));
        ++profile->row().tried;
      }
      callee.reset(new_activation(entry.payload));
      if (!match_rule(rule_of(entry.payload), *callee, arguments)) continue;
      if (profile != nullptr) [[unlikely]]
        ++profile->row().used;
    } else if (!match_fact(entry.head, entry.payload, arguments)) {
      continue;
    }
    if (!cursor.done() || (mode_.live && entry.link.next != nowhere)) {
      leave_choice(cursor, entry, trail, first_argument, true);
    } else {
      arguments_.shrink(first_argument);
      if (!next_->right.is_empty() && activation_ != nullptr &&
          activation_->choices_before >= choices_.size()) {
        unifier_.forget_slots(trail);
      }
    }
    if (!callee) return advance_if(true);
    enter(callee.release());
    return Progress::onward;
  }
  arguments_.shrink(first_argument);
  return Progress::failure;
}

void Query::leave_choice(const Cursor& rest, const Sequence::Entry& taken, std::size_t trail,
                         std::uint32_t first_argument, bool built) {
  Choice& choice = push_choice(Choice::Kind::beliefs, next_);
  choice.built = built;
  choice.arguments = first_argument;
  choice.trail = trail;
  choice.version = reasoner_->beliefs().version();
  choice.cursor = rest;
  choice.bookmark = rest.bookmark(taken.order);
  // Jason's loops hold one belief ahead, and so still see it if it has gone.
  if (mode_.live && !rest.done() && rest.position() == taken.link.next && !rest.entry().is_code()) {
    choice.held = make_pair(rest.entry().head, rest.entry().payload);
  }
}

Query::Progress Query::retry_beliefs() {
  Choice& choice = choices_.back();
  const std::uint32_t first = choice.arguments;
  bool built = choice.built;
  arguments_.shrink(first + (built ? next_->arguments.size() : 0));
  Cursor cursor = choice.cursor;
  if (choice.version != reasoner_->beliefs().version()) [[unlikely]] {
    cursor.restore(reasoner_->beliefs().find(next_->key), choice.bookmark);
    const Term held = std::move(choice.held);
    const bool is_still_there = !cursor.done() && (cursor.entry().order == choice.bookmark.keyed ||
                                                   cursor.entry().order == choice.bookmark.open);
    if (!held.is_empty() && !is_still_there) {
      if (match_fact(held[0], held[1], built ? arguments_.data() + first : nullptr))
        return advance_if(true);
      unifier_.undo(choice.trail);
    }
  }
  release(choice.activation);
  choices_.pop_back();
  if (!built && !cursor.done() && cursor.sequence().has_code()) [[unlikely]] {
    for (const Term& pattern : next_->arguments) arguments_.push(bindings().build(pattern));
    built = true;
  }
  return built ? try_clauses(cursor, first) : try_facts(cursor);
}

Query::Progress Query::interpret(const Instruction& instruction) {
  const Term formula = bindings().build_quoted(instruction.left);
  if (formula.is("true")) return advance_if(true);
  Compiler compiler(reasoner_->library(), 0);
  const bool unnamed = is_unknown(formula) || (is_literal(formula) && !Key::exists_for(formula));
  std::unique_ptr<Rule> code =
      unnamed ? compiler.search(formula, candidates_for(formula)) : compiler.formula(formula);
  enter(new_activation(Term::object(code.release())));
  return Progress::onward;
}

Term Query::candidates_for(const Term& pattern) const {
  std::vector<Term> candidates = reasoner_->beliefs().facts(pattern);
  for (Term& fact : candidates) fact = make_pair(fact, known("true"));
  for (const Term& rule : reasoner_->beliefs().rules(pattern)) {
    candidates.push_back(make_pair(Fact::of(rule[0]).whole(), rule[1]));
  }
  return make_list(candidates);
}

// Actions, annotations and gathering.

Query::Progress Query::act(const Instruction& instruction) {
  const Action& action = *instruction.action;
  if (must_wait_for_commit(action)) return pause(Outcome::needs_serial);
  if (!action.backtracks) return advance_if(run_action(instruction, bindings(), *reasoner_, false));
  auto generator = std::make_unique<Generator>();
  for (const Term& pattern : instruction.arguments)
    generator->arguments.push_back(bindings().build_resolved(pattern));
  generator->call.emplace(action.signature, generator->arguments, unifier_, *reasoner_, false,
                          &generator->cursor);
  push_choice(Choice::Kind::generator, next_).generator = std::move(generator);
  return next_answer();
}

Query::Progress Query::next_answer() {
  if (must_wait_for_commit(*next_->action)) return pause(Outcome::needs_serial);
  reasoner_->workspace().touch(next_->action->touches);
  try {
    Generator& generator = *choices_.back().generator;
    const bool holds = next_->action->run(*generator.call);
    if (generator.cursor.is_empty()) {
      const std::size_t trail = choices_.back().trail;
      pop_choice();
      if (activation_ != nullptr && activation_->choices_before >= choices_.size())
        unifier_.forget_slots(trail);
    }
    return advance_if(holds);
  } catch (...) {
    pop_choice();
    throw;
  }
}

Query::Progress Query::choose(Term items) {
  const Term& pattern = next_->left;
  if (items.is_number()) return advance_if(true);
  if (items.is_atom()) {
    if (pattern.is_structure() && pattern.compound().size == 2) {
      return advance_if(pattern[0].is("source") && bindings().match(pattern[1], items));
    }
    items = Annotations::unpack(items).list();
  }
  if (!items.is_pair()) return Progress::failure;
  if (const Term* only =
          pattern.is_structure() ? only_annotation_named(items, pattern[0]) : nullptr) {
    return advance_if(bindings().match(pattern, *only));
  }
  if (items[1].is_pair()) push_choice(Choice::Kind::items, next_).held = items[1];
  return advance_if(bindings().match(pattern, items[0]));
}

Query::Progress Query::take_suffix(const Term& items) {
  if (items.is_number()) {  // A rule's head has matched them all.
    next_ += next_->offset;
    return Progress::onward;
  }
  // A belief with only a source has too few.
  if (!items.is_pair()) return Progress::failure;
  if (items[1].is_pair()) push_choice(Choice::Kind::items, next_).held = items[1];
  return advance_if(bindings().match(next_->left, items));
}

Query::Progress Query::collect(const Instruction& instruction) {
  if (instruction.gathering == Gathering::any) cut_to_barrier();
  if (instruction.gathering != Gathering::any && instruction.gathering != Gathering::count) {
    std::vector<Term>& items = gathered_.back().items;
    if (items.size() == items.capacity() && items.size() > meter::small_size)
      meter::admit_list(2 * items.size());
    items.push_back(bindings().build_resolved(instruction.left));
    if (!items.back().is_ground())
      gathered_.back().free.note(items.size() - 1, instruction.right, bindings());
  }
  ++gathered_.back().count;
  return Progress::failure;
}

Query::Progress Query::deliver(const Instruction& instruction) {
  auto [items, count, free] = std::move(gathered_.back());
  gathered_.pop_back();
  free.restore(items, instruction.right, bindings());
  Term result;
  switch (instruction.gathering) {
    case Gathering::count:
      result = Term(static_cast<double>(count));
      break;
    case Gathering::any:
      result = count > 0 ? known("true") : known("false");
      break;
    case Gathering::least:
    case Gathering::greatest:
      if (items.empty()) return Progress::failure;
      result = instruction.gathering == Gathering::least ? std::ranges::min(items, TermOrder())
                                                         : std::ranges::max(items, TermOrder());
      break;
    default:
      if (instruction.gathering == Gathering::set) sort_unique(items);
      result = make_list(items);
  }
  return advance_if(bindings().match(instruction.left, result));
}

// The stacks.

[[gnu::always_inline]] inline Query::Choice& Query::push_choice(Choice::Kind kind,
                                                                const Instruction* instruction) {
  if (activation_ != nullptr) ++activation_->references;
  return choices_.emplace_back(kind, false, static_cast<std::uint32_t>(arguments_.size()),
                               instruction, activation_, unifier_.mark());
}

void Query::pop_choice() {
  const Choice& choice = choices_.back();
  arguments_.shrink(choice.arguments);
  release(choice.activation);
  choices_.pop_back();
}

// Any barrier newer than ours has already been passed, since what it guards runs to the end.
void Query::cut_to_barrier() {
  auto barrier = choices_.rbegin();
  while (barrier->kind != Choice::Kind::barrier) ++barrier;
  unifier_.undo(barrier->trail);
  while (choices_.back().kind != Choice::Kind::barrier) pop_choice();
}

[[gnu::always_inline]] inline Query::Activation* Query::new_activation(const Term& code) {
  const std::size_t count = rule_of(code).slot_count;
  auto* activation = new (pool::allocate(sizeof(Activation) + (count * sizeof(Term))))
      Activation{1, static_cast<std::uint32_t>(count), 0, 0, nullptr, nullptr, code};
  std::uninitialized_default_construct_n(activation->slots(), count);
  return activation;
}

[[gnu::always_inline]] inline void Query::enter(Activation* callee) {
  callee->choices_before = static_cast<std::uint32_t>(choices_.size());
  callee->depth = activation_ != nullptr ? activation_->depth + 1 : 1;
  const Instruction* body = rule_of(callee->code).body.data();
  if (activation_ != nullptr && next_[1].opcode == Opcode::succeed) {
    // The caller has nothing left to do, so recursion on a last call takes no memory.
    callee->continuation = activation_->continuation;
    callee->parent = activation_->parent;
    if (callee->parent != nullptr) ++callee->parent->references;
    release(activation_);
  } else {
    callee->continuation = next_ + 1;
    callee->parent = activation_;
  }
  activation_ = callee;
  next_ = body;
  if (callee->depth > reasoner_->workspace().limits.depth) [[unlikely]]
    refuse_depth();
}

void Query::release(Activation* activation) {
  while (activation != nullptr && --activation->references == 0) {
    Activation* parent = activation->parent;
    const std::size_t count = activation->slot_count;
    std::destroy_n(activation->slots(), count);
    std::destroy_at(activation);
    pool::release(activation, sizeof(Activation) + (count * sizeof(Term)));
    activation = parent;
  }
}

// Resolves what the query put in its slots, so that later steps find plain values there.
void Query::settle(std::size_t slot_count) {
  const auto settle_slot = [&](Term& slot) {
    try {
      if (!slot.is_ground()) slot = resolve(slot);
    } catch (...) {
      abandon();
      throw;
    }
  };
  if (mode_.disposable) std::for_each_n(root_, slot_count, settle_slot);
  for (const Unifier::Entry& entry :
       mode_.disposable ? std::span<const Term>() : unifier_.trail()) {
    Term* slot = entry.is_variable() ? nullptr : entry.target<Term>();
    if (std::greater_equal<>()(slot, root_) && std::less<>()(slot, root_ + slot_count))
      settle_slot(*slot);
  }
  unifier_.forget(0);
  if (!choices_.empty() || activation_ != nullptr) drop_choices();
}

void Query::hand_over(Unifier& keeper) {
  for (const Unifier::Entry& entry : unifier_.trail()) {
    if (entry.is_variable()) keeper.remember_cell(entry);
  }
  unifier_.forget(0);
}

void Query::shrink() {
  choices_.shrink_to_fit();
  arguments_.give_back();
  unifier_.give_back();
}

void Query::drop_choices() {
  while (!choices_.empty()) pop_choice();
  release(std::exchange(activation_, nullptr));
  arguments_.shrink(0);
  gathered_.clear();
}

}  // namespace conatus::engine
