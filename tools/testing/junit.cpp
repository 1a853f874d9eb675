#include <fmt/format.h>

#include <algorithm>

#include "runtime/term/text.h"
#include "stdlib/data/markup.h"
#include "tools/testing/results.h"

namespace conatus::engine::testing {
namespace {

// XML has no way to write FFFE, FFFF or the stray bytes that a file's name may have.
std::string writable(std::string_view text) {
  std::string result;
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t start = end;
    const auto code = read_character(text, end).value_or(0xFFFF);
    result += code == 0xFFFE || code == 0xFFFF ? "\xEF\xBF\xBD" : text.substr(start, end - start);
  }
  return result;
}

// Keeps its line ends.
std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    escaped += data::escape_markup(text.substr(0, end)) + (end < text.size() ? "\n" : "");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return writable(escaped);
}

std::string totals_of(std::span<const Result> results) {
  std::size_t failures = 0;
  std::size_t errors = 0;
  double seconds = 0;
  for (const Result& result : results) {
    if (!result.verdict.has_passed()) ++(result.name.empty() ? errors : failures);
    seconds += result.seconds;
  }
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", results.size(),
                     failures, errors, seconds);
}

std::string test_case(const Result& result) {
  const Verdict& verdict = result.verdict;
  std::string xml = fmt::format(
      "    <testcase name=\"{0}\" classname=\"{1}\" file=\"{1}\" line=\"{2}\" time=\"{3:.3f}\">\n",
      xml_text(result.name.empty() ? "(loading)" : result.name), xml_text(result.file), result.line,
      result.seconds);
  if (!verdict.has_passed()) {
    xml += fmt::format("      <{0} message=\"{1}\">{2}</{0}>\n",
                       result.name.empty() ? "error" : "failure", xml_text(verdict.message),
                       xml_text(verdict.explanation));
  }
  if (!verdict.output.empty())
    xml += fmt::format("      <system-out>{}</system-out>\n", xml_text(verdict.output));
  return xml + "    </testcase>\n";
}

}  // namespace

std::string junit_xml(std::span<const Result> results) {
  std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n",
                                totals_of(results));
  for (auto first = results.begin(); first != results.end();) {
    const auto end = std::find_if(first, results.end(),
                                  [&](const Result& each) { return each.file != first->file; });
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", xml_text(first->file),
                       totals_of({first, end}));
    for (; first != end; ++first) xml += test_case(*first);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace conatus::engine::testing
