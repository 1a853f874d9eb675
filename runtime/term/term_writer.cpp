#include "runtime/term/term_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/term/arithmetic.h"
#include "runtime/term/host_object.h"
#include "runtime/term/list.h"
#include "runtime/term/literal.h"
#include "runtime/term/operators.h"
#include "runtime/term/spelling.h"

namespace conatus::engine {
namespace {

// The word that starts the statement that `term` stands for, if it stands for one.
std::string_view keyword_of(const Term& term) {
  if (!term.is_structure()) return {};
  const std::span<const Term> parts = arguments_of(term);
  const auto is_block = [](const Term& part) { return part.value().has_form(Form::body); };
  if (parts.size() < 2 || parts.size() > 3 || !std::ranges::all_of(parts.subspan(1), is_block))
    return {};
  if (term[0].text() == ".if_then_else") return "if";
  if (parts.size() == 2 && term[0].text() == ".foreach") return "for";
  return parts.size() == 2 && term[0].text() == ".loop" ? "while" : "";
}

bool starts_with_true(const Term& body) {
  return body.has_form(Form::body) && has_steps(body) &&
         operator_of<Prefix>(body) == Prefix::none && functor_of(body[0].value()).is("true");
}

}  // namespace

void TermWriter::print(const Term& term) {
  print_start(term, room_);
  name_shared_variables();
  meter::check_text(out_->size());
}

bool TermWriter::print_start(const Term& term, std::size_t bytes) {
  room_ = bytes;
  put("", term, style_ == Style::term ? Place::operand : Place::bare);
  while (!pieces_.empty() && out_->size() < room_) {
    const Piece piece = std::move(pieces_.back());
    pieces_.pop_back();
    if (!piece.before.empty()) write(piece.before);
    if (piece.term.is_empty()) continue;
    meter::tick();
    const auto first_new = std::ssize(pieces_);
    visit(piece.term.value(), piece.place);
    std::reverse(pieces_.begin() + first_new, pieces_.end());
  }
  return out_->size() < room_;
}

void TermWriter::write(std::string_view text) {
  text = text.substr(0, room_);
  if (out_->size() + text.size() > limit_) meter::check_text(out_->size() + text.size());
  meter::tick(text.size() / 64);
  *out_ += text;
}

void TermWriter::visit(const Term& term, Place place) {
  if (place == Place::more_items) return items(",", term);
  if (place == Place::more_steps) return steps("; ", term);
  if (term.is_number()) return number(term.number());
  if (term.is_atom()) return name(term.text(), place);
  if (term.is_string()) return string(term.text());
  if (term.is_list()) {
    write("[");
    items("", term);
    return put("]");
  }
  if (term.is_object()) return object(term.object());
  if (!term.is_compound()) return variable(term);
  switch (term.compound().form) {
    case Form::structure:
      if (is_source() && place == Place::step && statement(term)) return;
      name(term[0].text(), place);
      return arguments(term.compound().parts().subspan(1));
    case Form::function:
      write(term[name_part].text());
      return arguments(term.compound().parts().subspan(first_function_argument));
    case Form::decorated:
      return decorated(term);
    case Form::expression:
    case Form::formula:
      return operation(term, is_source() && place == Place::step ? Place::formula : place);
    default:
      return code(term, place == Place::bare ||
                            (place == Place::step && (!is_source() || term.has_form(Form::body))));
  }
}

void TermWriter::number(double value) {
  if (!is_source() || std::isfinite(value)) return append_number(*out_, value);
  if (std::isnan(value)) return write("(0/0)");
  write(value < 0 ? "-1e999" : "1e999");
}

void TermWriter::name(std::string_view text, Place place) {
  if (!is_source()) return write(text);
  const bool is_misplaced = (place == Place::subject && text.find('.') != std::string_view::npos &&
                             !text.starts_with('\'')) ||
                            (place == Place::space && (text == "begin" || text == "end"));
  meter::tick(text.size() / 16);
  is_misplaced ? spell_exactly(*out_, text, '\'') : spell_atom(*out_, text);
}

void TermWriter::string(std::string_view text) {
  if (is_source()) {
    meter::tick(text.size() / 16);
    return spell_string(*out_, text);
  }
  write("\"");
  write(text);
  write("\"");
}

// Distinct variables get distinct names.
void TermWriter::variable(const Term& term) {
  const VariableName given = term.is_slot() ? term.slot_name() : term.cell().name;
  const auto [entry, is_new] = variables_.try_emplace(term.word());
  Variable& known = entry->second;
  if (is_new && given == 0 && (is_source() || term.is_slot())) {
    known = {"_", out_->size() + 1};
  } else if (is_new) {
    known.name = unused_name(given, uses_[given]);
  } else if (is_source() && known.name == "_") {
    // Each _ reads as a variable of its own, so this one needs a name after all.
    int& uses = uses_[0];
    uses = std::max(uses, 1);
    known.name = unused_name(0, uses);
    insertions_.emplace_back(known.first_end, known.name.substr(1));
  }
  write(known.name);
}

std::string TermWriter::unused_name(VariableName name, int& uses) {
  for (;;) {
    std::string text(variable_text(name));
    if (const int earlier = uses++; earlier > 0)
      text += fmt::format("{}{}", name == 0 ? "" : "_", earlier);
    if (!is_source() || names_.insert(text).second) return text;
  }
}

void TermWriter::name_shared_variables() {
  if (insertions_.empty()) return;
  std::ranges::sort(insertions_);
  std::string text;
  std::size_t copied = 0;
  for (const auto& [offset, number] : insertions_) {
    text.append(*out_, copied, offset - copied).append(number);
    copied = offset;
  }
  *out_ = std::move(text.append(*out_, copied));
}

void TermWriter::arguments(std::span<const Term> terms) {
  if (terms.empty()) return;
  for (const Term& argument : terms.first(std::min(terms.size(), room_)))
    put(&argument == terms.data() ? "(" : ",", argument);
  put(")");
}

// An item at a time, since many lists may share one long tail.
void TermWriter::items(std::string_view before, const Term& list) {
  if (list.is_nil()) return;
  if (!list.is_pair()) return put("|", list, Place::operand);
  put(before, list[0], Place::sum);
  if (!list[1].is_nil()) put("", list[1], Place::more_items);
}

void TermWriter::object(const Object& object) {
  if (const auto* held = dynamic_cast<const HostObject*>(&object))
    return write(is_source() ? "<object>" : held->text());
  const bool is_map = object.type() == "map";
  const bool has_braces = is_map || object.type() == "set";
  write(has_braces ? "{" : "[");
  const Term content = object.content();
  std::string_view separator;
  for (const Term& item : Items(content)) {
    put(std::exchange(separator, has_braces ? "," : ", "), is_map ? item[0] : item);
    if (is_map) put("->", item[1][0]);
  }
  put(has_braces ? "}" : "]");
}

void TermWriter::decorated(const Term& term) {
  // Its variable has been bound, perhaps to something with decorations of its own.
  if (is_source() && term[core_part].is_variable() && !core_of(term).is_variable())
    return put("", simplify(term, nullptr), Place::subject);
  if (!namespace_of(term).is("default")) {
    put("", term[namespace_part], Place::space);
    put("::");
  }
  put(is_negated(term) ? "~" : "", term[core_part], Place::subject);
  const Term annotations = annotations_of(term);
  if (annotations.is_pair()) put("", annotations);
  if (!annotations.is_list()) {
    put("[|", annotations);
    put("]");
  }
}

TermWriter::Place TermWriter::level_of(const Term& operation) {
  if (is_connective(operation, Connective::disjunction)) return Place::formula;
  if (is_connective(operation, Connective::conjunction)) return Place::conjunction;
  if (is_connective(operation, Connective::negation)) return Place::negation;
  if (operation.has_form(Form::formula)) return Place::relation;
  if (operation.compound().size == 1) return Place::operand;
  const auto arithmetic = operator_of<Arithmetic>(operation);
  if (arithmetic == Arithmetic::power) return Place::power;
  return arithmetic <= Arithmetic::subtract ? Place::sum : Place::product;
}

void TermWriter::operation(const Term& term, Place place) {
  const Place level = level_of(term);
  if (level == Place::negation && !is_source()) {
    put("not (", term[0]);
    return put(")");
  }
  const bool has_brackets = !is_source() || level < place;
  const auto tighter = static_cast<Place>(static_cast<int>(level) + 1);
  const bool leans_left = level == Place::sum || level == Place::product;
  const std::string_view sign = level < Place::sum ? spelling(operator_of<Connective>(term))
                                                   : spelling(operator_of<Arithmetic>(term));
  const std::string_view gap = level < Place::sum || sign == "div" || sign == "mod" ? " " : "";
  if (has_brackets) write("(");
  if (term.compound().size == 2) {
    put("", term[0], leans_left ? level : tighter);
    put(gap);
  }
  put(sign);
  put(gap, term[term.compound().size - 1U],
      leans_left || level == Place::relation ? tighter : level);
  if (has_brackets) put(")");
}

void TermWriter::code(const Term& term, bool bare) {
  if (!bare) write(term.compound().size == 0 ? "{" : "{ ");
  if (term.has_form(Form::trigger)) {
    put(spelling(operator_of<TriggerKind>(term)), term[0]);
  } else if (term.has_form(Form::plan)) {
    plan(term);
  } else if (term.has_form(Form::rule)) {
    put("", term[0]);
    put(" :- ", term[1]);
  } else {
    steps("", term);
  }
  if (!bare) put(" }");
}

void TermWriter::steps(std::string_view before, const Term& body) {
  if (!has_steps(body)) return;
  const auto prefix = operator_of<Prefix>(body);
  Place place = prefix == Prefix::none ? Place::step : Place::subject;
  if (prefix == Prefix::test) place = Place::formula;
  put(before);
  put(spelling(prefix), body[0], place);
  put("", body[1], Place::more_steps);
}

// As `if`, `for` or `while`, which nest no deeper than they were written.
bool TermWriter::statement(const Term& term) {
  const std::string_view keyword = keyword_of(term);
  if (keyword.empty()) return false;
  put(keyword);
  put(" (", term[1]);
  put(") ", term[2]);
  if (arguments_of(term).size() == 2) return true;
  const Term& rest = term[3].value();
  const bool is_chain = has_steps(rest) && !has_steps(rest[1]) &&
                        operator_of<Prefix>(rest) == Prefix::none &&
                        keyword_of(rest[0].value()) == "if";
  is_chain ? put(" el", rest[0], Place::step) : put(" else ", rest);
  return true;
}

void TermWriter::plan(const Term& term) {
  const Term& label = term[label_part].value();
  if (!label.is("nolabel")) {
    const bool is_nameless =
        is_source() && core_of(label).is("nolabel") && annotations_of(label).is_pair();
    put("@", is_nameless ? annotations_of(label) : label);
    put(" ");
  }
  put("", term[trigger_part], Place::bare);
  const bool has_context = !term[context_part].is("true");
  if (has_context) put(" : ", term[context_part]);
  if (!term[goal_condition_part].is_nil()) put(" <: ", term[goal_condition_part]);
  // The reader drops a leading `true`, and takes a trigger alone in braces for no more than that.
  const Term& body = term[body_part].value();
  if (!body.has_form(Form::body) || has_steps(body)) {
    put(is_source() && starts_with_true(body) ? " <- true; " : " <- ", body, Place::bare);
  } else if (is_source() && !has_context) {
    put(" <- true");
  }
  if (!is_source() || term.compound().size == first_sub_plan) return;
  put(". {");
  for (const Term& inner : term.compound().parts().subspan(first_sub_plan)) {
    put(" ", inner, Place::bare);
    if (inner.compound().size == first_sub_plan) put(".");
  }
  put(" }");
}

}  // namespace conatus::engine
