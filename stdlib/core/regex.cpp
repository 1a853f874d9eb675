#include "stdlib/core/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/format.h>
#include <pcre2.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <memory>

#include "runtime/term/meter.h"
#include "runtime/term/print.h"
#include "runtime/term/term.h"
#include "runtime/term/text.h"
#include "stdlib/core/search.h"

namespace conatus::engine::core {
namespace {

PCRE2_SPTR bytes(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

void append_within_limit(std::string& text, std::string_view more) {
  meter::tick(1 + (more.size() / 64));
  meter::check_text(text.size() + more.size());
  text += more;
}

class Regex {
 public:
  Regex(std::string_view pattern, std::uint32_t options) : pattern_(pattern) {
    // A longer one could not be compiled anyway, but finding that out takes twenty times its size.
    constexpr std::size_t longest = 100'000;
    if (pattern.size() > longest) fail(PCRE2_ERROR_PATTERN_TOO_LARGE);
    meter::tick(pattern.size());
    int problem = 0;
    PCRE2_SIZE offset = 0;
    code_.reset(pcre2_compile(bytes(pattern), pattern.size(),
                              PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT | options,
                              &problem, &offset, nullptr));
    if (!code_) fail(problem);
    match_.reset(pcre2_match_data_create_from_pattern(code_.get(), nullptr));
    if (!match_ || !context_) throw std::bad_alloc();
    // PCRE2's own limit starts afresh at each position, so its steps are counted as the agent's.
    pcre2_set_callout(context_.get(), count_step, this);
    pcre2_set_match_limit(context_.get(), UINT32_MAX);
    pcre2_set_heap_limit(context_.get(), static_cast<std::uint32_t>(std::min<std::uint64_t>(
                                             meter::limits().memory / 4 / 1024, UINT32_MAX)));
  }
  Regex(const Regex&) = delete;
  Regex& operator=(const Regex&) = delete;
  ~Regex() = default;

  // A search from further on must follow one of the same text from its start.
  [[nodiscard]] bool find(std::string_view text, std::size_t from = 0) {
    const int result = pcre2_match(code_.get(), bytes(text), text.size(), from,
                                   from > 0 ? PCRE2_NO_UTF_CHECK : 0, match_.get(), context_.get());
    if (result < 0 && result != PCRE2_ERROR_NOMATCH) fail(result);
    return result >= 0;
  }

  // Not pcre2_substitute, which counts no steps for what it writes.
  [[nodiscard]] std::string replace(std::string_view text, std::string_view replacement) {
    std::string result;
    std::size_t copied = 0;
    for (std::size_t from = 0; from <= text.size() && find(text, from);) {
      const PCRE2_SIZE* span = pcre2_get_ovector_pointer(match_.get());
      if (span[0] < from || span[1] < span[0]) fail(PCRE2_ERROR_BADSUBSPATTERN);
      append_within_limit(result, text.substr(copied, span[0] - copied));
      expand(result, text, replacement);
      from = copied = span[1];
      if (span[0] == span[1]) from += std::max<std::size_t>(byte_offset(text.substr(from), 1), 1);
    }
    append_within_limit(result, text.substr(copied));
    return result;
  }

 private:
  void expand(std::string& result, std::string_view text, std::string_view replacement) const {
    meter::tick(replacement.size() / 2);
    for (std::size_t mark = replacement.find_first_of("\\$"); mark != std::string_view::npos;
         mark = replacement.find_first_of("\\$")) {
      append_within_limit(result, replacement.substr(0, mark));
      const bool is_escape = replacement[mark] == '\\';
      replacement.remove_prefix(mark + 1);
      if (replacement.empty()) fail(PCRE2_ERROR_BADREPLACEMENT);
      if (is_escape) {
        result += replacement[0];
        replacement.remove_prefix(1);
      } else if (const PCRE2_SIZE* span =
                     pcre2_get_ovector_pointer(match_.get()) + (2 * take_group(replacement));
                 span[0] != PCRE2_UNSET) {
        append_within_limit(result, text.substr(span[0], span[1] - span[0]));
      }
    }
    append_within_limit(result, replacement);
  }

  // `rest` starts after a $, with {name} or as many digits as name a group.
  [[nodiscard]] std::size_t take_group(std::string_view& rest) const {
    if (const std::size_t end = rest.starts_with('{') ? rest.find('}') : 0; end > 0) {
      if (end == std::string_view::npos) fail(PCRE2_ERROR_REPMISSINGBRACE);
      const std::string name(rest.substr(1, end - 1));
      const int group = pcre2_substring_number_from_name(code_.get(), bytes(name));
      if (group < 0) fail(group);
      rest.remove_prefix(end + 1);
      return static_cast<std::size_t>(group);
    }
    const std::size_t count = pcre2_get_ovector_count(match_.get());
    std::size_t group = 0;
    std::size_t digits = 0;
    for (; digits < rest.size() && rest[digits] >= '0' && rest[digits] <= '9'; ++digits) {
      const std::size_t longer = (10 * group) + static_cast<std::size_t>(rest[digits] - '0');
      if (longer >= count) break;
      group = longer;
    }
    if (digits == 0) fail(PCRE2_ERROR_NOSUBSTRING);
    rest.remove_prefix(digits);
    return group;
  }

  // An exception must not pass through PCRE2, which is C.
  static int count_step(pcre2_callout_block* block, void* owner) {
    auto& regex = *static_cast<Regex*>(owner);
    const auto position = static_cast<std::ptrdiff_t>(block->current_position);
    const auto distance = std::abs(position - std::exchange(regex.position_, position));
    try {
      meter::tick(2 + (static_cast<std::size_t>(distance) / 8));
      return 0;
    } catch (...) {
      regex.thrown_ = std::current_exception();
      return PCRE2_ERROR_CALLOUT;
    }
  }

  [[noreturn]] void fail(int problem) const {
    if (thrown_) std::rethrow_exception(thrown_);
    std::array<char, 200> message{};
    pcre2_get_error_message(problem, reinterpret_cast<PCRE2_UCHAR*>(message.data()),
                            message.size());
    throw TermError(fmt::format("cannot use the regular expression {}: {}",
                                abridged(Term::string(pattern_)), message.data()));
  }

  std::string_view pattern_;
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code_{nullptr, pcre2_code_free};
  std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match_{nullptr,
                                                                             pcre2_match_data_free};
  std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> context_{
      pcre2_match_context_create(nullptr), pcre2_match_context_free};
  std::ptrdiff_t position_ = 0;
  std::exception_ptr thrown_;
};

}  // namespace

std::string replace_all(std::string_view text, std::string_view pattern,
                        std::string_view replacement) {
  meter::tick((text.size() / 32) + ((pattern.size() + replacement.size()) / 2));
  const bool is_plain = !pattern.empty() &&
                        pattern.find_first_of("\\^$.|?*+()[]{}") == std::string_view::npos &&
                        replacement.find_first_of("\\$") == std::string_view::npos;
  if (!is_plain) return Regex(pattern, 0).replace(text, replacement);
  std::string result;
  result.reserve(text.size() + replacement.size());
  for (std::size_t found = find_text(text, pattern); found != std::string_view::npos;
       found = find_text(text, pattern)) {
    append_within_limit(result.append(text.substr(0, found)), replacement);
    text.remove_prefix(found + pattern.size());
  }
  return result.append(text);
}

bool matches_whole(std::string_view text, std::string_view pattern) {
  return Regex(pattern, PCRE2_ANCHORED | PCRE2_ENDANCHORED).find(text);
}

}  // namespace conatus::engine::core
