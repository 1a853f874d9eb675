#include "runtime/syntax/plain_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "runtime/math/read_number.h"
#include "runtime/term/meter.h"

namespace conatus::engine::syntax {
namespace {

constexpr std::size_t deepest = 32;
constexpr std::size_t long_list = 200;  // Bytes.

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
bool is_word(char byte) {
  return is_lower(byte) || is_digit(byte) || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

bool is_keyword(std::string_view word) {
  constexpr std::array<std::string_view, 8> keywords = {"if",    "elif", "else", "for",
                                                        "while", "not",  "div",  "mod"};
  return std::ranges::find(keywords, word) != keywords.end();
}

class PlainReader {
 public:
  PlainReader(const SourceFile* file, std::string_view text, std::uint32_t offset)
      : file_(file), text_(text), offset_(offset) {}

  [[nodiscard]] std::uint32_t offset() const { return offset_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool at_end() const { return offset_ >= text_.size(); }
  [[nodiscard]] char peek(std::uint32_t ahead = 0) const {
    return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
  }

  bool take(char wanted) {
    skip_space();
    if (peek() != wanted) return false;
    ++offset_;
    return true;
  }

  void skip_space() {
    while (peek() == ' ' || peek() == '\n' || peek() == '\t') ++offset_;
  }

  bool term(Node& node, std::size_t depth) {
    skip_space();
    const std::uint32_t begin = offset_;
    bool read = false;
    bytes_ += 2 * sizeof(Node);  // Vectors keep spare room.
    // Near a limit, the grammar decides.
    if (depth >= std::min<std::uint64_t>(deepest, limits_->nesting) || bytes_ > limits_->memory)
      return false;
    if (is_lower(peek())) {
      read = literal(node, depth);
    } else if (peek() == '"') {
      read = string(node);
    } else if (take('[')) {
      node.kind = Kind::list;
      read = take(']') || items(node, ']', depth);
    } else {
      read = number(node);
    }
    node.span = {file_, begin, offset_};
    return read;
  }

 private:
  std::string_view take_while(bool (*belongs)(char)) {
    const std::uint32_t begin = offset_;
    while (belongs(peek())) ++offset_;
    return text_.substr(begin, offset_ - begin);
  }

  bool items(Node& node, char close, std::size_t depth) {
    node.children.reserve(4);
    while (term(node.children.emplace_back(), depth + 1)) {
      if (!take(',')) return take(close);
    }
    return false;
  }

  bool literal(Node& node, std::size_t depth) {
    node.kind = Kind::literal;
    node.text = take_while(is_word);
    if (is_keyword(node.text)) return false;
    if (peek() == '(' && !(take('(') && items(node, ')', depth))) return false;
    return peek() != '[' || term(node.annotations.emplace_back(), depth + 1);
  }

  bool string(Node& node) {
    const std::size_t end = text_.find_first_of("\"\\\n", offset_ + 1);
    if (end == std::string_view::npos || text_[end] != '"') return false;
    node.kind = Kind::string;
    node.text = text_.substr(offset_ + 1, end - offset_ - 1);
    offset_ = static_cast<std::uint32_t>(end + 1);
    return true;
  }

  bool number(Node& node) {
    const std::uint32_t begin = offset_;
    if (peek() == '-') ++offset_;
    if (take_while(is_digit).empty()) return false;
    if (peek() == '.' && is_digit(peek(1))) {
      ++offset_;
      take_while(is_digit);
    }
    node.kind = Kind::number;
    node.number = number_value(text_.substr(begin, offset_ - begin));
    return true;
  }

  const SourceFile* file_;
  std::string_view text_;
  std::uint32_t offset_;
  std::size_t bytes_ = 0;
  const Limits* limits_ = &meter::limits();
};

}  // namespace

std::optional<Node> read_plain_fact(const SourceFile& file, std::uint32_t& offset) {
  PlainReader reader(&file, file.text(), offset);
  Node fact;
  if (!reader.term(fact, 0) || fact.kind != Kind::literal || !reader.take('.')) return std::nullopt;
  // A dot that runs into a word is part of a name.
  if (is_word(reader.peek()) || (reader.peek() & 0x80) != 0) return std::nullopt;
  offset = reader.offset();
  return fact;
}

std::optional<Node> read_plain_term(std::string_view text) {
  PlainReader reader(nullptr, text, 0);
  Node term;
  if (!reader.term(term, 0)) return std::nullopt;
  reader.skip_space();
  if (!reader.at_end()) return std::nullopt;
  return term;
}

std::optional<PlainList> read_long_list(const SourceFile* file, std::string_view text,
                                        std::uint32_t offset, std::size_t depth) {
  PlainReader reader(file, text, offset);
  Node list;
  if (!reader.term(list, depth) || reader.offset() - offset < long_list) return std::nullopt;
  return PlainList{std::move(list), reader.bytes()};
}

bool is_plain_atom(std::string_view text) {
  return !text.empty() && is_lower(text[0]) &&
         std::ranges::all_of(text, [](char byte) { return is_word(byte); });
}

double number_value(std::string_view token) {
  double value = 0;
  if (math::read_number(token, value).ec == std::errc::result_out_of_range) {
    const bool tiny = token.find('-', 1) != std::string_view::npos || token.starts_with("0.");
    value = tiny ? 0 : std::numeric_limits<double>::infinity();
    if (token.starts_with('-')) value = -value;
  }
  return value;
}

bool is_rounded_integer(std::string_view written) {
  if (written.size() <= std::numeric_limits<double>::digits10 ||
      written.find_first_of(".eE") != std::string_view::npos)
    return false;
  const std::size_t first = written.find_first_of("123456789");
  if (first == std::string_view::npos) return false;
  const std::string_view digits =
      written.substr(first, written.find_last_of("0123456789") + 1 - first);
  return fmt::format("{:.0f}", number_value(digits)) != digits;
}

std::string rounding_problem(std::string_view written) {
  return fmt::format(
      "{:.100} would be rounded, since whole numbers are exact only up to 2^53; give it as a "
      "string",
      written);
}

}  // namespace conatus::engine::syntax
