#include "tests/property/property.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace conatus::engine::test {

void check(Effort effort, const std::function<void(Choices&)>& property) {
  using Numbers = std::vector<std::uint16_t>;
  rc::detail::Configuration usual;
  usual.testParams = {.seed = 1, .maxSuccess = effort.cases, .maxSize = effort.most_choices};
  const char* asked = std::getenv("RC_PARAMS");  // NOLINT(concurrency-mt-unsafe)
  const rc::detail::TestParams parameters =
      rc::detail::configFromString(asked != nullptr ? asked : "", usual).testParams;

  const rc::Gen<Numbers> cases = rc::gen::container<Numbers>(
      rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint16_t>()));
  const auto run = [&] {
    const Numbers numbers = *cases;
    Choices choices(numbers);
    property(choices);
  };
  rc::detail::TestListenerAdapter quiet;
  const rc::detail::TestResult result =
      rc::detail::checkProperty(rc::detail::toProperty(run), {}, parameters, quiet, {});
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  ADD_FAILURE() << "seed=" << parameters.seed << ": " << report.str();
}

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

void require_same(const std::string& found, const std::string& expected, const std::string& where) {
  if (found != expected)
    throw std::runtime_error(where + "\ngives\n" + found + "\nrather than\n" + expected);
}

}  // namespace conatus::engine::test
