// Checks properties with RapidCheck.
//
// A case is a list of numbers, from which a property makes all of its choices. So RapidCheck can
// shrink any case, and its templates are compiled once. The seed is fixed; for a longer search:
//
//   RC_PARAMS="seed=7 max_success=100000" build/bin/property_tests
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace conatus::engine::test {

// Once the numbers run out, each choice is the first, which should be the simplest.
class Choices {
 public:
  explicit Choices(std::span<const std::uint16_t> numbers) : numbers_(numbers) {}

  [[nodiscard]] bool is_spent() const { return next_ == numbers_.size(); }
  std::size_t below(std::size_t count) { return is_spent() ? 0 : numbers_[next_++] % count; }
  bool one_in(std::size_t count) { return below(count) == count - 1; }
  std::string_view among(std::initializer_list<std::string_view> texts) {
    return std::data(texts)[below(texts.size())];
  }

 private:
  std::span<const std::uint16_t> numbers_;
  std::size_t next_ = 0;
};

struct Effort {
  int cases = 0;
  int most_choices = 200;
};

// The property fails by throwing, and the test then shows the smallest such case.
void check(Effort effort, const std::function<void(Choices&)>& property);
void require(bool holds, const std::string& otherwise);
void require_same(const std::string& found, const std::string& expected, const std::string& where);

}  // namespace conatus::engine::test
