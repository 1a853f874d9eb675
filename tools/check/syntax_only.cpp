#include "tools/check/syntax_only.h"

#include "runtime/syntax/bounds.h"
#include "runtime/syntax/clause_reader.h"
#include "runtime/syntax/project.h"
#include "runtime/term/meter.h"

namespace conatus::engine::check {

void check_syntax(const std::filesystem::path& path, const syntax::Encoding& encoding,
                  syntax::SourceFiles& files, syntax::Diagnostics& diagnostics) {
  const syntax::SourceFile* file = syntax::read_source(path, encoding, {}, files, diagnostics);
  if (file == nullptr) return;
  if (syntax::is_project_file(path)) {
    syntax::check_project_syntax(*file, diagnostics);
    return;
  }
  parse_clauses(*file, diagnostics, [](const syntax::WrittenClause& /*clause*/) {});
}

void parse_clauses(const syntax::SourceFile& file, syntax::Diagnostics& diagnostics,
                   absl::FunctionRef<void(const syntax::WrittenClause&)> visit) {
  syntax::ClauseReader reader(file, diagnostics);
  std::vector<syntax::Span> open;
  while (const std::optional<syntax::WrittenClause> clause = reader.next()) {
    visit(*clause);
    if (clause->kind == syntax::ClauseKind::begin) open.push_back(clause->node.span);
    if (open.size() > meter::limits().nesting) {
      return diagnostics.push_back(syntax::over_limit(
          open.back(), "these directives are nested too deeply", &Limits::nesting));
    }
    if (clause->kind != syntax::ClauseKind::end) continue;
    if (open.empty()) {
      diagnostics.push_back(syntax::unmatched_end(clause->node.span));
    } else {
      open.pop_back();
    }
  }
  for (const syntax::Span& span : open) diagnostics.push_back(syntax::unmatched_begin(span));
}

}  // namespace conatus::engine::check
