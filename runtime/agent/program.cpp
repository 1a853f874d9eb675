#include "runtime/agent/program.h"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <ranges>
#include <tuple>

#include "runtime/agent/message_handlers.h"
#include "runtime/compile/compiler.h"
#include "runtime/term/list.h"
#include "runtime/term/pattern.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

using syntax::ClauseKind;
using syntax::Node;

class ProgramBuilder {
 public:
  ProgramBuilder(Program& program, const Library& library, syntax::Diagnostics& diagnostics)
      : program_(&program), library_(&library), diagnostics_(&diagnostics) {}

  void add(ClauseKind kind, const Node& node) {
    if (kind == ClauseKind::function) return declare_function(node);
    constexpr std::size_t code_per_character = 30;
    program_->unpooled_bytes +=
        (node.span.end - node.span.begin) * (kind == ClauseKind::belief ? 1 : code_per_character);
    const std::size_t reported = diagnostics_->size();
    try {
      Converter converter(*library_, program_->functions,
                          program_->retention == Retention::temporary_with_names
                              ? Lifetime::counted
                              : Lifetime::permanent,
                          *diagnostics_);
      const Term pattern = converter.formula(node);
      if (diagnostics_->size() > reported) return;
      Compiler compiler(*library_, converter.slot_count(), &program_->constants, diagnostics_);
      if (kind == ClauseKind::plan) {
        add_plan(compiler, pattern, node);
      } else if (kind == ClauseKind::goal) {
        check_pattern_depth(pattern);
        program_->goals.push_back({keep(pattern), converter.slot_count(), node.span});
      } else if (kind == ClauseKind::rule || pattern.has_slots()) {
        std::unique_ptr<Rule> rule = compiler.rule({pattern, &node});
        program_->plans.add_features(rule->features);
        program_->written_beliefs.push_back(keep(Term::object(rule.release())));
      } else {
        program_->calculates_beliefs = program_->calculates_beliefs || !pattern.is_ground();
        program_->written_beliefs.push_back(keep(pattern));
      }
    } catch (const TermError& error) {
      diagnostics_->push_back(syntax::error(node.span, error.what()));
    }
  }

  void finish() {
    if (program_->plans.features().message_plans)
      add_message_handlers(program_->plans, *library_, &program_->constants);
    program_->plans.share(program_->constants);
    if (program_->calculates_beliefs) return;
    // As in Jason, each goes to the front, from the last to the first.
    for (const Term& belief : std::views::reverse(program_->written_beliefs)) {
      if (belief.is_object()) {
        program_->beliefs.add_rule(belief, true);
        continue;
      }
      Fact fact = Fact::of(belief);
      const Key key(belief);
      if (program_->beliefs.add(key, fact, true) &&
          may_want_event(program_->plans, TriggerKind::belief_added, key)) {
        program_->announced.push_back(
            {keep(fact.literal), Annotations::unpack(keep(fact.annotations.packed()))});
      }
    }
    program_->beliefs.share(program_->constants);
  }

 private:
  Term keep(const Term& term) { return program_->constants.keep(term); }

  void declare_function(const Node& node) {
    const Function& function = registered_function(*library_, node);
    program_->functions.emplace_back(function);
    program_->plans.add_features({.always_serial = function.apply != nullptr});  // A binding's.
  }

  void add_plan(Compiler& compiler, const Term& pattern, const Node& node) {
    std::vector<Term> annotations = {
        make_structure(known("url"), Term::string("file:" + node.span.file->name()))};
    if (find_annotation(annotations_of(pattern[label_part]), "source") == nullptr) {
      annotations.push_back(make_structure(known("source"), known("self")));
    }
    const Term plan = program_->plans.with_label(pattern, make_list(annotations));
    if (const Term other = program_->plans.labelled(plan[label_part]); !other.is_empty()) {
      if (is_same_plan(plan_of(other).source, plan)) return;  // Its file is included twice.
      diagnostics_->push_back(
          syntax::error(node.children[syntax::plan_label].span,
                        fmt::format("the label {} is already that of the plan at {}",
                                    abridged(functor_of(plan[label_part])),
                                    syntax::describe(plan_of(other).span))));
      return;
    }
    program_->plans.add(keep(Term::object(compiler.plan({plan, &node}).release())), false);
  }

  Program* program_;
  const Library* library_;
  syntax::Diagnostics* diagnostics_;
};

}  // namespace

std::unique_ptr<Program> load_program(syntax::Loader& loader, const syntax::SourceFile& file,
                                      const std::string& into_namespace, const Library& library,
                                      syntax::Diagnostics& diagnostics, Retention retention,
                                      syntax::LocalNames local_names) {
  auto program = std::make_unique<Program>();
  program->file = &file;
  program->into_namespace = into_namespace;
  program->local_names = std::move(local_names);
  program->retention = retention;
  if (retention != Retention::lasting) program->constants.make_temporary();
  ProgramBuilder builder(*program, library, diagnostics);
  program->inclusions = loader.load(
      file, into_namespace, [&](ClauseKind kind, Node&& node) { builder.add(kind, node); },
      program->local_names, diagnostics);
  if (!syntax::has_errors(diagnostics)) builder.finish();
  return program;
}

const Function& registered_function(const Library& library, const syntax::Node& directive) {
  const std::vector<Node>& arguments = directive.children;
  if (arguments.size() == 1) return *library.find_function_class(arguments[0].text);
  return declared_function(arguments[0].text, static_cast<std::size_t>(arguments[1].number),
                           arguments[2].text);
}

const Function& declared_function(std::string_view name, std::size_t arity,
                                  std::string_view predicate) {
  using FunctionKey = std::tuple<std::string, std::size_t, std::string>;
  static auto* const functions = new std::map<FunctionKey, std::optional<Function>>;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  auto& [declaration, function] =
      *functions->try_emplace(FunctionKey(name, arity, predicate)).first;
  if (function) return *function;
  return function.emplace(Function{{.has_effects = true},
                                   Signature(std::get<0>(declaration), arity),
                                   "",
                                   nullptr,
                                   Term::atom(predicate, Lifetime::permanent)});
}

}  // namespace conatus::engine
