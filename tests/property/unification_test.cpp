#include <array>
#include <map>

#include "runtime/term/list.h"
#include "runtime/term/operators.h"
#include "runtime/term/order.h"
#include "runtime/term/print.h"
#include "runtime/term/rewrite.h"
#include "runtime/term/unify.h"
#include "tests/property/terms.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

// Robinson's algorithm, which binds no cell.
class Substitution {
 public:
  bool unify(const Term& first, const Term& second) {
    const Term left = applied(first);
    const Term right = applied(second);
    if (left.is(right)) return true;
    if (left.is_variable()) return bind(left, right);
    if (right.is_variable()) return bind(right, left);
    if (!left.is_compound() || !right.is_compound()) return are_variants(left, right);
    if (!left.compound().same_shape(right.compound())) return false;
    for (std::size_t index = 0; index < left.compound().size; ++index) {
      if (!unify(left[index], right[index])) return false;
    }
    return true;
  }

  [[nodiscard]] Term applied(const Term& term) const {
    if (const auto found = values_.find(term.word()); found != values_.end())
      return applied(found->second);
    if (term.is_ground() || !term.is_compound()) return term;
    CompoundBuilder copy(term.compound().form, term.compound().size);
    for (const Term& part : term.compound()) copy.add(applied(part));
    return copy.finish();
  }

 private:
  static bool occurs(const Term& variable, const Term& term) {
    if (!term.is_compound()) return term.is(variable);
    return std::ranges::any_of(term.compound().parts(),
                               [&](const Term& part) { return occurs(variable, part); });
  }
  bool bind(const Term& variable, const Term& value) {
    return !occurs(variable, value) && values_.emplace(variable.word(), value).second;
  }

  std::map<Word, Term> values_;
};

std::string listed(const std::vector<Term>& terms) {
  return to_string(make_list(terms), Style::source);
}

// The path holds the bound variables that lead here.
bool has_cycle(const Term& term, std::vector<Word>& path) {
  if (term.is_compound()) {
    return std::ranges::any_of(term.compound().parts(),
                               [&](const Term& part) { return has_cycle(part, path); });
  }
  if (!term.is_variable() || term.is_unbound()) return false;
  if (std::ranges::count(path, term.word()) > 0) return true;
  path.push_back(term.word());
  const bool found = has_cycle(term.cell().value, path);
  path.pop_back();
  return found;
}

TEST(Unification, GivesTheMostGeneralUnifierFromEitherSide) {
  int unified = 0;
  check({.cases = 3000}, [&](Choices& choices) {
    Terms terms(choices);
    const Term model = terms.simple(4);
    const std::vector<Term> sides = {terms.varied(model), terms.varied(model)};
    const std::string shown = listed(sides);
    Substitution textbook;
    const bool fits = textbook.unify(sides[0], sides[1]);
    const Term expected = renamed(textbook.applied(make_list(terms.variables())));
    unified += fits && !equal(sides[0], sides[1]) ? 1 : 0;
    for (const std::size_t first : {0U, 1U}) {
      Unifier unifier;
      require(unifier.try_unify(sides[first], sides[1 - first]) == fits, "wrong answer: " + shown);
      if (!fits) continue;
      require(equal(sides[0], sides[1]), "the sides still differ: " + shown);
      require(are_variants(make_list(terms.variables()), expected), "not most general: " + shown);
      unifier.undo(0);
    }
  });
  EXPECT_GT(unified, 0);
}

TEST(Unification, ATermUnifiesWithItsCopy) {
  check({.cases = 1000}, [](Choices& choices) {
    const Term original = Terms(choices).any(3);
    try {
      require(Unifier().unifiable(original, resolve(original)), listed({original}));
    } catch (const TermError&) {
      return;  // The tail of some annotations became a list, and is an operand as well.
    }
  });
}

