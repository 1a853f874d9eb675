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
    code_.reset(pcre2_compile(bytes(pattern), pattern.size(),
                              PCRE2_UTF | PCRE2_AUTO_CALLOUT | options, &problem, &offset,
                              nullptr));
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

  [[nodiscard]] bool matches(std::string_view text) {
    const int result =
        pcre2_match(code_.get(), bytes(text), text.size(), 0, 0, match_.get(), context_.get());
    if (result < 0 && result != PCRE2_ERROR_NOMATCH) fail(result);
    return result >= 0;
  }

  [[nodiscard]] std::string replace(std::string_view text, std::string_view replacement) {
    constexpr std::uint32_t options =
        PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    std::string result((2 * text.size()) + 16, '\0');
    for (;;) {
      PCRE2_SIZE size = result.size();
      const int outcome =
          pcre2_substitute(code_.get(), bytes(text), text.size(), 0, options, match_.get(),
                           context_.get(), bytes(replacement), replacement.size(),
                           reinterpret_cast<PCRE2_UCHAR*>(result.data()), &size);
      if (outcome < 0 && outcome != PCRE2_ERROR_NOMEMORY) fail(outcome);
      meter::check_text(size);
      result.resize(size);
      if (outcome >= 0) return result;
    }
  }

 private:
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
    meter::check_text(result.size() + found + replacement.size());
    result.append(text.substr(0, found)).append(replacement);
    text.remove_prefix(found + pattern.size());
  }
  return result.append(text);
}

bool matches_whole(std::string_view text, std::string_view pattern) {
  return Regex(pattern, PCRE2_ANCHORED | PCRE2_ENDANCHORED).matches(text);
}

}  // namespace conatus::engine::core
