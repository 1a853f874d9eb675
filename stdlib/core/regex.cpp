#include "stdlib/core/regex.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <unicode/regex.h>

#include <exception>
#include <map>
#include <memory>

#include "runtime/platform/thread_local.h"
#include "runtime/term/meter.h"
#include "runtime/term/print.h"
#include "runtime/term/term.h"
#include "runtime/term/text.h"
#include "stdlib/core/java_pattern.h"
#include "stdlib/core/search.h"

namespace conatus::engine::core {
namespace {

void append_within_limit(std::string& text, std::string_view more) {
  meter::tick(1 + (more.size() / 64));
  meter::check_text(text.size() + more.size());
  text += more;
}

using CompiledPattern = std::shared_ptr<const icu::RegexPattern>;

using KeptPatterns = std::map<std::string, CompiledPattern, std::less<>>;

CONATUS_THREAD_LOCAL platform::ThreadLocal<KeptPatterns*> kept_patterns(nullptr);

// It has no fields, since MinGW frees those of a thread_local before its destructor runs.
struct PatternOwner {
  PatternOwner() { *kept_patterns = new KeptPatterns; }
  PatternOwner(const PatternOwner&) = delete;
  PatternOwner& operator=(const PatternOwner&) = delete;
  ~PatternOwner() { delete *kept_patterns; }
};

// Compiling costs far more than a match does, so each thread keeps a few short patterns.
CompiledPattern compile(std::string_view pattern, UErrorCode& status) {
  constexpr std::size_t most_kept = 32;
  constexpr std::size_t longest_kept = 200;
  thread_local const PatternOwner owner;
  KeptPatterns& kept = **kept_patterns;
  if (const auto found = kept.find(pattern); found != kept.end()) return found->second;
  CompiledPattern compiled(icu::RegexPattern::compile(
      icu::UnicodeString::fromUTF8(icu_pattern_for(pattern)), 0, status));
  if (U_FAILURE(status) != 0 || pattern.size() > longest_kept) return compiled;
  if (kept.size() == most_kept) kept.clear();
  return kept[std::string(pattern)] = std::move(compiled);
}

class Regex {
 public:
  Regex(std::string_view pattern, std::string_view text) : pattern_(pattern), text_(text) {
    // Compiling takes many times a pattern's size, and cannot be interrupted.
    constexpr std::size_t longest = 100'000;
    if (pattern.size() > longest) fail("it is too large");
    meter::tick(pattern.size());
    compiled_ = compile(pattern, status_);
    check();
    matcher_.reset(compiled_->matcher(status_));
    check();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length follows.
    input_.adoptInstead(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status_));
    matcher_->setMatchCallback(count_matching, this, status_);
    matcher_->setFindProgressCallback(count_searching, this, status_);
    matcher_->setStackLimit(
        static_cast<std::int32_t>(std::min<std::uint64_t>(meter::limits().memory / 4, 1U << 30U)),
        status_);
    check();
    matcher_->reset(input_.getAlias());
  }
  Regex(const Regex&) = delete;
  Regex& operator=(const Regex&) = delete;
  ~Regex() = default;

  [[nodiscard]] bool matches() {
    const bool does = matcher_->matches(status_) != 0;
    check();
    return does;
  }

  // Not ICU's own, which counts no steps for what it writes.
  [[nodiscard]] std::string replace(std::string_view replacement) {
    std::string result;
    std::size_t copied = 0;
    while (matcher_->find(status_) != 0) {
      const auto start = static_cast<std::size_t>(matcher_->start64(status_));
      append_within_limit(result, text_.substr(copied, start - copied));
      expand(result, replacement);
      copied = static_cast<std::size_t>(matcher_->end64(status_));
    }
    check();
    append_within_limit(result, text_.substr(copied));
    return result;
  }

