// Making and walking lists.
#pragma once

#include <cstddef>
#include <iterator>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "runtime/term/meter.h"
#include "runtime/term/term.h"

namespace conatus::engine {

[[nodiscard, gnu::always_inline]] inline Term make_pair(Term head, Term tail) {
  CompoundBuilder pair(Form::list, 2);
  pair.add(std::move(head));
  pair.add(std::move(tail));
  return pair.finish();
}

[[nodiscard]] inline Term make_list(std::span<const Term> items, Term tail = Term::nil()) {
  if (items.size() > meter::small_size) meter::admit_list(items.size());
  for (const Term& item : std::views::reverse(items))
    tail.fill(make_pair(item, std::exchange(tail, {})));
  return tail;
}

// A list's items, for a range-based loop. The list must outlive it.
class Items {
 public:
  class Iterator {
   public:
    using value_type = Term;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const Term& list) : rest_(&list.value()) {}
    const Term& operator*() const { return (*rest_)[0].value(); }
    Iterator& operator++() {
      rest_ = &(*rest_)[1].value();
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator&) const = default;
    bool operator==(std::default_sentinel_t /*end*/) const { return !rest_->is_pair(); }
    // The list from this item on.
    [[nodiscard]] const Term& rest() const { return *rest_; }

   private:
    const Term* rest_ = nullptr;
  };

  explicit Items(const Term& list) : list_(&list) {}
  [[nodiscard]] Iterator begin() const { return Iterator(*list_); }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }

  [[nodiscard]] std::size_t count() const { return walk().first; }
  // What follows the last item: the empty list, or a variable.
  [[nodiscard]] const Term& tail() const { return walk().second.rest(); }
  [[nodiscard]] std::vector<Term> to_vector() const {
    std::vector<Term> items(count());
    auto next = items.begin();
    for (const Term& item : *this) (next++)->fill(item);
    return items;
  }

 private:
  [[nodiscard]] std::pair<std::size_t, Iterator> walk() const {
    std::size_t count = 0;
    Iterator place = begin();
    for (; place != end(); ++place) ++count;
    if (count > meter::small_size) meter::tick(count);
    return {count, place};
  }

  const Term* list_;
};

}  // namespace conatus::engine
