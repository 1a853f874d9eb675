#include "runtime/term/order.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>

#include "runtime/term/literal.h"
#include "runtime/term/meter.h"
#include "runtime/term/operators.h"

namespace conatus::engine {
namespace {

enum Rank : std::uint8_t { numbers, strings, lists, literals, objects, forms };
constexpr int variables = 32;  // After every form.

template <typename Value>
int sign_of(const Value& left, const Value& right) {
  if (left < right) return -1;
  return right < left ? 1 : 0;
}

int compare_numbers(double left, double right) {
  if (std::isnan(left) || std::isnan(right)) return sign_of(std::isnan(left), std::isnan(right));
  return sign_of(left, right);
}

int rank_of(const Term& term) {
  if (term.is_number()) return numbers;
  if (term.is_string()) return strings;
  if (term.is_list()) return lists;
  if (term.is_object()) return objects;
  if (is_literal(term)) return literals;
  if (term.is_compound()) return forms + static_cast<int>(term.compound().form);
  return variables;
}

// Counts the steps of one comparison, after those that are free.
struct Steps {
  std::size_t free = 0;

  void tick(std::size_t count) {
    if (count > free) meter::tick(count - free);
    free -= std::min(free, count);
  }
};

class Comparison {
 public:
  Comparison(bool by_identity, Steps& steps) : by_identity_(by_identity), steps_(&steps) {}

  int run(const Term& left, const Term& right) {
    int result = visit(left.value(), right.value());
    while (result == 0 && !tasks_.empty()) {
      Task& task = tasks_.back();
      if (task.count == 0) {
        result = task.tie;
        tasks_.pop_back();
        continue;
      }
      steps_->tick(1);
      const Term& first = *task.left++;
      const Term& second = *task.right++;
      if (--task.count == 0 && task.tie == 0) tasks_.pop_back();
      result = visit(first.value(), second.value());
    }
    return result;
  }

 private:
  // Pairs still to compare, and the answer if they are all equal.
  struct Task {
    const Term* left;
    const Term* right;
    std::size_t count;
    int tie;
  };

  void push(std::span<const Term> left, std::span<const Term> right) {
    tasks_.push_back({left.data(), right.data(), std::min(left.size(), right.size()),
                      sign_of(left.size(), right.size())});
  }

  int visit(const Term& left, const Term& right) {
    if (left.is(right)) return 0;
    const int rank = rank_of(left);
    if (const int other = rank_of(right); rank != other) return sign_of(rank, other);
    switch (rank) {
      case numbers:
        return compare_numbers(left.number(), right.number());
      case strings:
        steps_->tick(std::min(left.text().size(), right.text().size()) / 64);
        return left.text().compare(right.text());
      case literals:
        return visit_literals(left, right);
      case objects:
        return visit_objects(left.object(), right.object());
      case variables:
        return by_identity_ ? 1 : name_of(left).compare(name_of(right));
      default:
        if (left.is_nil() || right.is_nil()) return left.is_nil() ? -1 : 1;
        push(left.compound().parts(), right.compound().parts());
        return sign_of<int>(left.compound().detail, right.compound().detail);
    }
  }

  static std::string_view name_of(const Term& variable) {
    return variable_text(variable.is_slot() ? variable.slot_name() : variable.cell().name);
  }

  int visit_literals(const Term& left, const Term& right) {
    const bool decorated = is_decorated(left) || is_decorated(right);
    if (decorated) {
      if (const int order = visit(namespace_of(left), namespace_of(right)); order != 0)
        return order;
    }
    if (!functor_of(left).is(functor_of(right))) {
      return functor_of(left).text().compare(functor_of(right).text());
    }
    if (decorated) {
      if (is_negated(left) != is_negated(right)) return is_negated(left) ? 1 : -1;
      push(annotations(left), annotations(right));
    }
    push(arguments_of(left), arguments_of(right));
    return 0;
  }

  static std::span<const Term> annotations(const Term& literal) {
    if (annotations_of(literal).is_nil()) return {};
    return {&literal[annotations_part], 1};
  }

  int visit_objects(const Object& left, const Object& right) {
    if (const int order = left.type().compare(right.type()); order != 0) return order;
    if (!contents_) contents_ = std::make_unique<std::deque<Term>>();
    const Term& first = contents_->emplace_back(left.content());
    const Term& second = contents_->emplace_back(right.content());
    push({&first, 1}, {&second, 1});
    return 0;
  }

