#include <conatus/conatus_c.h>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

// Takes a term apart and builds it again.
View rebuilt(Builder& make, View term) {
  if (term.kind() != View::Kind::literal && term.kind() != View::Kind::list) return term;
  std::vector<View> parts;
  for (const View part : term) parts.push_back(rebuilt(make, part));
  EXPECT_EQ(parts.size(), term.size());
  return term.kind() == View::Kind::list ? make.list(parts) : make.structure(term.text(), parts);
}

TEST(Views, ShowEachPartOfATerm) {
  Host host;
  host.library().action(
      "v.parts(+Term, -Parts)",
      [](Builder& make, View term) {
        return make.literal("parts", term.space(), term.is_negated(), term.text(), term[0].number(),
                            term[1][1], term[1].tail().has_value(), term.annotations());
      },
      "");
  EXPECT_EQ(host.result_of(R"(v.parts(shop::~sells(2, [a, "b" | _])[new], P); .print(P))"),
            R"(parts("shop",true,"sells",2,"b",true,[new]))");
  EXPECT_THAT(host.result_of("v.parts(3, P)"), HasSubstr("expected a literal, but got 3"));
  EXPECT_THAT(host.result_of("v.parts(f(1, [a]), P)"), HasSubstr("[a] has no item 1"));
}

TEST(Views, KeepTheCallersVariablesAndShowCollectionsAsLists) {
  Host host;
  host.library().action("v.copy(+Term, -Copy)", rebuilt, "");
  EXPECT_EQ(host.result_of(".set.create(S); .set.add(S, 1); v.copy(f(X, g(S, []), X), f(7, G, Y));"
                           ".print(X, G, Y)"),
            "7g([1],[])7");
}

TEST(Views, AreCopiedOnlyWhenKept) {
  Host host;
  std::vector<Value> kept;
  host.library().action(
      "v.keep(+Term)", [&](View term) { kept.push_back(term[1].to_value()); }, "");
  host.library().action("v.is_kept(+Term)", [&](View term) { return term == kept.at(0); }, "");
  // As a Value, the first argument would not fit in memory.
  EXPECT_EQ(host.result_of("!grow(60, x, Huge); v.keep(f(Huge, at(1))); v.is_kept(at(1));"
                           "not v.is_kept(at(2)); .print(done)",
                           "+!grow(0, T, T). +!grow(N, T, R) <- !grow(N - 1, f(T, T), R)."),
            "done");
  EXPECT_THAT(kept, ElementsAre(literal("at", 1)));
}

Answers<View> boxed_items(Builder& make, View list) {
  for (const View item : list) {
    const View box = make.literal("box", item);
    co_yield box;
  }
}

TEST(Views, LastFromOneAnswerToTheNext) {
  Host host;
  host.library().action("v.boxed(+List, ?Box)", boxed_items, "", Touches::local);
  EXPECT_EQ(host.result_of("N = 1; for (v.boxed([f(N + 1), N], B)) { .wait(1); .print(B) }"),
            "box(f(2)); box(1)");
}

TEST(AnswerLists, GiveEachRowThatFits) {
  Host host;
  host.library().action(
      "v.square(+Count, ?Root, ?Square)",
      [](int count) {
        AnswerList<std::pair<int, int>> rows;
        for (int root = -count; root < count; ++root) rows.emplace_back(root, root * root);
        return rows;
      },
      "");
  EXPECT_EQ(host.result_of(".findall(R, v.square(3, R, 4), L); not v.square(0, _, _); .print(L)"),
            "[-2,2]");
}

TEST(CTerms, AreTakenApartAndBuilt) {
  std::string output;
  const std::unique_ptr<conatus_system, void (*)(conatus_system*)> system(
      conatus_create(CONATUS_SIMULATED_CLOCK, 0, 1), conatus_destroy);
  conatus_on_output(
      system.get(), CONATUS_PRINT,
      [](void* user, int, const char*, const char* text) {
        *static_cast<std::string*>(user) += std::string(text) + "; ";
      },
      &output);
  const conatus_action parts = [](void*, conatus_call* call) {
    conatus_term term = conatus_call_argument(call, 0);
    size_t count = 0;
    const conatus_term* items = conatus_term_items(term, &count);
    const std::array all = {conatus_make_string(call, conatus_term_space(term)),
                            conatus_make_number(call, conatus_term_is_negated(term)),
                            conatus_make_literal(call, conatus_term_text(term), 0, nullptr),
                            conatus_make_list(call, count, items), conatus_term_annotations(term)};
    return conatus_call_unify(call, 1, conatus_make_list(call, all.size(), all.data()));
  };
  conatus_library* library = conatus_library_of(system.get());
  EXPECT_EQ(conatus_declare_action(library, "c.parts(+T, -L)", "", 9, parts, nullptr), -1);
  EXPECT_THAT(conatus_error(system.get()), HasSubstr("CONATUS_TOUCHES_"));
  conatus_declare_action(library, "c.parts(+T, -L)", "", CONATUS_TOUCHES_LOCAL, parts, nullptr);
  conatus_add_source(system.get(), "a.asl",
                     "!g. +!g <- c.parts(n::~f(1, x)[a], L); .print(L); c.parts(2, _)."
                     "-!g[error_msg(M)] <- .print(M).");
  conatus_add_agent(system.get(), "a", "a.asl");
  EXPECT_EQ(conatus_step(system.get(), 1, 0), CONATUS_IDLE);
  EXPECT_EQ(output, R"(["n",1,f,[1,x],[a]]; c.parts: expected a literal or a list, but got 2; )");
}

}  // namespace
}  // namespace conatus::test
