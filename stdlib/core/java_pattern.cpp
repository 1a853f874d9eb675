#include "stdlib/core/java_pattern.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace conatus::engine::core {
namespace {

// By the escape in its positive form.
constexpr auto ascii_classes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"d", "0-9"},
    {"s", R"(\x20\t-\r)"},
    {"w", "0-9A-Za-z_"},
    {"p{Alnum}", "0-9A-Za-z"},
    {"p{Alpha}", "A-Za-z"},
    {"p{Blank}", R"(\x20\t)"},
    {"p{Cntrl}", R"(\x00-\x1f\x7f)"},
    {"p{Digit}", "0-9"},
    {"p{Graph}", R"(\x21-\x7e)"},
    {"p{Lower}", "a-z"},
    {"p{Print}", R"(\x20-\x7e)"},
    {"p{Punct}", R"(\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e)"},
    {"p{Space}", R"(\x20\t-\r)"},
    {"p{Upper}", "A-Z"},
    {"p{XDigit}", "0-9A-Fa-f"},
});

class Translation {
 public:
  explicit Translation(std::string_view java)
      : rest_(java), is_unicode_(java.find("(?U") != std::string_view::npos) {}

  std::string run() {
    while (!rest_.empty()) {
      if (rest_[0] == '\\') {
        escape();
      } else {
        depth_ > 0 ? inside_class() : outside_class();
      }
    }
    return icu_;
  }

 private:
  void copy(std::size_t count) { replace(count, rest_.substr(0, count)); }
  void replace(std::size_t count, std::string_view text) {
    icu_ += text;
    rest_.remove_prefix(std::min(count, rest_.size()));
  }
  // Of the text up to and with `end`, or of all of it.
  [[nodiscard]] std::size_t length_to(std::string_view end) const {
    return std::min(rest_.find(end), rest_.size()) + end.size();
  }

  void escape() {
    if (rest_.starts_with("\\Q")) return copy(length_to("\\E"));
    if (rest_.size() < 2) return copy(1);
    const char letter = absl::ascii_tolower(static_cast<unsigned char>(rest_[1]));
    const bool is_negated = letter != rest_[1];
    const bool has_braces = rest_.substr(2).starts_with('{') &&
                            std::string_view("pxn").find(letter) != std::string_view::npos;
    const std::size_t length = has_braces ? length_to("}") : 2;
    if (letter == 'p' && !has_braces && rest_.size() > 2)
      return replace(3, fmt::format("{}{{{}}}", rest_.substr(0, 2), rest_[2]));
    if (is_unicode_) return copy(length);
    if (letter == 'b' && depth_ == 0) {
      return replace(2,
                     fmt::format(fmt::runtime(is_negated ? "(?:(?<={0})(?={0})|(?<!{0})(?!{0}))"
                                                         : "(?:(?<={0})(?!{0})|(?<!{0})(?={0}))"),
                                 "[0-9A-Za-z_]"));
    }
    const std::string name = letter + std::string(rest_.substr(2, length - 2));
    const auto* const found =
        std::ranges::find(ascii_classes, name, [](const auto& each) { return each.first; });
    if (found == ascii_classes.end()) return copy(length);
    replace(length, fmt::format("[{}{}]", is_negated ? "^" : "", found->second));
    if (depth_ > 0 && rest_.starts_with('-')) replace(1, "\\-");
  }

  void open_class() {
    ++depth_;
    copy(rest_.starts_with("[^") ? 2 : 1);
    if (rest_.starts_with(']')) replace(1, "\\]");
  }

  void inside_class() {
    if (rest_[0] == '[') return open_class();
    if (rest_.starts_with("&&")) return copy(2);
    if (rest_.starts_with("--")) return replace(2, icu_.ends_with('[') ? "\\--" : "-\\-");
    if (rest_[0] == ':' || rest_[0] == '&' || rest_.starts_with("-[")) icu_ += '\\';
    if (rest_[0] == ']') --depth_;
    copy(1);
  }

  void outside_class() {
    if (rest_[0] == '[') return open_class();
    if (rest_[0] == '{') return copy(length_to("}"));
    if (rest_.starts_with("(?U")) return replace(3, "(?u");
    if (rest_[0] == '}') icu_ += '\\';
    copy(1);
  }

  std::string_view rest_;
  std::string icu_;
  int depth_ = 0;  // Of classes.
  bool is_unicode_;
};

}  // namespace

std::string icu_pattern_for(std::string_view java) { return Translation(java).run(); }

}  // namespace conatus::engine::core
