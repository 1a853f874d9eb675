// Strings. Positions count characters.
#include "runtime/agent/agent.h"
#include "runtime/agent/knowledge.h"
#include "runtime/syntax/parser.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/term/print.h"
#include "runtime/term/text.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
#include "stdlib/core/cursor.h"
#include "stdlib/core/positions.h"
#include "stdlib/core/regex.h"
#include "stdlib/core/search.h"

namespace conatus::engine::core {
namespace {

Term as_string(const Term& term, Style style) {
  return term.is_string() ? term : Term::string(to_string(term, style));
}

bool extract(Call& call, std::size_t whole, std::size_t part) {
  const Term text = as_string(call[whole], Style::term);
  const auto size = static_cast<std::int64_t>(string_length(call, text));
  const std::int64_t begin = call.integer(2);
  const std::int64_t end = call.size() == 4 && call[3].is_number() ? call.integer(3) : size;
  call.require(begin >= 0 && begin <= size, 2, "a position in the string");
  call.require(end >= begin && end <= size, call.last(),
               "a position from Start to the end of the string");
  return call.unify(part, Term::string(string_part(call, text, static_cast<std::size_t>(begin),
                                                   static_cast<std::size_t>(end))));
}

// Answers with the occurrence at byte `at`, which is character `start`. The cursor is
// [[Part | Whole], At | Start] for the next one, if there is any.
bool give_occurrence(Call& call, const Term& part, const Term& whole, std::size_t at,
                     std::size_t start) {
  const std::string_view text = whole.text();
  const std::size_t next = find_text(text, part.text(), at + byte_offset(text.substr(at), 1));
  if (next < text.size()) {
    const std::size_t next_start = start + character_count(text.substr(at, next - at));
    call.cursor() = make_pair(make_pair(part, whole),
                              make_pair(position_term(next), position_term(next_start)));
  }
  return call.unify_size(2, start) &&
         (call.size() < 4 ||
          call.unify(3, static_cast<double>(start + character_count(part.text())) - 1));
}

bool substring(Call& call) {
  if (const Term cursor = std::exchange(call.cursor(), Term()); !cursor.is_empty()) {
    return give_occurrence(call, cursor[0][0], cursor[0][1], position_in(cursor[1][0]),
                           position_in(cursor[1][1]));
  }
  if (call.size() > 2 && call[2].is_number() && (call[0].is_variable() || call[1].is_variable()))
    return call[0].is_variable() ? extract(call, 1, 0) : extract(call, 0, 1);
  const Term part = as_string(call[0], Style::term);
  const Term whole = as_string(call[1], call[1].has_form(Form::body) ? Style::bare : Style::term);
  const std::size_t at = find_text(scanned(whole.text()), part.text());
  if (call.size() == 2) return at != std::string::npos;
  return at < whole.text().size() &&
         give_occurrence(call, part, whole, at, character_count(whole.text().substr(0, at)));
}

bool replace(Call& call) {
  agent_of(call).note_work(20);
  std::string written;
  const std::string_view text = text_of(call[0], written);
  const std::string_view pattern = call.string(1);
  return call.unify(3, Term::string(replace_all(text, pattern, call.string(2))));
}

template <std::string (*Change)(std::string_view)>
bool change_case(Call& call) {
  std::string written;
  return call.unify(1, Term::string(Change(text_of(call[0], written))));
}

bool term_to_string(Call& call) {
  if (!call[0].is_variable()) return call.unify(1, Term::string(to_string(call[0])));
  call.require(!call[1].is_variable(), 1, "a string");
  std::string written;
  const std::string_view text = text_of(call[1], written);
  if (syntax::is_plain_atom(text)) return call.unify(0, Term::atom(text));
  Term term;
  try {
    term = resolve(knowledge::parse(agent_of(call), text, syntax::parse_term), &call.caller());
  } catch (const TermError&) {
    term = Term::atom(text);  // As in Jason.
  }
  return call.unify(0, term);
}

}  // namespace

void install_strings(Library& library) {
  using enum Touches;
  library.search(".substring(?Part, +Whole[, ?Start[, ?End]])", nothing, substring, R"(
      Finds Part in the string Whole, or cuts Part out of it. Indexes start at 0.
      - If Part is bound, Start and End are the indexes of its first and last characters.
      - If Part is unbound, it becomes the text from Start up to, but not including, End.
      > .substring("pot", "teapot", At); .substring(Part, "teapot", 0, 3); .print(At, " ", Part)
      3 tea)");
  library.action(".replace(+Text, +Pattern, +Replacement, ?Result)", nothing, replace, R"(
      Result is Text with Replacement in place of each match of the regular expression Pattern.
      > .replace("table 12", "[0-9]+", "N", Result); .print(Result)
      table N)");
  library.action(".upper_case(+Text, ?Upper)", nothing, change_case<upper_case>, R"(
      Upper is Text in capitals.
      > .upper_case("Tea", Upper); .print(Upper)
      TEA)");
  library.action(".lower_case(+Text, ?Lower)", nothing, change_case<lower_case>, R"(
      Lower is Text in small letters.
      > .lower_case("Tea", Lower); .print(Lower)
      tea)");
  library.action(".term2string(?Term, ?Text)", nothing, term_to_string, R"help(
      Text is Term written as a string. If Term is unbound, it is read from Text.
      > .term2string(Term, "price(tea, 3)"); Term = price(_, Price); .print(Price + 1)
      4)help");
}

}  // namespace conatus::engine::core
