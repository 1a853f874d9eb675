#include <unicode/regex.h>

#include <algorithm>

#include "runtime/platform/file.h"
#include "runtime/platform/windows/api.h"

namespace conatus::platform {
namespace {

std::string literally(char letter) {
  const bool is_plain = (letter & 0x80) != 0 || std::isalnum(letter) != 0;
  return is_plain ? std::string(1, letter) : std::string{'\\', letter};
}

std::string regex_of_wildcards(std::string_view pattern) {
  std::string regex;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char letter = pattern[at];
    const bool is_negated =
        pattern.substr(at).starts_with("[!") || pattern.substr(at).starts_with("[^");
    const std::size_t first = at + (is_negated ? 2 : 1);
    if (const std::size_t end = pattern.find(']', first + 1);
        letter == '[' && end != std::string_view::npos) {
      regex += is_negated ? "[^" : "[";
      for (at = first; at < end; ++at)
        regex += pattern[at] == '-' && at > first && at + 1 < end ? "-" : literally(pattern[at]);
      regex += ']';
    } else if (letter == '*' || letter == '?') {
      regex += letter == '*' ? ".*" : ".";
    } else {
      regex += literally(letter == '\\' && at + 1 < pattern.size() ? pattern[++at] : letter);
    }
  }
  return regex;
}

bool matches_regex(const std::string& name, const std::string& regex, std::uint32_t flags) {
  UErrorCode status = U_ZERO_ERROR;
  const auto text = icu::UnicodeString::fromUTF8(name);
  icu::RegexMatcher matcher(icu::UnicodeString::fromUTF8(regex), text, flags | UREGEX_DOTALL,
                            status);
  return matcher.matches(status) != 0;
}

// The part of a path has only * and ?, since brackets are common in names.
void add_matches(const std::filesystem::path& folder, const std::string& part,
                 std::vector<std::filesystem::path>& found) {
  std::string regex;
  for (const char letter : part) {
    if (letter == '*' || letter == '?') {
      regex += letter == '*' ? ".*" : ".";
    } else {
      regex += literally(letter);
    }
  }
  std::error_code problem;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, problem), end;
       !problem && entry != end; entry.increment(problem)) {
    const std::string name = entry->path().filename().string();
    if ((name[0] != '.' || part[0] == '.') && matches_regex(name, regex, UREGEX_CASE_INSENSITIVE))
      found.push_back(folder / name);
  }
}

}  // namespace

bool matches_wildcards(const std::string& name, const std::string& pattern) {
  return matches_regex(name, regex_of_wildcards(pattern), 0);
}

// Neither cmd.exe nor PowerShell expands them for a program.
std::vector<std::filesystem::path> paths_of_argument(const std::string& argument) {
  const std::filesystem::path pattern = argument;
  if (argument.find_first_of("*?") == std::string::npos) return {pattern};
  std::vector<std::filesystem::path> found = {pattern.root_path()};
  for (const std::filesystem::path& part : pattern.relative_path()) {
    const bool is_plain = part.native().find_first_of(L"*?") == std::wstring::npos;
    for (const std::filesystem::path& folder : std::exchange(found, {})) {
      std::error_code ignored;
      if (!is_plain) add_matches(folder, part.string(), found);
      if (is_plain && exists(folder / part, ignored)) found.push_back(folder / part);
    }
  }
  std::ranges::sort(found);
  if (found.empty()) found.push_back(pattern);
  return found;
}

}  // namespace conatus::platform
