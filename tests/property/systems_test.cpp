#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "embed/session.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/knowledge.h"
#include "runtime/term/operators.h"
#include "runtime/term/print.h"
#include "stdlib/core/saving.h"
#include "tests/property/terms.h"
#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

// A system of agents from one source, and all that it reports.
class Trial final : public Observer {
 public:
  Trial(std::string_view source, std::string_view agents, const SystemOptions& options)
      : session_(*this, options) {
    const auto note_thread = [this, own = std::this_thread::get_id()] {
      if (std::this_thread::get_id() != own) is_shared_ = true;
      // Gives the other threads a chance on a busy machine.
      if (!is_shared_) std::this_thread::yield();
    };
    session_.library().action("test.note_thread", note_thread, "", Touches::local);
    folder_.write("a.asl", source);
    folder_.write("main.mas2j", fmt::format("MAS main {{ agents: {}; }}", agents));
    syntax::Diagnostics diagnostics;
    session_.prepare({folder_.path()}, diagnostics);
    session_.start(diagnostics);
    for (const syntax::Diagnostic& each : diagnostics)
      require(each.severity != syntax::Severity::error, syntax::render(each));
  }

  [[nodiscard]] System& system() { return session_.system(); }
  [[nodiscard]] Agent& agent() { return *system().find_agent(Term::atom("a")); }
  [[nodiscard]] bool is_shared() const { return is_shared_; }

  std::string run() {
    const Ending ending = system().run();
    const Statistics counts = system().statistics();
    return log_ + fmt::format("ending {} at {}: {} rounds, {} cycles, {} steps, {} messages\n",
                              static_cast<int>(ending), to_seconds(system().now()), counts.rounds,
                              counts.cycles, counts.query_steps, counts.messages);
  }

  void printed(std::string_view agent, std::string_view line) override {
    log_ += fmt::format("[{}] {}\n", agent, line);
  }
  void reported(const syntax::Diagnostic& diagnostic) override {
    log_ += diagnostic.message + '\n';
  }

 private:
  Folder folder_;
  std::string log_;
  std::atomic<bool> is_shared_ = false;
  Session session_;
};

std::string_view random_step(Choices& choices) {
  return choices.among({
      "+seen(N, math.floor(math.random(5)))",
      "!peer(P); .send(P, tell, seen(N, [Me, \"text\"]))",
      "!peer(P); .send(P, untell, seen(_, _))",
      "!peer(P); .send(P, achieve, note(N))",
      "!peer(P); .send(P, askOne, count(_), Answer, 50); .print(Answer)",
      "!peer(P); .set.create(S); .set.add(S, Me); .send(P, achieve, note(S))",
      "!peer(P); .send(P, tellHow, { +!taught(Me) <- .print(Me) }); .send(P, achieve, taught(_))",
      ".broadcast(tell, heard(N))",
      ".wait(math.floor(math.random(20)))",
      ".wait(heard(N), 10, Waited); .print(Waited)",
      ".findall(Y, edge(N mod 4, Y), L); .shuffle(L, Shuffled); .print(Shuffled)",
      "-edge(N mod 4, _); +edge(N mod 4, Me)",
      ".concat(Me, N, Text); .term2string(Made, Text); +made(Made)",
      ".df_register(worker); .df_search(worker, Workers); .print(Workers)",
      ".df_deregister(worker)",
      "if (math.random(40) < 1) { .create_agent(child, \"a.asl\") }",
      "if (math.random(40) < 1) { !peer(P); .kill_agent(P) }",
      "!!note(1 div (N mod 2))",
      "!!missing(N)",
      "!work(300) ||| .wait(heard(_))",
      "!work(1500)",
  });
}

std::string random_society(Choices& choices) {
  std::string source = R"(
      count(0). !live(3).
      +!live(0) <- .findall(seen(N, X)[source(S)], seen(N, X)[source(S)], All); .print(All).
      +!live(N) <- !work(600); !first(N); !work(600); !second(N); !live(N - 1).
      -!live(N)[error(Kind)] <- .print(Kind); !live(N - 1).
      +!work(N) : count(C) <- test.note_thread; for (.range(I, 1, N)) { }; -+count(C + N).
      +!peer(P) <- .all_names(All); .random(All, P).
      +!note(X)[source(S)] <- .print(S, X).
      +heard(N)[source(S)] <- +seen(N, S).
  )";
  for (int number = 0; number < 12; ++number)
    source += fmt::format("edge({}, {}).\n", number % 4, number);
  for (const char* goal : {"first", "second"}) {
    for (const char* context : {"math.random(2) < 1", "true"}) {
      source += fmt::format("+!{}(N) : {} <- .my_name(Me)", goal, context);
      // Each has a loop to itself, and so its own variables.
      for (std::size_t count = 1 + choices.below(4); count > 0; --count)
        source += fmt::format("; for (true) {{ {} }}", random_step(choices));
      source += ".\n";
    }
  }
  return source;
}

