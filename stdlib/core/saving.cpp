#include "stdlib/core/saving.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/agent/introspection.h"
#include "runtime/agent/subscriptions.h"
#include "runtime/compile/compiler.h"
#include "runtime/compile/convert.h"
#include "runtime/syntax/loader.h"
#include "runtime/term/pattern.h"
#include "runtime/term/print.h"
#include "runtime/term/spelling.h"
#include "runtime/term/text.h"

namespace conatus::engine::core {
namespace {

// Loading gives source(self) to what names no source.
Term without_implied_source(const Term& literal) {
  std::vector<Term> annotations = Items(annotations_of(literal)).to_vector();
  if (std::ranges::count_if(annotations, is_source) != 1) return literal;
  const Term own = make_structure(known("source"), known("self"));
  std::erase_if(annotations, [&](const Term& each) { return equal(each, own); });
  return with_annotations(literal, make_list(annotations, Items(annotations_of(literal)).tail()));
}

// Loading gives the plan its place and, if it had none of its own, a label.
Term as_written(const Term& plan) {
  const Term label = without_implied_source(plan[label_part]);
  std::vector<Term> kept = Items(annotations_of(label)).to_vector();
  std::erase_if(kept, [](const Term& each) {
    return each.is_structure() && each[0].is("url") && each[1].is_string() &&
           each[1].text().starts_with("file:");
  });
  const bool is_made_up = functor_of(label).text().starts_with("p__");
  return relabelled(plan, with_annotations(is_made_up ? known("nolabel") : label, make_list(kept)));
}

bool is_utf8(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (!read_character(text, offset)) return false;
  }
  return true;
}

// Writes clauses, and reads each back as a new agent would.
class Saver {
 public:
  explicit Saver(const Library& library) : library_(&library) {}

  void add(std::string_view before, const Term& clause) {
    const std::size_t start = text_.size();
    std::string written(before);
    append_term(written, clause, Style::source);
    const bool has_sub_plans =
        clause.has_form(Form::plan) && clause.compound().size > first_sub_plan;
    written += has_sub_plans ? "\n" : ".\n";
    try {
      const std::vector<const Function*> functions = functions_in(clause);
      for (const Function* function : functions) declare(*function);
      text_ += written;
      if (read_back(std::string_view(text_).substr(start)) != functions.size())
        throw TermError("a literal in it has the name of a function");
    } catch (const TermError& error) {
      throw ActionError("internal_action",
                        fmt::format("cannot save {}: {}", abridged(clause), error.what()));
    }
    if (text_.size() > meter::limits().source)
      throw LimitError("the saved file would be too large", meter::limits(), &Limits::source);
  }
  void end_section() { text_ += '\n'; }
  [[nodiscard]] std::string finish() && { return std::move(text_); }

 private:
  // One for each call. The clause has been printed, so this walk is of a bounded length.
  static std::vector<const Function*> functions_in(const Term& clause) {
    std::vector<const Function*> functions;
    std::vector<const Term*> pending = {&clause};
    while (!pending.empty()) {
      const Term& part = pending.back()->value();
      pending.pop_back();
      if (part.is_object())
        throw TermError(fmt::format("source has no way to write its {}", part.object().type()));
      if (!part.is_compound()) continue;
      if (part.has_form(Form::function))
        functions.push_back(&static_cast<const Function&>(function_of(part)));
      for (const Term& inner : part.compound()) pending.push_back(&inner);
    }
    return functions;
  }

  // As late as can be, since from here on its name is no longer that of a literal.
  void declare(const Function& function) {
    if (function.predicate.is_empty()) return;
    const std::string_view name = function.signature.name();
    const std::size_t arity = function.signature.fewest();
    for (const Function& other : declared_) {
      if (other.signature.name() != name || !other.signature.accepts(arity)) continue;
      if (other.predicate.is(function.predicate)) return;
      throw TermError(fmt::format("the agent has two functions named {}", name));
    }
    declared_.emplace_back(function);
    text_ += "{ register_function(";
    spell_string(text_, name);
    text_ += fmt::format(", {}, ", arity);
    spell_string(text_, function.predicate.text());
    text_ += ") }\n";
  }

  // Gives how many calls of functions it found. Throws TermError if the text does not load.
  std::size_t read_back(std::string_view text) {
    if (!is_utf8(text)) throw TermError("it holds text that is not UTF-8");
    syntax::SourceFiles files;
    syntax::Diagnostics diagnostics;
    std::size_t calls = 0;
    const auto compile = [&](syntax::ClauseKind kind, syntax::Node&& node) {
      if (kind == syntax::ClauseKind::function) return;
      Converter converter(*library_, declared_, Lifetime::counted, diagnostics);
      const Term pattern = converter.formula(node);
      if (syntax::has_errors(diagnostics)) return;
      calls += functions_in(pattern).size();
      Compiler compiler(*library_, converter.slot_count());
      if (kind == syntax::ClauseKind::plan) {
        static_cast<void>(compiler.plan({pattern}));
      } else if (kind == syntax::ClauseKind::rule) {
        static_cast<void>(compiler.rule({pattern}));
      } else {
        check_pattern_depth(pattern);
      }
    };
    const syntax::SourceFile& file = files.emplace_back("", "", std::string(text));
    syntax::LocalNames local_names;
    syntax::Loader(files).load(file, "", compile, local_names, diagnostics);
    for (const syntax::Diagnostic& each : diagnostics) {
      if (each.severity == syntax::Severity::error)
        throw TermError("it would not load again, since " + each.message);
    }
    return calls;
  }

  const Library* library_;
  DeclaredFunctions declared_;
  std::string text_ = "// Saved by conatus, format 1: plain AgentSpeak.\n\n";
};

Term belief_at(const Sequence::Entry& entry) {
  if (!entry.is_code()) return without_implied_source(entry.annotations().on(entry.head));
  const Rule& rule = rule_of(entry.payload);
  return instantiate(rule.source, rule.slot_count);
}

}  // namespace

std::string saved_source(Agent& agent, Items goals) {
  Saver saver(agent.library());
  subscriptions::look_at(agent, Term::variable());
  for (const Sequence* sequence : agent.beliefs().sequences()) {
    for (Cursor cursor(*sequence); !cursor.done(); cursor.advance())
      saver.add("", belief_at(cursor.entry()));
  }
  saver.end_section();
  for (const Term& goal : goals) saver.add("!", goal);
  saver.end_section();
  for (const Term& code : agent.plans().all()) saver.add("", as_written(plan_term(plan_of(code))));
  return std::move(saver).finish();
}

}  // namespace conatus::engine::core
