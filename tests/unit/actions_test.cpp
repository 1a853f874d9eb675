// The internal actions that the conformance cases leave out.
#include "stdlib/core/java_format.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

// The expected numbers are Jason 3.3's.
TEST(Actions, ASeedGivesJasonsNumbers) {
  EXPECT_EQ(
      output_of_body(".set_random_seed(42); .random(A); .print(A); .print(math.random); "
                     ".print(math.random(10));"
                     ".random([a,b,c,d,e], X); .print(X); .findall(Y, .random(Y, 2), L); .print(L);"
                     ".findall(Y, .random([1,2,3,4], Y, 5), M); .print(M)"),
      "0.7275636800328681; 0.6832234717598454; 3.0871945533265976; a; "
      "[0.7077105889551186,0.09132461105841794]; [2,2,2,2,3]");
}

// As Collections.shuffle(list, new Random(42)) orders them.
TEST(Actions, TheSeedGovernsShuffle) {
  EXPECT_EQ(output_of_body(".set_random_seed(42); .shuffle([1,2,3,4,5], L); .print(L)"),
            "[2,3,4,5,1]");
}

TEST(Actions, PrintfFormatsAsJavaDoes) {
  const auto format = [](std::string_view text, double number) {
    return core::java_format(text, std::array{Term(number)});
  };
  EXPECT_EQ(format("%.2f", 0.125), "0.13");
  EXPECT_EQ(format("%.1f", 9.96), "10.0");
  EXPECT_EQ(format("%.2f", 0.004), "0.00");
  EXPECT_EQ(format("%.2f", 0.005), "0.01");
  EXPECT_EQ(format("%,.2f", 1234567.891), "1,234,567.89");
  EXPECT_EQ(format("%e", 12345.678), "1.234568e+04");
  EXPECT_EQ(format("%g", 0.5), "0.500000");
  EXPECT_EQ(format("%07.1f|%1$s", -2), "-0002.0|-2.0");
  EXPECT_THROW(static_cast<void>(format("%d", 1)), TermError);
  EXPECT_THROW(static_cast<void>(format("%s %s", 1)), TermError);
}

TEST(Actions, StringsCountCharacters) {
  EXPECT_EQ(
      output_of_body(
          R"(.reverse("ação", R); .nth(1, "ação", C); .upper_case("ação", U); .substring("o", "ação", I);
                              .print(R, C, U, I, .length("ação")))"),
      "oãçaçAÇÃO34");
}

