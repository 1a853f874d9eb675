#include "tools/dap/hit_count.h"

#include <absl/strings/numbers.h>

#include <algorithm>

#include "conatus/value.h"

namespace conatus::engine::dap {

HitCount::HitCount(const std::string& text) {
  const std::size_t digits = std::min(text.find_first_of("0123456789"), text.size());
  std::string sign = text.substr(0, digits);
  std::erase(sign, ' ');
  if (sign == ">=" || sign == ">") rule_ = Rule::at_least;
  if (sign == "%") rule_ = Rule::every;
  const bool is_known = rule_ != Rule::exactly || sign.empty() || sign == "=" || sign == "==";
  const bool is_number = absl::SimpleAtoi(text.substr(digits), &number_);
  if (sign == ">") ++number_;
  if (!is_known || !is_number || number_ == 0)
    throw Error("expected a hit count such as 3, >= 3 or % 3, but got " + text);
}

void HitCount::note_hit(std::uint64_t point) {
  constexpr std::size_t most_kept = 1'000'000;
  const auto place = std::ranges::lower_bound(points_, point);
  if (place == points_.end() || *place != point) points_.insert(place, point);
  if (points_.size() <= most_kept) return;
  points_.pop_front();
  ++forgotten_;
}

bool HitCount::stops_at(std::uint64_t point) const {
  const auto place = std::ranges::lower_bound(points_, point);
  if (place == points_.end() || *place != point) return false;
  const std::uint64_t count = forgotten_ + static_cast<std::uint64_t>(place - points_.begin()) + 1;
  if (rule_ == Rule::every) return count % number_ == 0;
  return rule_ == Rule::at_least ? count >= number_ : count == number_;
}

void HitCount::forget_after(std::uint64_t point) {
  points_.erase(std::ranges::upper_bound(points_, point), points_.end());
}

}  // namespace conatus::engine::dap