TEST(Unification, TheAnnotationsOnTheLeftMustBeAmongThoseOnTheRight) {
  check({.cases = 300}, [](Choices& choices) {
    const std::vector<Term> all = Items(term(R"([1, "a", a, f(a), f(b), source(a)])")).to_vector();
    const std::size_t present = choices.below(64);
    const std::size_t wanted = choices.below(64) & (choices.one_in(2) ? 63 : present);
    const auto annotated = [&](std::size_t chosen) {
      std::vector<Term> some;
      for (std::size_t index = 0; index < all.size(); ++index) {
        if ((chosen >> index & 1U) != 0) some.push_back(all[index]);
      }
      return add_annotations(term("p(X)"), make_list(some));
    };
    require(
        Unifier().unifiable(annotated(wanted), annotated(present)) == ((wanted & ~present) == 0),
        listed({annotated(wanted), annotated(present)}));
  });
}

TEST(Unification, MakesNoCycleAndLeavesNothingBehind) {
  check({.cases = 2000, .most_choices = 400}, [](Choices& choices) {
    Terms terms(choices);
    Unifier unifier;
    std::vector<std::pair<std::size_t, std::string>> states;
    std::array<std::vector<Term>, 4> equations;
    for (std::vector<Term>& sides : equations) {
      const Term model = choices.one_in(2) ? terms.any(2) : terms.simple(2);
      sides = {terms.varied(model), choices.one_in(3) ? terms.any(1) : terms.varied(model)};
    }
    const std::string history =
        to_string(make_list(std::array{make_list(equations[0]), make_list(equations[1]),
                                       make_list(equations[2]), make_list(equations[3])}),
                  Style::source);
    for (const std::vector<Term>& sides : equations) {
      const auto [mark, before] =
          states.emplace_back(unifier.mark(), to_string(make_list(terms.variables())));
      try {
        if (!unifier.try_unify(sides[0], sides[1]))
          require_same(to_string(make_list(terms.variables())), before, history);
      } catch (const TermError&) {
        unifier.undo(mark);  // Arithmetic on what is no number.
      }
      std::vector<Word> path;
      require(!has_cycle(make_list(terms.variables()), path), "a cycle after\n" + history);
    }
    for (const auto& [mark, before] : std::views::reverse(states)) {
      unifier.undo(mark);
      require_same(to_string(make_list(terms.variables())), before, "undoing\n" + history);
    }
  });
}

TEST(Order, IsTotalAndAgreesWithEqualityAndHashes) {
  check({.cases = 1500}, [](Choices& choices) {
    Terms terms(choices);
    const Term model = choices.one_in(2) ? terms.any(3) : terms.simple(2);
    const std::vector<Term> some = {model, terms.varied(model), detached(model), terms.simple(1),
                                    make_step(Prefix::none, terms.simple(1))};
    const std::string shown = listed(some);
    for (const Term& first : some) {
      for (const Term& second : some) {
        const int order = compare(first, second);
        require((order < 0) == (compare(second, first) > 0), "not antisymmetric: " + shown);
        require(TermOrder()(first, second) == (order < 0), "sorts differently: " + shown);
        for (const Term& third : some) {
          require(order > 0 || compare(second, third) > 0 || compare(first, third) <= 0,
                  "not transitive: " + shown);
        }
        require(!equal(first, second) || order == 0, "equal but ordered: " + shown);
        if (!first.is_ground() || !second.is_ground()) continue;
        require(equal(first, second) == are_variants(first, second), "wrongly equal: " + shown);
        require(equal(first, second) == (order == 0), "unequal but unordered: " + shown);
        const auto hashes = std::pair(hash_of(first), hash_of(second));
        require(!hashes.first || !hashes.second || hashes.first == hashes.second ||
                    !Unifier().unifiable(first, second),
                "these unify, but their hashes differ: " + listed({first, second}));
      }
    }
  });
}

}  // namespace
}  // namespace conatus::engine::test
