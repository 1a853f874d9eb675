#include "runtime/term/print.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "runtime/term/arithmetic.h"
#include "runtime/term/list.h"
#include "runtime/term/literal.h"
#include "runtime/term/operators.h"
#include "runtime/term/text.h"

namespace conatus::engine {
namespace {

// Writes from an explicit stack. Each visit queues its pieces in reading order.
class Printer {
 public:
  Printer(std::string& out, Style style, std::size_t limit)
      : out_(&out), style_(style), limit_(limit) {}

  void print(const Term& term) {
    pieces_.push_back({term, {}, style_ != Style::term});
    while (!pieces_.empty() && out_->size() < limit_) {
      const Piece piece = std::move(pieces_.back());
      pieces_.pop_back();
      *out_ += piece.before;
      if (piece.term.is_empty()) continue;
      const auto first_new = std::ssize(pieces_);
      visit(piece.term.value(), piece.bare);
      std::reverse(pieces_.begin() + first_new, pieces_.end());
    }
  }

 private:
  struct Piece {
    Term term;
    std::string_view before;
    bool bare = false;
  };

  void put(std::string_view text) { pieces_.push_back({{}, text}); }
  void put(std::string_view before, const Term& term, bool bare = false) {
    pieces_.push_back({term, before, bare});
  }
  void put_arguments(std::span<const Term> arguments) {
    if (arguments.empty()) return;
    for (const Term& argument : arguments) put(&argument == arguments.data() ? "(" : ",", argument);
    put(")");
  }

  void visit(const Term& term, bool bare) {
    if (term.is_number()) return append_number(*out_, term.number());
    if (term.is_atom()) return put(term.text());
    if (term.is_string()) return string(term.text());
    if (term.is_list()) return list(term, "[", "]");
    if (term.is_object()) return object(term.object());
    if (!term.is_compound()) return variable(term);
    const std::span<const Term> parts = term.compound().parts();
    switch (term.compound().form) {
      case Form::structure:
        *out_ += term[0].text();
        return put_arguments(parts.subspan(1));
      case Form::function:
        *out_ += term[name_part].text();
        return put_arguments(parts.subspan(first_function_argument));
      case Form::decorated:
        return decorated(term);
      case Form::expression:
        return expression(term);
      case Form::formula:
        return formula(term);
      default:
        if (!bare) put(parts.empty() ? "{" : "{ ");
        code(term);
        if (!bare) put(" }");
    }
  }

  void string(std::string_view text) {
    *out_ += '"';
    if (style_ != Style::source) *out_ += text;
    for (const char byte : style_ == Style::source ? text : "") {
      if (byte == '"' || byte == '\n') *out_ += '\\';
      *out_ += byte == '\n' ? 'n' : byte;
    }
    *out_ += '"';
  }

  // Distinct variables get distinct names, so that the text reads back as the same term.
  void variable(const Term& term) {
    const VariableName name = term.is_slot() ? term.slot_name() : term.cell().name;
    const auto [entry, added] = variables_.try_emplace(term.word(), 0);
    if (added) entry->second = uses_[name]++;
    *out_ += variable_text(name);
    if (entry->second > 0 && (!term.is_slot() || name != 0)) {
      fmt::format_to(std::back_inserter(*out_), "{}{}", name == 0 ? "" : "_", entry->second);
    }
  }

  void list(const Term& term, std::string_view open, std::string_view close,
            std::string_view comma = ",") {
    *out_ += open;
    std::string_view separator;
    for (const Term& item : Items(term)) put(std::exchange(separator, comma), item);
    if (const Term& tail = Items(term).tail(); !tail.is_nil()) put("|", tail);
    put(close);
  }

  void object(const Object& object) {
    if (object.type() == "object") return put("<object>");
    const Term content = object.content();
    if (object.type() == "set") return list(content, "{", "}");
    if (object.type() != "map") return list(content, "[", "]", ", ");
    *out_ += '{';
    std::string_view separator;
    for (const Term& entry : Items(content)) {
      put(std::exchange(separator, ","), entry[0]);
      put("->", entry[1][0]);
    }
    put("}");
  }

  void decorated(const Term& term) {
    if (!namespace_of(term).is("default")) {
      put("", term[namespace_part]);
      put("::");
    }
    put(is_negated(term) ? "~" : "", term[core_part]);
    const Term annotations = annotations_of(term);
    if (annotations.is_pair()) put("", annotations);
    if (!annotations.is_list()) {
      put("[|", annotations);
      put("]");
    }
  }