 private:
  void expand(std::string& result, std::string_view replacement) {
    meter::tick(replacement.size() / 2);
    for (std::size_t mark = replacement.find_first_of("\\$"); mark != std::string_view::npos;
         mark = replacement.find_first_of("\\$")) {
      append_within_limit(result, replacement.substr(0, mark));
      const bool is_escape = replacement[mark] == '\\';
      replacement.remove_prefix(mark + 1);
      if (replacement.empty()) fail("the replacement ends in a \\ or a $");
      if (is_escape) {
        result += replacement[0];
        replacement.remove_prefix(1);
      } else {
        append_within_limit(result, captured(take_group(replacement)));
      }
    }
    append_within_limit(result, replacement);
  }

  [[nodiscard]] std::string_view captured(int group) {
    const std::int64_t start = matcher_->start64(group, status_);
    if (start < 0) return {};
    return text_.substr(static_cast<std::size_t>(start),
                        static_cast<std::size_t>(matcher_->end64(group, status_) - start));
  }

  // `rest` starts after a $, with {name} or as many digits as name a group.
  [[nodiscard]] int take_group(std::string_view& rest) {
    if (const std::size_t end = rest.starts_with('{') ? rest.find('}') : 0; end > 0) {
      if (end == std::string_view::npos) fail("the replacement has a ${ with no }");
      const int group = matcher_->pattern().groupNumberFromName(
          icu::UnicodeString::fromUTF8(rest.substr(1, end - 1)), status_);
      check();
      rest.remove_prefix(end + 1);
      return group;
    }
    int group = 0;
    std::size_t digits = 0;
    for (; digits < rest.size() && rest[digits] >= '0' && rest[digits] <= '9'; ++digits) {
      const int longer = (10 * group) + (rest[digits] - '0');
      if (longer > matcher_->groupCount()) break;
      group = longer;
    }
    if (digits == 0) fail("a $ in the replacement names no group");
    rest.remove_prefix(digits);
    return group;
  }

  // ICU calls this after every ten thousand of its steps.
  static UBool count_matching(const void* regex, std::int32_t /*calls*/) {
    return static_cast<const Regex*>(regex)->count(20'000);
  }
  static UBool count_searching(const void* regex, std::int64_t /*position*/) {
    return static_cast<const Regex*>(regex)->count(1);
  }
  // An exception must not pass through ICU.
  [[nodiscard]] UBool count(std::size_t steps) const {
    try {
      meter::tick(steps);
      return 1;
    } catch (...) {
      thrown_ = std::current_exception();
      return 0;
    }
  }

  void check() const {
    if (thrown_) std::rethrow_exception(thrown_);
    if (U_FAILURE(status_) == 0) return;
    // Such as U_REGEX_MISMATCHED_PAREN.
    const std::string name = lower_case(u_errorName(status_));
    fail(absl::StrReplaceAll(name, {{"u_regex_", ""}, {"u_", ""}, {"_", " "}}));
  }
  [[noreturn]] void fail(std::string_view problem) const {
    throw TermError(fmt::format("cannot use the regular expression {}: {}",
                                abridged(Term::string(pattern_)), problem));
  }

  std::string_view pattern_;
  std::string_view text_;
  UErrorCode status_ = U_ZERO_ERROR;
  icu::LocalUTextPointer input_;
  CompiledPattern compiled_;
  std::unique_ptr<icu::RegexMatcher> matcher_;
  mutable std::exception_ptr thrown_;
};

}  // namespace

std::string replace_all(std::string_view text, std::string_view pattern,
                        std::string_view replacement) {
  meter::tick((text.size() / 32) + ((pattern.size() + replacement.size()) / 2));
  const bool is_plain = !pattern.empty() &&
                        pattern.find_first_of("\\^$.|?*+()[]{}") == std::string_view::npos &&
                        replacement.find_first_of("\\$") == std::string_view::npos;
  if (!is_plain) return Regex(pattern, text).replace(replacement);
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
  return Regex(pattern, text).matches();
}

}  // namespace conatus::engine::core
