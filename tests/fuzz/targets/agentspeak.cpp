// AgentSpeak: as a file, from its bytes to code; and as the text that a running program parses.
#include <algorithm>
#include <array>

#include "runtime/agent/program.h"
#include "runtime/syntax/clause_reader.h"
#include "runtime/syntax/decode.h"
#include "runtime/syntax/parser.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/term/limits.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"
#include "stdlib/core/core.h"
#include "stdlib/core/java_format.h"
#include "tests/fuzz/targets/targets.h"

namespace conatus::fuzz {
namespace {

namespace syntax = engine::syntax;

const conatus::Library& core_library() {
  static conatus::Library library;
  if (library.actions().empty()) engine::core::install(library);
  return library;
}

bool may_include_elsewhere(const syntax::SourceFile& file) {
  if (file.text().find("include") == std::string_view::npos) return false;
  syntax::Diagnostics ignored;
  syntax::ClauseReader reader(file, ignored);
  while (const std::optional<syntax::WrittenClause> clause = reader.next()) {
    if (clause->node.text != "include" || clause->node.children.empty()) continue;
    const std::string& name = clause->node.children[0].text;
    if (name.find_first_of("/\\\n") != std::string::npos || name.find("..") != std::string::npos)
      return true;
  }
  return false;
}

void load_as_file(std::string_view bytes) {
  syntax::SourceFiles files;
  syntax::Diagnostics diagnostics;
  syntax::Loader loader(files);
  loader.define("input.asl", bytes, diagnostics);
  loader.define("other.asl", "b(1). @p +!g(X) : this_ns::b(X) <- +c.", diagnostics);
  if (may_include_elsewhere(files.front())) return;
  static_cast<void>(engine::load_program(loader, files.front(), "", core_library(), diagnostics));
  require_places(diagnostics);
}

bool is_same_tree(const syntax::Node& left, const syntax::Node& right) {
  return left.kind == right.kind && left.text == right.text && left.number == right.number &&
         left.span.begin == right.span.begin && left.span.end == right.span.end &&
         std::ranges::equal(left.children, right.children, is_same_tree) &&
         std::ranges::equal(left.annotations, right.annotations, is_same_tree);
}

void convert_and_print(const syntax::Node& node) {
  const engine::DeclaredFunctions none;
  syntax::Diagnostics diagnostics;
  try {
    engine::Converter converter(core_library(), none, engine::Lifetime::counted, diagnostics);
    // In a list, code keeps its braces.
    const engine::Term list = engine::make_list(std::array{converter.term(node)});
    if (syntax::has_errors(diagnostics)) return;
    const std::string source = to_string(list, engine::Style::source);
    std::string problem;
    const bool is_parsed = syntax::parse_term(source, problem).has_value();
    require(is_parsed || problem.find("limit") != std::string::npos,
            "a term's source can be parsed", source + ": " + problem);
  } catch (const engine::TermError&) {  // NOLINT(bugprone-empty-catch): it would fail the goal.
  }
}

void parse_as_fragment(std::string_view text) {
  for (const auto parse : {syntax::parse_term, syntax::parse_trigger, syntax::parse_plan}) {
    std::string problem;
    const std::optional<syntax::Node> node = parse(text, problem);
    require(node.has_value() == problem.empty(), "text is either parsed or refused with a reason");
    if (node) convert_and_print(*node);
  }
  if (const std::optional<syntax::Node> plain = syntax::read_plain_term(text)) {
    std::string problem;
    const std::optional<syntax::Node> full = syntax::parse_term_by_grammar(text, problem);
    require(full && is_same_tree(*plain, *full), "the plain reader agrees with the grammar", text);
  }
}

void use_as_format(std::string_view text) {
  using engine::Term;
  const std::array arguments = {Term(-1234.5), Term(7.0), Term::string("é"), Term::atom("a")};
  try {
    static_cast<void>(engine::core::java_format(text, arguments));
  } catch (const engine::TermError&) {   // NOLINT(bugprone-empty-catch): it would fail the goal.
  } catch (const engine::LimitError&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace

void agentspeak(std::string_view bytes) {
  load_as_file(bytes);
  // A host's string need not be UTF-8, so this is not decoded.
  const std::string_view first_line = bytes.substr(0, bytes.find('\n'));
  parse_as_fragment(first_line);
  use_as_format(first_line);
}

}  // namespace conatus::fuzz
