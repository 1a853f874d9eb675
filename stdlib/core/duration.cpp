#include "stdlib/core/duration.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "runtime/math/read_number.h"
#include "runtime/term/text.h"

namespace conatus::engine {
namespace {

struct TimeUnit {
  double milliseconds;
  std::string_view spellings;  // Each stands between spaces.
};

constexpr std::array<TimeUnit, 7> time_units = {{
    {1e-3, " us µs usec usecs micros microsecond microseconds "},
    {1, " ms msec msecs milli millis millisec millisecs millisecond milliseconds "},
    {1e3, " s sec secs second seconds "},
    {6e4, " m min mins minute minutes "},
    {36e5, " h hr hrs hour hours "},
    {864e5, " d day days "},
    {6048e5, " w wk wks week weeks "},
}};

std::optional<double> milliseconds_in(std::string_view unit) {
  if (unit == "M") return std::nullopt;  // Some mean months by it.
  const std::string word = ' ' + lower_case(unit) + ' ';
  for (const TimeUnit& each : time_units) {
    if (each.spellings.find(word) != std::string_view::npos) return each.milliseconds;
  }
  return std::nullopt;
}

// Leaves out the first `count` bytes, and the spaces after them.
std::string_view skipping(std::string_view text, std::size_t count) {
  return text.substr(std::min(text.find_first_not_of(' ', count), text.size()));
}

}  // namespace

std::optional<double> read_duration(std::string_view text, std::optional<double> bare_unit) {
  double total = 0;
  text = skipping(text, 0);
  do {
    double count = 0;
    const auto [end, problem] = math::read_number(text, count);
    if (problem != std::errc() || std::signbit(count)) return std::nullopt;
    text = skipping(text, static_cast<std::size_t>(end - text.data()));
    const std::string_view unit = text.substr(0, text.find_first_of(" 0123456789"));
    const std::optional<double> scale = text.empty() ? bare_unit : milliseconds_in(unit);
    if (!scale) return std::nullopt;
    total += count * *scale;
    text = skipping(text, unit.size());
    bare_unit.reset();
  } while (!text.empty());
  return std::isfinite(total) ? std::optional(total) : std::nullopt;
}

}  // namespace conatus::engine