TEST(Threads, TheirNumberChangesNoResult) {
  int runs = 0;
  int shared = 0;
  check({.cases = 30, .most_choices = 80}, [&](Choices& choices) {
    SystemOptions options = simulated();
    options.seed = choices.below(1000);
    const std::string agents = fmt::format("a #{}", 6 + choices.below(8));
    const std::string source = random_society(choices);
    const std::string expected = Trial(source, agents, options).run();
    for (const std::size_t threads : {2U, 5U}) {
      options.threads = threads;
      Trial trial(source, agents, options);
      require_same(trial.run(), expected, fmt::format("{}on {} threads", source, threads));
      ++runs;
      shared += trial.is_shared() ? 1 : 0;
    }
  });
  RecordProperty("runs", runs);
  RecordProperty("runs_on_several_threads", shared);
  EXPECT_GT(shared, 0) << "no round was shared out, so nothing was tested";
}

// But for what loading adds: a plan's file, and a number for its label.
std::vector<Term> clauses_of(Agent& agent) {
  std::vector<Term> clauses;
  for (const Sequence* sequence : agent.beliefs().sequences()) {
    for (Cursor cursor(*sequence); !cursor.done(); cursor.advance()) {
      const Sequence::Entry& entry = cursor.entry();
      Term clause = entry.is_code() ? instantiate(rule_of(entry.payload).source,
                                                  rule_of(entry.payload).slot_count)
                                    : entry.annotations().on(entry.head);
      if (!clause.has_form(Form::rule)) clause = Fact::of(clause).whole();
      // A fact with variables loads as a rule that always holds, and a rule is kept once.
      const auto is_it = [&](const Term& earlier) { return are_variants(earlier, clause); };
      if (std::ranges::none_of(clauses, is_it)) clauses.push_back(clause);
    }
  }
  for (const Term& code : agent.plans().all()) {
    const Term plan = plan_term(plan_of(code));
    const Term& label = plan[label_part];
    std::vector<Term> annotations = Items(annotations_of(label)).to_vector();
    std::erase_if(annotations,
                  [](const Term& each) { return to_string(each).starts_with("url(\"file:"); });
    const bool is_numbered = functor_of(label).text().starts_with("p__");
    clauses.push_back(relabelled(
        plan, with_annotations(is_numbered ? known("nolabel") : label, make_list(annotations))));
  }
  return clauses;
}

void teach(Agent& agent, Choices& choices) {
  Terms terms(choices);
  const std::size_t kind = choices.below(4);
  const bool at_front = choices.one_in(2);
  try {
    if (kind < 3)
      return knowledge::add_belief(agent, kind < 2 ? terms.literal(2) : terms.rule(2), at_front);
    const Term source = Term::atom(choices.among({"self", "self", "Ann Lee"}));
    knowledge::add_plan(agent, terms.plan(2, true), source, at_front);
  } catch (const TermError&) {
    return;  // Its label is taken, or its namespace is a variable.
  }
}

TEST(Saving, ASavedAgentLoadsWithTheSameBeliefsRulesAndPlans) {
  check({.cases = 200, .most_choices = 1000}, [](Choices& choices) {
    Trial original("", "a", simulated());
    Agent& agent = original.agent();
    original.system().scheduler().visit(agent, [&] {
      while (!choices.is_spent()) teach(agent, choices);
    });
    const Term no_goals = Term::nil();
    const std::string source = core::saved_source(agent, Items(no_goals));
    Trial copy(source, "a", simulated());
    const std::vector<Term> before = clauses_of(agent);
    const std::vector<Term> after = clauses_of(copy.agent());
    require(before.size() == after.size(), "the number of clauses changed:\n" + source);
    for (std::size_t index = 0; index < before.size(); ++index) {
      require(are_variants(before[index], after[index]),
              fmt::format("{}\ncame back as\n{}\nfrom\n{}", to_string(before[index], Style::source),
                          to_string(after[index], Style::source), source));
    }
  });
}

}  // namespace
}  // namespace conatus::engine::test
