#include "runtime/syntax/parser.h"
#include "runtime/term/list.h"
#include "runtime/term/operators.h"
#include "runtime/term/print.h"
#include "runtime/term/text.h"
#include "tests/property/terms.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

std::string source_in_place(const Term& original) {
  const bool is_code = original.is_compound() && original.compound().form >= Form::body;
  const std::string source = to_string(original, Style::source);
  return is_code ? "{ " + source + " }" : source;
}

TEST(Printing, SourceReadsBackAsTheSameTerm) {
  check({.cases = 3000}, [](Choices& choices) {
    const Term original = Terms(choices).any(4);
    const std::string source = source_in_place(original);
    std::string problem;
    const bool parses = syntax::parse_term(source, problem).has_value();
    require(parses, source + ": " + problem);
    const Term read = term(source);
    require(are_variants(original, read), source + " reads as " + source_in_place(read));
  });
}

TEST(Printing, AnAbridgedTermIsTheStartOfTheWhole) {
  check({.cases = 500}, [](Choices& choices) {
    const Term original = Terms(choices).any(4);
    const std::string whole = to_string(original, Style::bare);
    require_same(
        abridged(original),
        character_count(whole) <= 120 ? whole : std::string(characters(whole, 0, 117)) + "...",
        whole);
  });
}

// Saved agents hold these forms, so they cannot change.
TEST(Printing, SourceUsesJasonsNotationWhereThatWillDo) {
  for (const char* source : {
           R"(f(a,'b c',é,"\\d \"q\"\n",#'Ann Lee',#'if',#'',#"C:\\",#"\\n\x0d"))",
           "f(1e999,-1e999,(0/0),1.0E-5,_,_1,_1)",
           "(a & (b | not c) & X-(Y-Z)*2**N > -X)",
           "{ @m::l[atomic] +!g : a <- if (a) { b } elif (c) { } else { +d }; for (e) { !f } }",
       }) {
    EXPECT_EQ(source_in_place(term(source)), source);
  }
  EXPECT_EQ(to_string(term(R"(f(#'Ann Lee',#"C:\\",a & not b & X-Y-1 > 0))")),
            R"(f(Ann Lee,"C:\",(a & (not (b) & (((X-Y)-1) > 0)))))");
}

using Wrap = Term (*)(const Term&);

Term wrapped(Wrap wrap, int times) {
  Term made = known("true");
  while (times-- > 0) made = wrap(made);
  return made;
}

TEST(Printing, AnyDepthPrintsThroughAnyKindOfTerm) {
  const std::vector<Wrap> wraps = {
      [](const Term& inner) { return make_structure(known("map"), inner); },
      [](const Term& inner) { return make_pair(inner, Term::nil()); },
      [](const Term& inner) { return make_pair(known("map"), inner); },
      [](const Term& inner) {
        return with_annotations(known("map"), make_pair(inner, Term::nil()));
      },
      [](const Term& inner) { return make_step(Prefix::test, inner); },
      [](const Term& inner) { return make_compound(Form::rule, 0, known("map"), inner); },
  };
  for (const Wrap wrap : wraps) {
    const Term deep = wrapped(wrap, 100'000);
    for (const Style style : {Style::term, Style::source}) {
      const std::size_t start = to_string(wrapped(wrap, 1), style).size();
      const std::size_t step = to_string(wrapped(wrap, 2), style).size() - start;
      EXPECT_EQ(to_string(deep, style).size(), start + (99'999 * step));
    }
    EXPECT_EQ(abridged(deep).size(), 120);
  }
}

TEST(Printing, ATermThatSharesItsPartsStopsAtTheLimit) {
  Limits limits;
  limits.text = 10'000;
  const meter::Scope scope(limits);
  const std::vector<Wrap> wraps = {
      [](const Term& inner) { return make_structure(known("map"), inner, inner); },
      [](const Term& inner) { return make_pair(inner, inner); },
      [](const Term& inner) {
        return make_step(Prefix::none, inner, make_step(Prefix::none, inner));
      },
  };
  for (const Wrap wrap : wraps) {
    const Term vast = wrapped(wrap, 60);
    EXPECT_THROW(static_cast<void>(to_string(vast)), LimitError);
    EXPECT_THROW(static_cast<void>(to_string(vast, Style::source)), LimitError);
    EXPECT_EQ(abridged(vast).size(), 120);
  }
}

}  // namespace
}  // namespace conatus::engine::test
