#include <deque>
#include <random>

#include "runtime/logic/store.h"
#include "runtime/term/print.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

Term fact(std::size_t first, std::size_t second) {
  return make_structure(known("map"), Term(static_cast<double>(first)),
                        Term(static_cast<double>(second)));
}

std::vector<std::string> matches(const Store& store, const Term& pattern) {
  std::vector<std::string> found;
  for (Cursor cursor(*store.find(Key(pattern)), pattern); !cursor.done(); cursor.advance()) {
    if (Unifier().unifiable(pattern, cursor.entry().head))
      found.push_back(to_string(cursor.entry().head));
  }
  return found;
}

TEST(Sequence, IndexesGiveWhatAScanGivesInTheSameOrder) {
  std::mt19937 random(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  Store store;
  std::deque<Term> model = {fact(99, 99)};
  const Key key(model[0]);
  store.insert(key, model[0], known("self"), false);
  for (int step = 0; step < 3000; ++step) {
    const Term changed = fact(random() % 8, random() % 8);
    const auto present =
        std::ranges::find_if(model, [&](const Term& each) { return equal(each, changed); });
    ASSERT_EQ(store.find(key)->find(changed) != nowhere, present != model.end());
    if (present != model.end()) {
      store.erase(key, store.find(key)->find(changed));
      model.erase(present);
    } else {
      const bool at_front = random() % 2 == 0;
      store.insert(key, changed, known("self"), at_front);
      model.insert(at_front ? model.begin() : model.end(), changed);
    }
    const Term pattern = step % 2 == 0 ? make_structure(known("map"), changed[1], Term::variable())
                                       : make_structure(known("map"), Term::variable(), changed[2]);
    std::vector<std::string> expected;
    for (const Term& each : model) {
      if (Unifier().unifiable(pattern, each)) expected.push_back(to_string(each));
    }
    ASSERT_EQ(matches(store, pattern), expected);
  }
}

TEST(Sequence, ChangingAStoreLeavesTheOneThatItShares) {
  Store shared;
  shared.insert(Key(fact(1, 1)), fact(1, 1), known("self"), false);
  Store own(&shared);
  own.insert(Key(fact(1, 1)), fact(2, 2), known("self"), true);
  EXPECT_THAT(matches(own, term("map(_, _)")), testing::ElementsAre("map(2,2)", "map(1,1)"));
  EXPECT_THAT(matches(shared, term("map(_, _)")), testing::ElementsAre("map(1,1)"));
}

TEST(Sequence, RulesKeepTheirPlaceAmongIndexedFacts) {
  EXPECT_EQ(
      output_of_body(
          ".findall(V, p(k, V), L); .print(L)",
          "p(a,0). p(k,1). p(b,0). p(X,2) :- X == k. p(c,0). p(k,3). p(d,0). p(e,0). p(_,4)."),
      "[1,2,3,4]");
}

TEST(Sequence, ALoopHoldsOneBeliefAhead) {
  const std::string beliefs = "n(1). n(2). n(3). n(4). n(5). n(6). n(7). n(8).";
  EXPECT_EQ(
      output_of_body("for (n(X)) { .print(X); if (X == 1) { -n(2); -n(3); -n(5); +n(0); +>n(9) } }",
                     beliefs),
      "1; 2; 4; 6; 7; 8; 9");
  EXPECT_EQ(output_of_body("for (n(X)) { .print(X); .abolish(n(_)) }", beliefs), "1; 2");
  EXPECT_EQ(output_of_body("for (n(X) & X > 7) { .print(X); +>n(X + 1) }", beliefs), "8");
}

}  // namespace
}  // namespace conatus::engine::test
