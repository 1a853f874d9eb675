#include "runtime/agent/topics.h"

#include <algorithm>

#include "runtime/compile/assembler.h"
#include "runtime/term/pattern.h"

namespace conatus::engine::topics {
namespace {

constexpr std::size_t most_arguments = 8;

Topic bit_of_argument(std::size_t index) { return Topic{1} << (32 + index); }

// With the values that the call gives to those variables that are whole arguments of the head.
Term body_as_called(const Rule& rule, std::span<const Term> arguments) {
  std::vector<Term> slots(rule.slot_count);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (rule.arguments[index].is_slot() && arguments[index].value().is_ground())
      slots[rule.arguments[index].slot_index()] = arguments[index].value();
  }
  return substitute(rule.source[1], slots);
}

}  // namespace

Topic of_key(const Key& key) { return (mix_hash(0, key.hash()) | 1U) << 40U; }

std::optional<Topic> with_values(Topic shape, const Term& literal) {
  const std::span<const Term> arguments = arguments_of(literal);
  std::uint64_t all = 0;
  for (std::size_t index = 0; index < std::min(arguments.size(), most_arguments); ++index) {
    if ((shape & bit_of_argument(index)) == 0) continue;
    const std::optional<std::uint64_t> one = hash_of(arguments[index].value());
    if (!one) return std::nullopt;
    all = mix_hash(all, *one);
  }
  return shape | (all & value_bits);
}

Topic of_pattern(const Term& pattern) {
  if (!Key::exists_for(pattern)) return every_event;
  const std::span<const Term> arguments = arguments_of(pattern);
  Topic shape = of_key(Key(pattern));
  for (std::size_t index = 0; index < std::min(arguments.size(), most_arguments); ++index) {
    if (hash_of(arguments[index].value())) shape |= bit_of_argument(index);
  }
  return with_values(shape, pattern).value_or(every_event);
}

std::vector<Topic> of_condition(const Term& condition, const BeliefBase& beliefs) {
  // So that recursion ends, later calls of a predicate are all taken for one with no values.
  constexpr std::ptrdiff_t most_calls = 2;
  std::vector<Topic> found;
  std::vector<Key> called;
  for (std::vector<Term> pending = {condition}; !pending.empty();) {
    const Term formula = pending.back().value();
    pending.pop_back();
    if (formula.has_form(Form::formula) &&
        operator_of<Connective>(formula) >= Connective::conjunction) {
      for (const Term& operand : formula.compound()) pending.push_back(operand);
      continue;
    }
    if (has_function(formula)) return {every_event};
    if (formula.has_form(Form::formula)) continue;
    if (!Key::exists_for(formula) || is_internal_action(formula)) return {every_event};
    found.push_back(of_pattern(formula));
    const Key key(formula);
    const Sequence* sequence = beliefs.find(key);
    if (sequence == nullptr || !sequence->has_code()) continue;
    const std::ptrdiff_t calls = std::ranges::count(called, key);
    if (calls > most_calls) continue;
    called.push_back(key);
    const auto arguments = calls < most_calls ? arguments_of(formula) : std::span<const Term>();
    for (Cursor cursor(*sequence, arguments); !cursor.done(); cursor.advance()) {
      if (!cursor.entry().is_code()) continue;
      const Rule& rule = rule_of(cursor.entry().payload);
      if (rule.source.has_form(Form::rule)) pending.push_back(body_as_called(rule, arguments));
    }
  }
  return found;
}

}  // namespace conatus::engine::topics
