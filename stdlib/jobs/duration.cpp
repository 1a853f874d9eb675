#include "stdlib/jobs/duration.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/math/elementary.h"
#include "stdlib/world/scene.h"

namespace conatus::world {
namespace {

struct Form {
  std::string_view name;
  std::size_t count;
  std::string_view numbers;
};

// In the order of Duration::Kind, after `fixed`.
constexpr std::array<Form, 5> forms = {{{"exponential", 1, "Mean"},
                                        {"uniform", 2, "[Least, Most]"},
                                        {"normal", 2, "[Mean, Deviation]"},
                                        {"lognormal", 2, "[Mean, Deviation]"},
                                        {"triangular", 3, "[Least, Likeliest, Most]"}}};

// Box and Muller.
double standard_normal(data::RandomStream& random) {
  const double radius = std::sqrt(-2 * math::log(random.draw()));
  return radius * math::cos(2 * std::numbers::pi * random.draw());
}

}  // namespace

Duration::Duration(const data::Field& field) {
  if (!field.is_table()) {
    numbers_[0] = field.number(0, longest_time);
    return;
  }
  std::vector<std::string> names;
  std::ranges::transform(forms, std::back_inserter(names),
                         [](const Form& form) { return std::string(form.name); });
  field.allow_only(names);
  if (field.entries().size() != 1)
    field.refuse(fmt::format("a random time has one of {}", fmt::join(names, ", ")));
  const data::Field& given = field.entries().front();
  const auto* form = std::ranges::find(forms, given.key(), &Form::name);
  kind_ = static_cast<Kind>(1 + (form - forms.begin()));
  const std::string usage = fmt::format("write {} = {}", form->name, form->numbers);
  if (given.is_list() ? form->count == 1 || given.items().size() != form->count : form->count > 1)
    given.refuse(usage);
  for (std::size_t index = 0; index < form->count; ++index)
    numbers_.at(index) = (given.is_list() ? given.items()[index] : given).number(0, longest_time);
  if ((kind_ == Kind::uniform || kind_ == Kind::triangular) &&
      !std::ranges::is_sorted(std::span(numbers_).first(form->count)))
    given.refuse(usage + ", from the smallest up");
  if (kind_ == Kind::lognormal && numbers_[0] == 0) given.refuse("its mean must be above zero");
}

double Duration::draw(data::RandomStream& random) const {
  const auto [first, second, third] = numbers_;
  switch (kind_) {
    case Kind::exponential:
      return first * std::abs(math::log(random.draw()));
    case Kind::uniform:
      return std::lerp(first, second, random.draw());
    case Kind::normal:
      for (;;) {
        if (const double time = first + (second * standard_normal(random)); time >= 0) return time;
      }
    case Kind::lognormal: {
      const double variance = math::log1p(std::min(second * second / (first * first), 1e300));
      return first * math::exp((std::sqrt(variance) * standard_normal(random)) - (variance / 2));
    }
    case Kind::triangular: {
      const double share = random.draw();
      const double span = third - first;
      return share * span < second - first
                 ? first + std::sqrt(share * span * (second - first))
                 : third - std::sqrt((1 - share) * span * (third - second));
    }
    default:
      return first;
  }
}

double Duration::mean() const {
  const auto [first, second, third] = numbers_;
  if (kind_ == Kind::triangular) return (first + second + third) / 3;
  return kind_ == Kind::uniform ? (first + second) / 2 : first;
}

}  // namespace conatus::world