TEST(Actions, ReplaceTakesGroupsAndReportsABadPattern) {
  EXPECT_EQ(output_of_body(R"x(.replace("hello world", "(o) (w)", "$2-$1", R); .print(R))x"),
            "hellw-oorld");
  EXPECT_THAT(run(R"(!g. +!g <- .replace("a", "(", "", _).)").problems,
              HasSubstr("cannot use the regular expression"));
}

TEST(Actions, Terms) {
  EXPECT_EQ(output_of_body(".findall(T, .type(f(1), T), L); .print(L); .internal_action(.print(x));"
                           ".add_nested_source(a[source(b), c], d, N); .print(N); "
                           ".remove_source_annot([N], R); .print(R);"
                           ".copy_term(f(X), f(1)); .rename_apart(f(X), f(2)); .print(X);"
                           ".get_src_info(here, H); _[code_line(Line)] = H; .print(Line)"),
            "[literal,structure,ground]; a[c,source(d)[source(b)]]; [a[c]]; X<no-value>; 2");
  EXPECT_EQ(
      output_of_body(
          R"x(.term2string(T, "f(X, 1 + 2, X)"); T = f(a, N, A); .print(N, A); .term2string(U, "a b"); .atom(U))x"),
      "3a");
}

TEST(Actions, NamespaceProperties) {
  EXPECT_EQ(output_of_body(".namespace_set_prop(n, k, 1); .namespace_get_prop(n, k, V); "
                           ".namespace_get_prop(n, z, D, 0);"
                           ".findall(K, .namespace_get_prop(n, K), L); .print(V, D, L)"),
            "10[k]");
}

TEST(Actions, Listings) {
  EXPECT_EQ(output_of_body("X = 1; .list_rules; .list_plans({+!main2}); .print_unifier; .perceive; "
                           ".version(V); .print(V)",
                           "p :- q."),
            "p :- q; X=1; done; 3.3");
  EXPECT_THAT(output_of_body(".list_plans({+!other})", "@l +!other <- x."),
              HasSubstr("+!other <- x."));
  EXPECT_EQ(output_of_body(".verbose(0); .log(info, hidden); .verbose(1); "
                           ".current_intention(intention(I, _)); .print(I)"),
            "1");
}

TEST(Actions, DropFutureIntention) {
  EXPECT_EQ(
      output_of_body(
          "!!a; !!b; .wait(1); .drop_future_intention(later)",
          "+!a <- .wait(9); !later. +!b <- .wait(9); .print(kept). +!later <- .print(wrong)."),
      "kept");
}

TEST(Actions, PendingGoalsCanBeEndedOrHeld) {
  EXPECT_EQ(
      output_of(
          "!m. @m[atomic] +!m <- !!a; !!b; !!c; .succeed_goal(a); .fail_goal(b); .suspend(c); "
          "!!later.\n"
          "+!a <- .print(wrong). +!b <- .print(wrong). -!b <- .print(failed). +!c <- .print(c).\n"
          "+!later <- .wait(5); .print(resuming); .resume(c)."),
      "failed; resuming; c");
}

TEST(Actions, ACollectionCannotHoldItself) {
  EXPECT_THAT(
      run("!g. +!g <- .set.create(S); .map.create(M); .map.put(M, k, S); .set.add(S, f(M)).")
          .problems,
      HasSubstr("a collection cannot hold itself"));
}

TEST(Actions, TheVirtualClockDrivesEveryWayOfTellingTheTime) {
  EXPECT_EQ(
      output_of(
          R"(!m. +!m <- .at("now +1 day", {+!a}). +!a <- .at("now +2 h", {+!b}). +!b <- .wait(61005);
                         .date(Y, M, D); .time(H, N, S, L); .nano_time(T); .print([Y, M, D, H, N, S, L, T / 1e9, system.time]).)"),
      "[2000,1,2,2,1,1,5,93661.005,946778461005]");
}

TEST(Actions, AtTakesTheUsualUnitsAndNoOthers) {
  const auto ringing = [](const std::string& time) {
    return run("!m. +!m <- .at(\"" + time + "\", {+ring}). +ring <- .print(rang).");
  };
  for (const char* time : {"now +5 min", "now+5m", "now + 5 Minutes", "now +300 secs",
                           "now +300000", "now +4 mins 60 s", "now +3e5 millis", "now +4m60s"}) {
    EXPECT_EQ(ringing(time).time, absl::Minutes(5)) << time;
  }
  EXPECT_EQ(ringing("now +1.5 hrs").time, absl::Minutes(90));
  EXPECT_EQ(ringing("now +2 weeks").time, absl::Hours(14 * 24));
  for (const char* time : {"now +5 moments", "now +1 month", "now +5 M", "now +1 h 30", "now +",
                           "now +5 secondary", "now -5 s", "now +inf", "5 s"}) {
    EXPECT_THAT(ringing(time).problems, HasSubstr("needs a time such as")) << time;
  }
}

TEST(Actions, ASavedAgentLoadsWhole) {
  const Result result = run(R"(
    note("say \"hi\"\nthen go")[source(bob), source(self)]. twice(X, 2 * X). big(X) :- twice(X, Y) & not Y < 5. n::b.
    !m.
    +!m <- +learned; .save_agent("copy.asl", [show]); .create_agent(copy, "copy.asl").
    @lab[atomic] +!show : note(T)[source(bob), source(self)] & learned & n::b
      <- .print(.length(T)); for (.member(X, [2, 3])) { if (big(X)) { !inner } else { .print(small) } }; (X = 1; true) |&| true.
      { +!inner <- .print(inner). })");
  EXPECT_EQ(result.output + result.problems, "copy: 16; copy: small; copy: inner");
}

TEST(Actions, ListFiles) {
  EXPECT_EQ(run_files({{"a.asl", R"(!g. +!g <- .list_files("d", ".*txt", L); .print(L).)"},
                       {"d/b.txt", ""},
                       {"d/e/a.txt", ""},
                       {"d/c.csv", ""}})
                .output,
            R"(["d/b.txt","d/e/a.txt"])");
}

TEST(Actions, APlanThatEndsBySuspendingItselfCanBeResumed) {
  EXPECT_EQ(output_of("!g. !wake. +!g <- !nap; .print(awake). +!nap <- .suspend.\n"
                      "+!wake <- .wait(5); .print(first); .resume(nap)."),
            "first; awake");
}

TEST(Actions, AddingToAnUnboundVariableMakesTheCollection) {
  EXPECT_EQ(
      output_of_body(".set.add(A, 1); .set.add_all(B, [3, 2]); .map.put(C, k, v); .print(A, B, C)"),
      "{1}{2,3}{k->v}");
}

TEST(Actions, NoArgumentsCanCrashAnAction) {
  const Result result = run(R"(
    value(V) :- .member(V, [_, -1, 1e30, "s", a, [], [a|_], n::f(_)[b|_], {x}, {+!g}]).
    name(N) :- .member(N, [".nth", ".delete", ".substring", ".concat", ".replace", ".prefix", ".sublist", ".union",
      ".add_annot", ".add_nested_source", ".add_plan", ".remove_plan", ".plan_label", ".relevant_plans", ".abolish",
      ".asserta", ".belief", ".printf", ".puts", ".term2string", ".map.get", ".set.add", ".max", ".at", ".signal",
      ".relevant_rules", ".namespace_get_prop", ".shuffle", ".df_search", ".get_src_info", ".intention", ".findall"]).
    !m. +!m <-  for (name(N) & value(A)) { !try(N, [A]); for (value(B)) { !try(N, [A, B]); !try(N, [A, B, _]); !try(N, [B, B, A]) } };
           .drop_all_desires; .log(severe, survived).
    +!try(N, Arguments) <- .findall(Arguments, true, [Copy]); Call =.. [N, Copy, []]; Call.
    -!try(_, _).)");
  EXPECT_THAT(result.output, testing::EndsWith("survived"));
}

}  // namespace
}  // namespace conatus::engine::test
