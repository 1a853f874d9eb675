// conatus fmt: whatever parses is formatted, means the same, and stays as it is a second time.
#include "tools/format/formatter.h"
#include "tests/fuzz/targets/targets.h"
#include "tools/check/syntax_only.h"

namespace conatus::fuzz {

void formatter(std::string_view bytes) {
  namespace syntax = engine::syntax;
  namespace formatting = engine::formatting;
  const syntax::SourceFile file = syntax::decode_source("input.asl", {}, std::string(bytes));
  if (file.text().find('\0') != std::string_view::npos) return;  // It would be refused as binary.
  syntax::Diagnostics diagnostics;
  engine::check::parse_clauses(file, diagnostics, [](const syntax::WrittenClause& /*clause*/) {});
  const bool parses = !syntax::has_errors(diagnostics);
  const std::optional<std::string> text = formatting::formatted_text(file, diagnostics);
  require(text.has_value() == parses, "a file is formatted if and only if it parses");
  if (!text) return;
  static_cast<void>(formatting::edits_between(file, *text));

  const std::optional<std::string> once = formatting::formatted_bytes(file, bytes, {}, diagnostics);
  require(once || file.stray_bytes().has_byte_order_mark, "UTF-8 can always be written back");
  if (!once) return;
  const syntax::SourceFile result = syntax::decode_source("input.asl", {}, *once);
  require(formatting::means_the_same(file, result), "formatting keeps the meaning", *once);
  require(formatting::formatted_bytes(result, *once, {}, diagnostics) == once,
          "a second run changes nothing", *once);
}

}  // namespace conatus::fuzz