  bool by_identity_;
  Steps* steps_;
  absl::InlinedVector<Task, 8> tasks_;
  std::unique_ptr<std::deque<Term>> contents_;
};

// Settles what plain structures, atoms and numbers can, without the explicit stack.
int compare_shallow(const Term& left, const Term& right, int depth, Steps& steps) {
  if (left.is_number() && right.is_number()) return compare_numbers(left.number(), right.number());
  if (left.is_atom() && right.is_atom()) return left.text().compare(right.text());
  if (!left.is_structure() || !right.is_structure() || depth == 0)
    return Comparison(false, steps).run(left, right);
  const std::size_t size = std::min(left.compound().size, right.compound().size);
  steps.tick(size);
  for (std::size_t index = 0; index < size; ++index) {
    if (left[index].is(right[index])) continue;
    if (const int order = compare_shallow(left[index], right[index], depth - 1, steps); order != 0)
      return order;
  }
  return sign_of(left.compound().size, right.compound().size);
}

// TermOrder, with every step counted.
bool is_before(const Term& left, const Term& right) {
  if (!std::isunordered(left.number(), right.number())) return left.number() < right.number();
  Steps steps;
  return compare_shallow(left, right, shallow_depth, steps) < 0;
}

void merge_sort(std::span<Term> terms, std::vector<Term>& spare) {
  constexpr std::size_t few = 12;
  if (terms.size() <= few) {
    for (std::size_t next = 1; next < terms.size(); ++next) {
      Term moving = std::move(terms[next]);
      std::size_t place = next;
      for (; place > 0 && is_before(moving, terms[place - 1]); --place)
        terms[place] = std::move(terms[place - 1]);
      terms[place] = std::move(moving);
    }
    return;
  }
  const std::size_t half = terms.size() / 2;
  merge_sort(terms.first(half), spare);
  merge_sort(terms.subspan(half), spare);
  if (!is_before(terms[half], terms[half - 1])) return;
  if (spare.size() < half) spare.resize(half);
  std::ranges::move(terms.first(half), spare.begin());
  for (std::size_t left = 0, right = half, place = 0; left < half; ++place) {
    const bool takes_right = right < terms.size() && is_before(terms[right], spare[left]);
    terms[place] = std::move(takes_right ? terms[right++] : spare[left++]);
  }
}

// std::hash may have only 32 bits, and each collision costs a query a step.
std::uint64_t hash_of_text(std::string_view text) {
  std::uint64_t hash = 0;
  std::uint64_t block = 0;
  for (; text.size() >= sizeof block; text.remove_prefix(sizeof block)) {
    std::memcpy(&block, text.data(), sizeof block);
    hash = mix_hash(hash, block);
  }
  block = 1;
  for (const char byte : text) block = block << 8U | static_cast<unsigned char>(byte);
  return mix_hash(hash, block);
}

// The start of a huge term does for all of it. An index is being changed, so this must not throw.
struct Hasher {
  static constexpr int most_depth = 200;
  static constexpr std::size_t most_bytes = 4096;

  // Gives false if it meets a variable. A last part, such as a list's tail, takes no depth.
  bool add(const Term& term, int depth) {
    const Term* last = &core_of(term.value());
    for (; last->is_pair() || last->is_structure(); last = &core_of(last->value())) {
      const std::span<const Term> parts = last->compound().parts();
      hash = mix_hash(hash, parts.size());
      parts_left -= std::ssize(parts);
      if (depth == most_depth || parts_left < 0) return true;
      for (const Term& part : parts.first(parts.size() - 1)) {
        if (!(part.is_constant() ? add_leaf(part) : add(part, depth + 1))) return false;
      }
      last = &parts.back();
    }
    return add_leaf(*last);
  }

  [[gnu::always_inline]] bool add_leaf(const Term& leaf) {
    if (leaf.is_number() || leaf.is_atom()) {
      hash = mix_hash(hash, hash_of(leaf).value_or(0));
    } else if (leaf.is_string()) {
      const std::string_view text = leaf.text();
      hash = mix_hash(hash, hash_of_text(text.substr(0, most_bytes)) + text.size());
    } else if (leaf.has_form(Form::body) && has_steps(leaf)) {
      // Without a prefix it may be like {a}, which unifies with a.
      return leaf.is_ground() && operator_of<Prefix>(leaf) != Prefix::none;
    }
    return leaf.is_ground();
  }

  std::uint64_t hash = 0;
  std::int64_t parts_left = 20'000;
};

}  // namespace

// A short comparison is free. How many a set or a map makes depends on the platform, and steps
// decide when a turn ends.
int compare(const Term& left, const Term& right) {
  Steps steps = {meter::small_size};
  return compare_shallow(left, right, shallow_depth, steps);
}

bool equal_slowly(const Term& left, const Term& right) {
  if (left.is_number() && right.is_number())
    return compare_numbers(left.number(), right.number()) == 0;
  if (left.is_atom() && right.is_atom()) return false;
  if (left.is_structure() && right.is_structure()) {
    // Most unequal facts differ in an argument that is a number or an atom.
    if (left.compound().size != right.compound().size) return false;
    std::size_t index = 0;
    while (index < left.compound().size && left[index].is(right[index])) ++index;
    if (index == left.compound().size) return true;
    if (!left[index].is_compound() && !equal_slowly(left[index], right[index])) return false;
  }
  Steps steps;
  return Comparison(true, steps).run(left, right) == 0;
}

bool identical(const Term& first, const Term& second, std::int64_t& budget) {
  absl::InlinedVector<std::pair<const Term*, const Term*>, 16> pending = {{&first, &second}};
  while (!pending.empty()) {
    const auto [left, right] = pending.back();
    pending.pop_back();
    if (left->is(*right) ||
        (left->is_string() && right->is_string() && left->text() == right->text()))
      continue;
    if (--budget < 0 || !left->is_compound() || !right->is_compound() ||
        !left->compound().same_shape(right->compound()))
      return false;
    for (std::size_t index = left->compound().size; index-- > 0;)
      pending.emplace_back(&(*left)[index], &(*right)[index]);
  }
  return true;
}

void sort_terms(std::vector<Term>& terms) {
  std::vector<Term> spare;
  merge_sort(terms, spare);
}

void sort_unique(std::vector<Term>& terms) {
  sort_terms(terms);
  const auto is_repeat = [](const Term& left, const Term& right) {
    return std::isunordered(left.number(), right.number()) ? equal(left, right)
                                                           : left.number() == right.number();
  };
  terms.erase(std::ranges::unique(terms, is_repeat).begin(), terms.end());
}

std::optional<std::uint64_t> hash_slowly(const Term& term) {
  const Term& core = core_of(term.value());
  if (core.is_number() || core.is_atom()) return hash_of(core);
  Hasher hasher;
  return hasher.add(core, 0) ? std::optional(hasher.hash) : std::nullopt;
}

}  // namespace conatus::engine
