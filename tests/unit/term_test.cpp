#include <random>

#include "runtime/syntax/parser.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/term/list.h"
#include "runtime/term/order.h"
#include "runtime/term/print.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

// The text of random ground terms, the same on every run.
class Generator {
 public:
  std::string text(int depth) {
    constexpr std::array<std::string_view, 10> leaves = {"a",   "bob",  "x_1",     "0",  "-3",
                                                         "2.5", "\"\"", "\"a b\"", "[]", "end"};
    const std::size_t kind = depth == 0 ? 0 : random_() % 5;
    if (kind < 2) return std::string(leaves.at(random_() % leaves.size()));
    if (kind == 2) return "[" + items(depth) + "]";
    const std::string structure = (random_() % 2 == 0 ? "f(" : "g(") + items(depth) + ")";
    return kind == 3 ? structure : structure + "[" + items(1) + "]";
  }

 private:
  std::string items(int depth) {
    std::string joined = text(depth - 1);
    for (auto more = random_() % 3; more > 0; --more) joined += ", " + text(depth - 1);
    return joined;
  }

  std::mt19937 random_{7};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

bool same_tree(const syntax::Node& left, const syntax::Node& right) {
  return left.kind == right.kind && left.text == right.text && left.number == right.number &&
         left.span.begin == right.span.begin && left.span.end == right.span.end &&
         std::ranges::equal(left.children, right.children, same_tree) &&
         std::ranges::equal(left.annotations, right.annotations, same_tree);
}

TEST(Term, ThePlainReaderAgreesWithTheGrammar) {
  Generator generator;
  for (int count = 0; count < 500; ++count) {
    const std::string text = generator.text(3);
    std::string problem;
    const auto plain = syntax::read_plain_term(text);
    const auto full = syntax::parse_term_by_grammar(text, problem);
    ASSERT_TRUE(plain && full && same_tree(*plain, *full)) << text;
  }
}

TEST(Term, ThePlainReaderLeavesEverythingElseToTheGrammar) {
  for (const char* text :
       {"X", "a+1", "1e3", "a.b", "not", "f()", "[a|T]", "\"a\\n\"", "a::b", "f (x)", "é"}) {
    EXPECT_FALSE(syntax::read_plain_term(text)) << text;
  }
}

TEST(Term, WhatIsPrintedReadsBackEqual) {
  Generator generator;
  for (int count = 0; count < 500; ++count) {
    const Term original = term(generator.text(3));
    const Term copy = term(to_string(original));
    ASSERT_TRUE(equal(original, copy)) << to_string(original);
    EXPECT_EQ(hash_of(original), hash_of(copy));
    EXPECT_TRUE(Unifier().unifiable(original, copy));
  }
}

TEST(Term, SortingIsStable) {
  Generator generator;
  for (const std::size_t count : {0U, 1U, 12U, 13U, 500U}) {
    std::vector<Term> terms(count);
    std::ranges::generate(terms, [&] { return term(generator.text(1)); });
    std::vector<Term> expected = terms;
    std::ranges::stable_sort(expected, TermOrder());
    sort_terms(terms);
    EXPECT_TRUE(std::ranges::equal(terms, expected, {}, &Term::word, &Term::word));
  }
}

TEST(Term, TheOrderIsTotal) {
  Generator generator;
  std::vector<Term> terms(150);
  std::ranges::generate(terms, [&] { return term(generator.text(2)); });
  sort_unique(terms);
  for (std::size_t low = 0; low < terms.size(); ++low) {
    for (std::size_t high = low + 1; high < terms.size(); ++high) {
      ASSERT_LT(compare(terms[low], terms[high]), 0);
      ASSERT_GT(compare(terms[high], terms[low]), 0);
    }
  }
}

TEST(Term, NothingRecursesOnDepth) {
  const auto nested = [](Term inner) {
    for (int depth = 0; depth < 300'000; ++depth)
      inner = make_structure(known("map"), std::move(inner), Term(1.0));
    return inner;
  };
  const std::int64_t before = pool::bytes_in_use();
  {
    const Term open = nested(Term::variable());
    const Term closed = nested(Term(2.0));
    EXPECT_FALSE(equal(open, renamed(open)));
    ASSERT_TRUE(Unifier().unify(open, closed));
    EXPECT_EQ(compare(resolve(open), detached(closed)), 0);
    EXPECT_EQ(hash_of(open), hash_of(closed));
    EXPECT_EQ(to_string(closed).size(), (300'000 * 7) + 1);
  }
  EXPECT_EQ(pool::bytes_in_use(), before);
}

TEST(Term, NoTermContainsItself) {
  const Term pair = term("[X, f(X)]");
  EXPECT_FALSE(Unifier().unifiable(pair[0], pair[1][0]));
  EXPECT_EQ(output_of_body("if (X = f(Y) & Y = g(X)) { .print(cyclic) } else { .print(finite) }"),
            "finite");
}

TEST(Term, AnAtomMadeAtRunTimeGoesWithItsLastUse) {
  {
    const Term atom = Term::atom("made_at_run_time");
    EXPECT_TRUE(Term::existing_atom("made_at_run_time").is(atom));
  }
  EXPECT_TRUE(Term::existing_atom("made_at_run_time").is_empty());
}

TEST(Term, NotANumberIsStillANumber) {
  EXPECT_EQ(output_of_body(
                "Z = 0; X = Z / Z; .number(X); +n(X); ?n(Y); .print(Y, ' ', -Y + 1, ' ', Y ** 0)"),
            "NaN' 'NaN' '1");
}

TEST(Term, DistinctVariablesPrintDistinctly) {
  const Term variable = term("X");
  EXPECT_EQ(to_string(make_list(std::array{variable, term("X"), variable})), "[X,X_1,X]");
}

}  // namespace
}  // namespace conatus::engine::test
