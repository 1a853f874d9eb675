#include "stdlib/core/positions.h"

#include <algorithm>
#include <memory>

#include "runtime/term/text.h"
#include "stdlib/core/arguments.h"

namespace conatus::engine::core {
namespace {

constexpr std::size_t short_list = 48;
constexpr std::size_t short_string = 256;
constexpr std::size_t mark_spacing = 16;

const Term& skip(const Term& list, std::size_t count) {
  const Term* rest = &list;
  for (; count > 0 && rest->is_pair(); --count) rest = &(*rest)[1].value();
  return *rest;
}

// Of a ground list. Its marks count from the end, so they also serve a list that shares its tail.
class ListIndex {
 public:
  [[nodiscard]] const Term& whole() const { return list_; }
  [[nodiscard]] std::size_t length() const { return length_; }

  // Turns to `list`, whose last `shared` items are those of the present one.
  void move_to(const Term& list, std::size_t length, std::size_t shared) {
    marks_.resize(shared / mark_spacing);
    marks_.resize(length / mark_spacing);
    const Term* rest = &list;
    for (std::size_t left = length; left > shared; --left, rest = &(*rest)[1])
      if (left % mark_spacing == 0) marks_[(left / mark_spacing) - 1] = &rest->compound();
    list_ = list;
    length_ = length;
  }

  // Turns to `list` if that is this one with a few items taken from its front, or put there.
  bool follow(const Term& list) {
    constexpr std::size_t most_changed = 4;
    const Term* own = &list_;
    for (std::size_t taken = 0; taken <= most_changed; ++taken, own = &(*own)[1]) {
      const Term* other = &list;
      for (std::size_t added = 0; added <= most_changed; ++added, other = &(*other)[1]) {
        if (!own->is(*other)) continue;
        move_to(list, length_ - taken + added, length_ - taken);
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] const Term& from(std::size_t index) const {
    const std::size_t mark = (length_ - std::min(index, length_)) / mark_spacing;
    if (mark >= marks_.size()) return skip(list_, index);
    const std::size_t after_mark = length_ - ((mark + 1) * mark_spacing) + 1;
    return skip(marks_[mark]->begin()[1], index - after_mark);
  }

  // Lets go of the front that nothing else holds. Gives whether the rest is worth keeping.
  bool trim() {
    while (length_ >= short_list && list_.is_counted() && list_.compound().references == 1) {
      list_ = list_[1];
      --length_;
    }
    marks_.resize(length_ / mark_spacing);
    return length_ >= short_list;
  }

 private:
  Term list_;
  std::size_t length_ = 0;
  pool::Vector<Compound*> marks_;  // The pairs that have 16 items to the end, 32, and so on.
};

class StringIndex {
 public:
  explicit StringIndex(Term string)
      : string_(std::move(string)), length_(character_count(scanned(string_.text()))) {}

  [[nodiscard]] const Term& whole() const { return string_; }
  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] bool is_unused() const {
    return string_.is_counted() && references::count_of(string_.bits()) == 1;
  }

  [[nodiscard]] std::size_t offset_of(std::size_t index) {
    const std::string_view text = string_.text();
    if (index >= length_) return text.size();
    if (length_ == text.size()) return index;
    while (marks_.size() <= index / mark_spacing)
      marks_.push_back(marks_.back() + byte_offset(text.substr(marks_.back()), mark_spacing));
    const std::size_t mark = marks_[index / mark_spacing];
    return mark + byte_offset(text.substr(mark), index % mark_spacing);
  }

 private:
  Term string_;
  std::size_t length_;
  pool::Vector<std::size_t> marks_ = {0};  // The offset of every 16th character, so far.
};

// Each kind has the most recently used first.
class PositionCache final : public ActionCache {
 public:
  static PositionCache& of(const Call& call) {
    std::unique_ptr<ActionCache>& cache = call.caller().action_cache();
    if (!cache) cache = std::make_unique<PositionCache>();
    return static_cast<PositionCache&>(*cache);
  }

