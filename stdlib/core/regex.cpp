#include "stdlib/core/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/format.h>
#include <pcre2.h>

#include <array>
#include <memory>

#include "runtime/term/term.h"

namespace conatus::engine::core {
namespace {

PCRE2_SPTR bytes(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

class Regex {
 public:
  Regex(std::string_view pattern, std::uint32_t options) : pattern_(pattern) {
    int problem = 0;
    PCRE2_SIZE offset = 0;
    code_.reset(pcre2_compile(bytes(pattern), pattern.size(), PCRE2_UTF | options, &problem,
                              &offset, nullptr));
    if (!code_) fail(problem);
    match_.reset(pcre2_match_data_create_from_pattern(code_.get(), nullptr));
  }

  [[nodiscard]] bool matches(std::string_view text) const {
    const int result =
        pcre2_match(code_.get(), bytes(text), text.size(), 0, 0, match_.get(), nullptr);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH) fail(result);
    return result >= 0;
  }

  [[nodiscard]] std::string replace(std::string_view text, std::string_view replacement) const {
    constexpr std::uint32_t options =
        PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    std::string result((2 * text.size()) + 16, '\0');
    for (;;) {
      PCRE2_SIZE size = result.size();
      const int outcome =
          pcre2_substitute(code_.get(), bytes(text), text.size(), 0, options, match_.get(), nullptr,
                           bytes(replacement), replacement.size(),
                           reinterpret_cast<PCRE2_UCHAR*>(result.data()), &size);
      if (outcome < 0 && outcome != PCRE2_ERROR_NOMEMORY) fail(outcome);
      result.resize(size);
      if (outcome >= 0) return result;
    }
  }

 private:
  [[noreturn]] void fail(int problem) const {
    std::array<char, 200> message{};
    pcre2_get_error_message(problem, reinterpret_cast<PCRE2_UCHAR*>(message.data()),
                            message.size());
    throw TermError(
        fmt::format("cannot use the regular expression \"{}\": {}", pattern_, message.data()));
  }

  std::string_view pattern_;
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code_{nullptr, pcre2_code_free};
  std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match_{nullptr,
                                                                             pcre2_match_data_free};
};

// From Java's way of escaping to PCRE2's.
std::string translated(std::string_view replacement) {
  std::string result;
  for (std::size_t index = 0; index < replacement.size(); ++index) {
    const bool escaped = replacement[index] == '\\' && index + 1 < replacement.size();
    result += replacement[escaped ? ++index : index];
    if (escaped && result.back() == '$') result += '$';
    const bool names_group = !escaped && result.back() == '$' && index + 1 < replacement.size() &&
                             replacement[index + 1] >= '0' && replacement[index + 1] <= '9';
    if (names_group) result += fmt::format("{{{}}}", replacement[++index]);
  }
  return result;
}

}  // namespace

std::string replace_all(std::string_view text, std::string_view pattern,
                        std::string_view replacement) {
  const bool is_plain = !pattern.empty() &&
                        pattern.find_first_of("\\^$.|?*+()[]{}") == std::string_view::npos &&
                        replacement.find_first_of("\\$") == std::string_view::npos;
  if (!is_plain) return Regex(pattern, 0).replace(text, translated(replacement));
  std::string result;
  result.reserve(text.size() + replacement.size());
  for (std::size_t found = text.find(pattern); found != std::string_view::npos;
       found = text.find(pattern)) {
    result.append(text.substr(0, found)).append(replacement);
    text.remove_prefix(found + pattern.size());
  }
  return result.append(text);
}

bool matches_whole(std::string_view text, std::string_view pattern) {
  return Regex(pattern, PCRE2_ANCHORED | PCRE2_ENDANCHORED).matches(text);
}

}  // namespace conatus::engine::core
