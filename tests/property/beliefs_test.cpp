#include <fmt/format.h>

#include <deque>
#include <set>

#include "runtime/logic/belief_base.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"
#include "tests/property/property.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

// Few enough that they meet, and some that unify though they look different.
std::string_view ground_argument(Choices& choices) {
  if (!choices.one_in(3)) return choices.among({"a", "b", "0", "1"});
  return choices.among({"-0", "(0/0)", "(0/0) ", "\"a\"", "[]", "[a]", "f(a)", "f(a[k])", "a[k]",
                        "~a", "{a}", "f({a})"});
}

std::string random_literal(Choices& choices, std::size_t one_open_in) {
  const auto argument = [&] {
    return choices.one_in(one_open_in) ? choices.among({"_", "_", "_", "X", "f(_)", "[a|_]"})
                                       : ground_argument(choices);
  };
  const std::string_view first = argument();
  return fmt::format("p({},{})", first, argument());
}

// A belief base beside a plain list of the same beliefs.
class Twins {
 public:
  explicit Twins(Choices& choices) : choices_(&choices) {
    for (std::size_t count = 1 + choices.below(20); count > 0; --count) add();
    program_.share(constants_);
    base_ = &own_.emplace(&program_);
  }

  void step() {
    const std::size_t kind = choices_->below(12);
    if (kind < 5) return add();
    if (kind < 7) return remove();
    if (kind == 7) return choices_->one_in(4) ? abolish() : open_query();
    if (kind < 11) return answer();
    for (open_query(); query_;) answer();
  }

  void check_contents() const {
    std::string expected;
    for (const Belief& each : list_)
      expected += fmt::format("{} {}\n", to_string(each.literal), fmt::join(each.sources, ","));
    std::string found;
    for (const Term& each : base_->facts(term("p(_,_)"))) {
      const Term annotations = annotations_of(each);
      std::vector<std::string_view> sources;
      for (const Term& source : Items(annotations)) sources.push_back(source[1].text());
      found += fmt::format("{} {}\n", to_string(core_of(each)), fmt::join(sources, ","));
    }
    require_same(found, expected, history_);
  }

 private:
  struct Belief {
    Term literal;
    std::set<std::string_view> sources;
    int place;
  };

  struct OpenQuery {
    Term pattern;
    Cursor cursor;
    std::optional<Cursor::Bookmark> bookmark;
    int passed = std::numeric_limits<int>::min();
  };

  static bool fits(const Term& pattern, const Term& literal) {
    return Unifier().unifiable(pattern, renamed(literal));
  }

  Term note(std::string_view verb, std::size_t one_open_in) {
    const std::string text = random_literal(*choices_, one_open_in);
    history_ += fmt::format("{} {}\n", verb, text);
    return term(text);
  }
  auto find_equal(const Term& literal) {
    return std::ranges::find_if(list_,
                                [&](const Belief& old) { return equal(old.literal, literal); });
  }

  void add() {
    const bool at_front = choices_->one_in(2);
    const std::string_view source = choices_->among({"self", "self", "ann"});
    // A program's own facts are ground.
    Term literal = note(fmt::format("{} from {}", at_front ? "+<" : "+>", source), 10);
    if (!own_ && !literal.is_ground()) literal = term("p(a,a)");
    auto found = find_equal(literal);
    if (found == list_.end()) {
      ++added_;
      found = list_.insert(at_front ? list_.begin() : list_.end(),
                           {literal, {}, at_front ? -added_ : added_});
    }
    Fact fact = {literal, Annotations::from(Term::atom(source))};
    require(base_->add(key_, fact, at_front) == found->sources.insert(source).second, history_);
  }

  void remove() {
    const std::string_view source = choices_->among({"self", "self", "ann"});
    const Term pattern = note(fmt::format("- from {}", source), 2);
    auto found = find_equal(pattern);
    if (found == list_.end()) {
      found = std::ranges::find_if(list_, [&](const Belief& old) {
        return fits(pattern, old.literal) && old.sources.contains(source);
      });
    }
    const bool is_removed = found != list_.end() && found->sources.erase(source) > 0;
    if (is_removed && found->sources.empty()) list_.erase(found);
    Unifier unifier;
    const Fact wanted = {pattern, Annotations::from(Term::atom(source))};
    require(base_->remove(key_, wanted, unifier).has_value() == is_removed, history_);
  }

  void abolish() {
    const Term pattern = note("abolish", 3);
    Unifier unifier;
    require(base_->abolish(pattern, unifier).size() ==
                std::erase_if(list_, [&](const Belief& old) { return fits(pattern, old.literal); }),
            history_);
  }

  void open_query() {
    query_ = {note("?", 2)};
    query_->cursor = Cursor(*base_->find(key_), query_->pattern);
    answer();
  }

  // The next belief that fits, as the list is now.
  void answer() {
    if (!query_) return;
    history_ += "next\n";
    auto& [pattern, cursor, bookmark, passed] = *query_;
    if (bookmark) cursor.restore(base_->find(key_), *bookmark);
    while (!cursor.done() && !fits(pattern, cursor.entry().head)) cursor.advance();
    auto expected = list_.begin();
    while (expected != list_.end() &&
           (expected->place <= passed || !fits(pattern, expected->literal)))
      ++expected;
    require_same(cursor.done() ? "nothing" : to_string(cursor.entry().head),
                 expected == list_.end() ? "nothing" : to_string(expected->literal), history_);
    if (cursor.done()) return query_.reset();
    const std::int64_t order = cursor.entry().order;
    cursor.advance();
    bookmark = cursor.bookmark(order);
    passed = expected->place;
  }

  Choices* choices_;
  Term name_ = term("p(a,a)");
  Key key_{name_};
  Constants constants_;
  BeliefBase program_;
  std::optional<BeliefBase> own_;
  BeliefBase* base_ = &program_;
  std::deque<Belief> list_;
  std::optional<OpenQuery> query_;
  int added_ = 0;
  std::string history_;
};

TEST(Beliefs, TheIndexedBaseAgreesWithAList) {
  check({.cases = 200, .most_choices = 1500}, [](Choices& choices) {
    Twins twins(choices);
    while (!choices.is_spent()) twins.step();
    twins.check_contents();
  });
}

// The second loop binds no argument, and so has no index to use.
TEST(Beliefs, ALoopThatChangesThemSeesTheSameWithAnIndexAsWithout) {
  check({.cases = 150, .most_choices = 300}, [](Choices& choices) {
    const auto fact = [&] {
      const std::string_view key = choices.among({"a", "a", "b", "c"});
      return fmt::format("p({},{})", key, choices.below(8));
    };
    std::string clauses = "turn(0).\n";
    for (std::size_t count = 7 + choices.below(10); count > 0; --count) clauses += fact() + ".\n";
    for (int turn = 0; !choices.is_spent() && turn < 8; ++turn) {
      clauses += fmt::format("+!change({}) <- true", turn);
      for (std::size_t count = choices.below(5); count > 0; --count) {
        const std::string_view change = choices.among({"-", "-", "+", "+>"});
        clauses += fmt::format("; {}{}", change, fact());
      }
      clauses += ".\n";
    }
    clauses += "+!change(_).\n+!see(Y) : turn(N) <- .print(Y); -+turn(N + 1); !change(N).\n";
    require_same(output_of_body("for (p(a,Y)) { !see(Y) }", clauses),
                 output_of_body("for (p(X,Y)) { if (X == a) { !see(Y) } }", clauses), clauses);
  });
}

}  // namespace
}  // namespace conatus::engine::test
