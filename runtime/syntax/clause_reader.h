// Parses a file one clause at a time, so that memory does not grow with its size.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/source.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

class GrammarReader;

class ClauseReader {
 public:
  ClauseReader(const SourceFile& file, Diagnostics& diagnostics);
  ClauseReader(const ClauseReader&) = delete;
  ClauseReader& operator=(const ClauseReader&) = delete;
  ~ClauseReader();

  // Reports and skips clauses with errors. Gives nothing at the end of the file.
  std::optional<WrittenClause> next();

 private:
  const SourceFile* file_;
  Diagnostics* diagnostics_;
  std::unique_ptr<GrammarReader> grammar_;
  std::uint32_t offset_ = 0;
  int errors_ = 0;
};

inline Diagnostic unmatched_begin(Span span) { return error(span, "this block has no {end}"); }
inline Diagnostic unmatched_end(Span span) { return error(span, "this {end} has no {begin ...}"); }

}  // namespace conatus::engine::syntax
