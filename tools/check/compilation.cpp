// Asks the runtime's own converter and compiler about each clause.
#include <fmt/format.h>

#include "runtime/agent/program.h"
#include "runtime/compile/compiler.h"
#include "runtime/compile/convert.h"
#include "tools/check/checks.h"
#include "tools/check/disassembler.h"

namespace conatus::engine::check {
namespace {

void compile(const Model& model, const DeclaredFunctions& functions, const Clause& clause,
             syntax::Diagnostics& diagnostics, std::string* listing) {
  try {
    Converter converter(*model.library, functions, Lifetime::counted, diagnostics);
    const Term pattern = converter.formula(clause.node);
    if (!diagnostics.empty()) return;
    Compiler compiler(*model.library, converter.slot_count(), nullptr, &diagnostics);
    const auto list = [&](const auto& code) {
      if (listing != nullptr && !clause.node.span.file->path().empty())
        *listing += (listing->empty() ? "" : "\n") + disassemble(*code);
    };
    if (clause.kind == syntax::ClauseKind::plan) list(compiler.plan({pattern, &clause.node}));
    if (clause.kind == syntax::ClauseKind::rule ||
        (clause.kind == syntax::ClauseKind::belief && pattern.has_slots()))
      list(compiler.rule({pattern, &clause.node}));
  } catch (const TermError& error) {
    diagnostics.push_back(syntax::error(clause.node.span, error.what()));
  }
}

// The check of actions reports on those, since it knows of Java and of plugins.
bool is_about_call(const Clause& clause, const syntax::Diagnostic& diagnostic) {
  return any_node(clause.node, [&](const Node& node) {
    return node.kind == Kind::literal && syntax::is_dotted(node.text) &&
           node.span.begin == diagnostic.span.begin && node.span.end == diagnostic.span.end;
  });
}

void check_labels(const Script& script, syntax::Diagnostics& diagnostics) {
  std::map<std::tuple<std::size_t, std::string_view, std::string_view>, const Node*> labelled;
  for (const Clause& clause : script.clauses) {
    if (clause.kind != syntax::ClauseKind::plan) continue;
    const Node& label = clause.node.children[syntax::plan_label];
    if (label.text.empty() || !label.children.empty()) continue;
    const auto [entry, is_new] =
        labelled.try_emplace({clause.load, space_of(label), label.text}, &clause.node);
    if (is_new || is_same_tree(*entry->second, clause.node)) continue;
    diagnostics.push_back(
        syntax::error(label.span, fmt::format("the label {} is already that of the plan at {}",
                                              label.text, syntax::describe(entry->second->span))));
  }
}

}  // namespace

void check_compilation(Model& model, std::string* listing) {
  std::set<std::pair<const syntax::SourceFile*, std::uint32_t>> seen;
  for (const Script& script : model.scripts) {
    check_labels(script, model.diagnostics);
    DeclaredFunctions functions;
    for (const Clause& clause : script.clauses) {
      const Node& node = clause.node;
      if (clause.kind == syntax::ClauseKind::function) {
        functions.emplace_back(registered_function(*model.library, node));
      } else if (seen.emplace(node.span.file, node.span.begin).second) {
        syntax::Diagnostics found;
        compile(model, functions, clause, found, listing);
        for (syntax::Diagnostic& each : found)
          if (!is_about_call(clause, each)) model.diagnostics.push_back(std::move(each));
      }
    }
  }
}

}  // namespace conatus::engine::check
