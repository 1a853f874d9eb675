#include <cmath>

#include "tests/interface/host.h"

namespace conatus::test {
namespace {

TEST(Value, ShowsEveryPartOfALiteral) {
  const Value value = Value::parse("shop::~sells(\"tea\", [1.5, X | T])[source(ann)]");
  EXPECT_EQ(value.space(), "shop");
  EXPECT_TRUE(value.is_negated());
  EXPECT_EQ(value[0].text(), "tea");
  EXPECT_EQ(value[1][0].number(), 1.5);
  EXPECT_EQ(value[1][1].kind(), Value::Kind::variable);
  EXPECT_EQ(value[1].tail()->text(), "T");
  const Value items = Value::list({1.5, Value::variable("X")}, Value::variable("T"));
  EXPECT_EQ(value, literal("sells", "tea", items)
                       .negated()
                       .qualified("shop")
                       .annotated({literal("source", Atom{"ann"})}));
}

TEST(Value, SaysWhatItIsNot) {
  EXPECT_EQ(error_of([] { return Value("x").number(); }), "expected a number, but got \"x\"");
  EXPECT_EQ(error_of([] { return Value(1).items(); }), "expected a literal or a list, but got 1");
  EXPECT_EQ(error_of([] { return literal("f", 1)[1]; }), "f(1) has no item 1");
  EXPECT_THAT(error_of([] { return Value::parse("f("); }), HasSubstr("'(' is never closed"));
  EXPECT_THAT(error_of([] {
                Value deep = 0;
                for (;;) deep = literal("f", deep);
              }),
              HasSubstr("only 1000 deep"));
}

TEST(Value, CrossesAnActionUnchanged) {
  Host host;
  host.library().action("t.echo(?In, -Out)", [](const Value& value) { return value; }, "");
  for (const char* term : {"0.1", "\"a\\\\b\"", "f(X, X, _, Y)[k(Y)]", "[a, [] | T]", "'Odd name'",
                           "g(n::~p(1))", "{+!g(X) : a & X > 1 <- b; !c}", "{p(X) :- q(X)}", "{!g}",
                           "{+b}", "(a & not b)", "X + 1"}) {
    EXPECT_EQ(
        host.result_of(std::string("In = ") + term + "; t.echo(In, Out); In == Out; .print(same)"),
        "same")
        << term;
  }
}

TEST(Value, ANaNWithAPayloadIsOnlyANaN) {
  Host host;
  host.library().action("t.odd(-X)", [] { return -std::nan("0xFFFFFFFFFFF1"); }, "");
  EXPECT_EQ(host.result_of("t.odd(X); .print(X)"), "NaN");
}

TEST(Value, ItsSourceReadsBack) {
  const Value value = literal("said", "a \"quote\"\n", Value::parse("{!g}"));
  EXPECT_EQ(Value::parse(value.to_source()), value);
}

TEST(Value, AnObjectIsNotItsFirstMember) {
  Host host;
  const auto pair = std::make_shared<std::pair<int, int>>(7, 8);
  host.library().action(
      "t.both(-Whole, -Part)",
      [&] { return std::tuple(pair, std::shared_ptr<int>(pair, &pair->first)); }, "");
  host.library().action(
      "t.open(+Part, -N)", [](const std::shared_ptr<int>& part) { return *part; }, "");
  EXPECT_EQ(host.result_of("t.both(W, P); W \\== P; t.open(P, N); .print(N)"), "7");
}

}  // namespace
}  // namespace conatus::test
