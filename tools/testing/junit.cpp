#include <fmt/format.h>

#include <algorithm>

#include "stdlib/data/markup.h"
#include "tools/testing/results.h"

namespace conatus::engine::testing {
namespace {

// Keeps its line ends. XML has no way to write the two characters that end in FFFE and FFFF.
std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    escaped += data::escape_markup(text.substr(0, end)) + (end < text.size() ? "\n" : "");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = escaped.find(forbidden, at)) != std::string::npos;)
      escaped.replace(at, 3, "\xEF\xBF\xBD");
  }
  return escaped;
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