  // Null if the caller should walk the list itself, and then report that with note_walk().
  const ListIndex* find_list(const Term& list) {
    if (const ListIndex* same = promote(lists_, [&](auto& each) { return each.whole().is(list); }))
      return same;
    if (!skip(list, short_list - 1).is_pair()) return nullptr;
    if (const ListIndex* near = promote(lists_, [&](auto& each) { return each.follow(list); }))
      return near;
    if (steps_owed_ > 0) return nullptr;
    ListIndex made;
    made.move_to(list, Items(list).count(), 0);
    steps_owed_ = 8 * made.length();
    return &add(lists_, std::move(made));
  }
  void note_walk(std::size_t steps) { steps_owed_ -= std::min(steps, steps_owed_); }

  StringIndex& find_string(const Term& string) {
    StringIndex* same = promote(strings_, [&](auto& each) { return each.whole().is(string); });
    return same != nullptr ? *same : add(strings_, StringIndex(string));
  }

  bool trim() override {
    // One list may hold another, or end in it.
    for (std::size_t index = 0; index < lists_.size();) {
      const auto has_same = [&](const ListIndex& each) {
        return each.whole().is(lists_[index].whole());
      };
      if (lists_[index].trim() && std::ranges::count_if(lists_, has_same) == 1) {
        ++index;
      } else {
        lists_.erase(lists_.begin() + static_cast<std::ptrdiff_t>(std::exchange(index, 0)));
      }
    }
    std::erase_if(strings_, [](const StringIndex& each) { return each.is_unused(); });
    return !lists_.empty() || !strings_.empty();
  }

 private:
  template <typename Index>
  static Index* promote(pool::Vector<Index>& indexes, const auto& fits) {
    for (auto each = indexes.begin(); each != indexes.end(); ++each) {
      if (!fits(*each)) continue;
      if (each != indexes.begin()) std::rotate(indexes.begin(), each, each + 1);
      return indexes.data();
    }
    return nullptr;
  }

  template <typename Index>
  Index& add(pool::Vector<Index>& indexes, Index index) {
    constexpr std::size_t most_kept = 8;
    trim();
    if (indexes.size() == most_kept) indexes.pop_back();
    return *indexes.insert(indexes.begin(), std::move(index));
  }

  pool::Vector<ListIndex> lists_;
  pool::Vector<StringIndex> strings_;
  // Plain walks must make up for one index before the next is built. Otherwise a program that goes
  // round more lists than are kept would be slower than with no index at all.
  std::size_t steps_owed_ = 0;
};

}  // namespace

std::size_t list_length(const Call& call, const Term& list) {
  if (!list.is_ground()) return Items(list).count();
  std::size_t length = 0;
  for (const Term* rest = &list; length < short_list; ++length, rest = &(*rest)[1])
    if (!rest->is_pair()) return length;
  PositionCache& cache = PositionCache::of(call);
  if (const ListIndex* known = cache.find_list(list)) return known->length();
  length = Items(list).count();
  cache.note_walk(length);
  return length;
}

const Term& list_from(const Call& call, const Term& list, std::size_t index) {
  if (index >= short_list && list.is_ground()) {
    PositionCache& cache = PositionCache::of(call);
    if (const ListIndex* known = cache.find_list(list)) return known->from(index);
    cache.note_walk(index);
  }
  Items::Iterator place(list);
  std::size_t passed = 0;
  for (; passed < index && place != Items::end(); ++passed) ++place;
  meter::tick(passed);
  return place.rest();
}

std::size_t string_length(const Call& call, const Term& string) {
  if (string.text().size() < short_string) return character_count(string.text());
  return PositionCache::of(call).find_string(string).length();
}

std::string_view string_part(const Call& call, const Term& string, std::size_t begin,
                             std::size_t end) {
  if (string.text().size() < short_string) return characters(string.text(), begin, end);
  StringIndex& index = PositionCache::of(call).find_string(string);
  const std::size_t start = index.offset_of(begin);
  return string.text().substr(start, index.offset_of(std::max(begin, end)) - start);
}

}  // namespace conatus::engine::core
