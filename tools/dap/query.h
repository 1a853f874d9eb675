// What a person types in the console, a watch or a breakpoint. It sees the variables of a frame.
#pragma once

#include <string>
#include <vector>

#include "tools/dap/debuggee.h"
#include "tools/dap/stack.h"
#include "tools/inspect/answer.h"

namespace conatus::engine::dap {

using inspect::NamedTerms;

// Copies of the values of a frame's bound variables. `frame` may be null.
[[nodiscard]] NamedTerms bindings_of(const Frame* frame);

// The query in what was typed, without any question mark, full stop or comment.
[[nodiscard]] std::string query_in(std::string_view typed);

struct TypedQuery {
  std::string text;
  FramePlace frame;
  NamedTerms given;  // They hide the frame's variables of the same names.
  std::size_t most_answers = 50;
  // Why it is refused if it may have an effect. Empty if it is not.
  std::string obstacle_to_effects = "it runs only in the console";
};

struct QueryResult {
  Term value;  // Of a variable or an expression, which has no answers.
  std::vector<NamedTerms> all;
  bool is_cut = false;
  std::vector<std::string> warnings;
  std::string printed;
};

// These throw Error. Whatever they change is changed again when the run is replayed.
[[nodiscard]] QueryResult ask(Debuggee& debuggee, const TypedQuery& query);
// The text is +belief, -belief or !goal.
void tell(Debuggee& debuggee, const std::string& text, const FramePlace& frame);

// The value, or true or false, or else the answers with `separator` between them.
[[nodiscard]] std::string text_of(const QueryResult& answers, std::string_view separator);
[[nodiscard]] std::string text_of(const NamedTerms& answer);

}  // namespace conatus::engine::dap