  void expression(const Term& term) {
    const auto operation = operator_of<Arithmetic>(term);
    const bool is_word = operation == Arithmetic::quotient || operation == Arithmetic::remainder;
    put("(");
    if (term.compound().size == 2) put("", term[0]);
    if (is_word) put(" ");
    put(spelling(operation));
    put(is_word ? " " : "", term[term.compound().size - 1U]);
    put(")");
  }

  void formula(const Term& term) {
    if (is_connective(term, Connective::negation)) {
      put("not (", term[0]);
    } else {
      put("(", term[0]);
      put(" ");
      put(spelling(operator_of<Connective>(term)));
      put(" ", term[1]);
    }
    put(")");
  }

  void code(const Term& term) {
    if (term.has_form(Form::trigger)) return put(spelling(operator_of<TriggerKind>(term)), term[0]);
    if (term.has_form(Form::plan)) return plan(term);
    if (term.has_form(Form::rule)) {
      put("", term[0]);
      return put(" :- ", term[1]);
    }
    for (const Term* rest = &term; has_steps(*rest); rest = &(*rest)[1]) {
      if (rest != &term) put("; ");
      const auto prefix = operator_of<Prefix>(*rest);
      put(spelling(prefix), (*rest)[0], prefix == Prefix::none);
    }
  }

  void plan(const Term& term) {
    if (!term[label_part].is("nolabel")) {
      put("@", term[label_part]);
      put(" ");
    }
    put("", term[trigger_part], true);
    if (!term[context_part].is("true")) put(" : ", term[context_part]);
    if (!term[goal_condition_part].is_nil()) put(" <: ", term[goal_condition_part]);
    const Term& body = term[body_part].value();
    if (!body.has_form(Form::body) || has_steps(body)) put(" <- ", body, true);
    if (style_ != Style::source || term.compound().size == first_sub_plan) return;
    put(". {");
    for (const Term& inner : term.compound().parts().subspan(first_sub_plan)) {
      put(" ", inner, true);
      if (inner.compound().size == first_sub_plan) put(".");
    }
    put(" }");
  }

  std::string* out_;
  Style style_;
  std::size_t limit_;
  absl::InlinedVector<Piece, 16> pieces_;
  absl::flat_hash_map<Word, int> variables_;
  absl::flat_hash_map<VariableName, int> uses_;
};

}  // namespace

void append_java_number(std::string& text, double number) {
  if (!std::isfinite(number)) {
    if (number < 0) text += '-';
    text += std::isnan(number) ? "NaN" : "Infinity";
    return;
  }
  const bool plain = number == 0 || (std::abs(number) >= 1e-3 && std::abs(number) < 1e7);
  std::array<char, 40> buffer{};
  const std::string_view shortest(
      buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number,
                                   plain ? std::chars_format::fixed : std::chars_format::scientific)
                         .ptr);
  const std::string_view digits = shortest.substr(0, shortest.find('e'));
  text += digits;
  if (digits.find('.') == std::string_view::npos) text += ".0";
  if (!plain)
    text += fmt::format("E{}", std::stoi(std::string(shortest.substr(digits.size() + 1))));
}

void append_number(std::string& text, double number) {
  if (!(std::abs(number) < 0x1p63) || number != whole_part(number)) {
    return append_java_number(text, number);
  }
  const fmt::format_int digits(static_cast<std::int64_t>(number));
  text.append(digits.data(), digits.size());
}

void append_term(std::string& text, const Term& term, Style style) {
  const auto is_word = [](const Term& part) { return part.is_number() || part.is_atom(); };
  const auto append_word = [&](const Term& part) {
    part.is_atom() ? void(text += part.text()) : append_number(text, part.number());
  };
  if (is_word(term)) return append_word(term);
  if (!term.is_structure() || !std::ranges::all_of(term.compound().parts(), is_word)) {
    return Printer(text, style, std::numeric_limits<std::size_t>::max()).print(term);
  }
  for (const Term& part : term.compound()) {
    append_word(part);
    text += &part == &term[0] ? '(' : ',';
  }
  text.back() = ')';
}

void append_text(std::string& text, const Term& term) {
  if (!term.is_string()) return append_term(text, term);
  text += term.text();
}

std::string to_string(const Term& term, Style style) {
  constexpr std::size_t usual_size = 63;
  std::string text;
  if (term.is_compound()) text.reserve(usual_size);
  append_term(text, term, style);
  return text;
}

std::string to_text(const Term& term) {
  std::string text;
  append_text(text, term);
  return text;
}

std::string abridged(const Term& term) {
  constexpr std::size_t longest = 120;
  std::string text;
  Printer(text, Style::bare, 4 * longest).print(term);
  if (character_count(text) <= longest) return text;
  return std::string(characters(text, 0, longest - 3)) + "...";
}

}  // namespace conatus::engine
