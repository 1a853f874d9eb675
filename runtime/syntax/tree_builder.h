// Turns ANTLR's parse trees into nodes, and checks what the grammar leaves open.
#pragma once

#include <string_view>

#include "grammar/AgentSpeakParser.h"
#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

using Parser = grammar::AgentSpeakParser;

// `start` is the parse of a clause, or of a lone term, trigger or plan, whose kind means nothing.
// `file` is null for text that a running program holds.
[[nodiscard]] WrittenClause build_tree(antlr4::ParserRuleContext& start, const SourceFile* file,
                                       std::string_view text, Diagnostics& diagnostics);

}  // namespace conatus::engine::syntax
