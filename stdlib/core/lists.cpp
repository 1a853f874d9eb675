// Lists. Where Jason lets an action take a string instead, a string is a list of characters.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "runtime/native/call.h"
#include "runtime/term/order.h"
#include "runtime/term/print.h"
#include "runtime/term/rewrite.h"
#include "runtime/term/text.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/collections.h"
#include "stdlib/core/core.h"
#include "stdlib/core/cursor.h"
#include "stdlib/core/positions.h"
#include "stdlib/core/regex.h"

namespace conatus::engine::core {
namespace {

std::optional<std::size_t> size_of(const Call& call) {
  const Term& term = call[0];
  if (term.is_list()) return list_length(call, term);
  if (term.is_string()) return string_length(call, term);
  const Collection* collection = collection_of(term);
  return collection != nullptr ? std::optional(collection->size()) : std::nullopt;
}

bool length(Call& call) {
  const std::optional<std::size_t> size = size_of(call);
  return size && call.unify_size(1, *size);
}

Term length_function(Call& call) {
  const std::optional<std::size_t> size = size_of(call);
  if (!size) call.reject(0, "a list, a string or a collection");
  return Term(static_cast<double>(*size));
}

bool empty(Call& call) {
  if (call[0].is_string()) return call[0].text().empty();
  return !call[0].is_pair() && size_of(call) == 0;
}

bool is_text(const Call& call, std::size_t index) {
  call.require(call[index].is_list() || call[index].is_string(), index, "a list or a string");
  return call[index].is_string();
}

bool member_of_collection(Call& call, Collection& collection) {
  if (is_closed(call[0])) return collection.contains(call[0]);
  const Term item = collection.next_item(call);
  return !item.is_empty() && call.unify(0, with_originals(call, item));
}

// Whether a glance at two terms, and at their parts, shows that they do not unify.
bool plainly_differ(const Term& one, const Term& other) {
  const auto constants_differ = [](const Term& left, const Term& right) {
    if (left.is(right)) return false;
    if (left.is_atom()) return right.is_plain();
    return left.is_number() && right.is_number() &&
           std::islessgreater(left.number(), right.number());
  };
  if (!one.is_compound() || !one.is_plain() || one.tag() != other.tag())
    return constants_differ(one, other);
  if (one.compound().size != other.compound().size) return true;
  for (std::size_t index = 0; index < one.compound().size; ++index) {
    if (constants_differ(one[index], other[index])) return true;
    // Unifying anything else might do arithmetic, whose errors must still be reported.
    if (!one[index].is_plain() || other[index].is_compound()) return false;
  }
  return false;
}

// Passes over up to `most` items that plainly differ from `wanted`, without unifying them.
Items::Iterator skip_misfits(Items::Iterator place, const Term& wanted, std::size_t most) {
  std::size_t passed = 0;
  const auto skip_while = [&](auto differs) {
    for (; passed < most && place != Items::end() && (*place).is_plain() && differs(*place);
         ++place)
      ++passed;
  };
  if (wanted.is_atom()) {
    skip_while([&](const Term& item) { return !item.is(wanted); });
  } else if (wanted.is_number() && !std::isnan(wanted.number())) {
    skip_while([&](const Term& item) { return item.number() != wanted.number(); });
  } else if (wanted.is_plain()) {
    skip_while([&](const Term& item) { return plainly_differ(item, wanted); });
  }
  meter::tick(passed);
  return place;
}

// The cursor is the rest of the list.
bool member(Call& call) {
  if (Collection* collection = collection_of(call[1]))
    return member_of_collection(call, *collection);
  // The argument holds the list, so an item of it outlives the cursor.
  Term& cursor = call.cursor();
  if (cursor.is_empty()) cursor = call.list(1).begin().rest();
  const bool takes_any = call[0].is_variable();
  Items::Iterator place(cursor);
  if (!takes_any) place = skip_misfits(place, call[0], SIZE_MAX);
  if (place == Items::end()) {
    cursor.clear();
    return false;
  }
  const Term& item = *place++;
  // A short look ahead often shows that this is the last answer.
  constexpr std::size_t look_ahead = 8;
  if (!takes_any) place = skip_misfits(place, call[0], look_ahead);
  cursor = place != Items::end() ? place.rest() : Term();
  meter::tick();
  return call.unify(0, item);
}

// The cursor is [Index | Offset].
bool next_character(Call& call) {
  const Term cursor = std::exchange(call.cursor(), Term());
  const std::size_t index = cursor.is_empty() ? 0 : position_in(cursor[0]);
  const std::size_t offset = cursor.is_empty() ? 0 : position_in(cursor[1]);
  const std::string_view rest = call[1].text().substr(offset);
  const std::size_t size = byte_offset(rest, 1);
  if (size < rest.size())
    call.cursor() = make_pair(position_term(index + 1), position_term(offset + size));
  return size > 0 && call.unify_size(0, index) && call.unify(2, Term::string(rest.substr(0, size)));
}

// The cursor is [Index | Rest].
bool next_item(Call& call) {
  const Term cursor = std::exchange(call.cursor(), Term());
  std::size_t index = cursor.is_empty() ? 0 : position_in(cursor[0]);
  Items::Iterator place(cursor.is_empty() ? call[1] : cursor[1]);
  for (; place != Items::end() && plainly_differ(*place, call[2]); ++place, ++index) meter::tick();
  if (place == Items::end()) return false;
  if (const Term& rest = place.rest()[1].value(); rest.is_pair())
    call.cursor() = make_pair(position_term(index + 1), rest);
  return call.unify_size(0, index) && call.unify(2, *place);
}

// One that does not fit is past the end of any list or string.
std::size_t as_position(std::int64_t index) {
  return static_cast<std::size_t>(std::min<std::int64_t>(index, PTRDIFF_MAX));
}

// No value if there is none.
Term item_at(const Call& call, std::size_t index) {
  if (call[1].is_string()) {
    const std::string_view character = string_part(call, call[1], index, index + 1);
    return character.empty() ? Term() : Term::string(character);
  }
  call.require(call[1].is_list(), 1, "a list");
  const Term& rest = list_from(call, call[1], index);
  return rest.is_pair() ? rest[0].value() : Term();
}

bool nth(Call& call) {
  if (call[0].is_variable()) return is_text(call, 1) ? next_character(call) : next_item(call);
  const std::int64_t index = call.integer(0);
  const Term found = index >= 0 ? item_at(call, as_position(index)) : Term();
  if (found.is_empty()) {
    throw ActionError("internal_action",
                      fmt::format(".nth has no item {} in {}", index, abridged(call[1])), 0);
  }
  return call.unify(2, found);
}

Term joined_lists(const Call& call) {
  const std::size_t last = call.last() - 1;
  absl::InlinedVector<const Term*, 32> items;
  for (std::size_t index = 0; index < last; ++index) {
    for (const Term& item : call.list(index)) items.push_back(&item);
    if (items.size() > meter::small_size) meter::check_memory(items.size() * Compound::bytes(2));
  }
  call.require(call[last].is_list(), last, "a list");
  items.size() > meter::small_size ? meter::admit_list(items.size()) : meter::tick(items.size());
  Term list = call[last];
  for (const Term* item : std::views::reverse(items))
    list.fill(make_pair(*item, std::exchange(list, {})));
  return list;
}

std::string joined_text(std::span<const Term> parts) {
  constexpr std::size_t usual_size = 63;
  std::string text;
  text.reserve(usual_size);
  for (const Term& part : parts) {
    const bool is_quoted =
        part.is_atom() && part.text().size() > 1 && part.text().starts_with('\'');
    if (is_quoted) meter::check_text(text.size() + part.text().size() - 2);
    is_quoted ? void(text += part.text().substr(1, part.text().size() - 2))
              : append_text(text, part);
  }
  meter::tick(text.size() / 64);
  return text;
}

// A long string among the parts is extended rather than copied.
Term joined_string(std::span<const Term> parts) {
  const auto size_of = [](const Term& part) { return part.is_string() ? part.text().size() : 0; };
  const auto longest = std::ranges::max_element(parts, {}, size_of);
  if (longest == parts.end() || size_of(*longest) <= meter::small_size)
    return Term::string(joined_text(parts));
  const StringData* extended = longest->target<StringData>()->extended(
      joined_text({parts.begin(), longest}), joined_text({longest + 1, parts.end()}));
  return Term::pointer(Tag::string, extended, true);
}

bool concat(Call& call) {
  if (call[0].is_list()) return call.unify(call.last(), joined_lists(call));
  const std::span<const Term> parts = call.arguments().first(call.last());
  const Term& result = call[call.last()];
  return result.is_variable() ? call.unify(call.last(), joined_string(parts))
                              : to_text(result) == joined_text(parts);
}

std::string reversed(std::string_view text) {
  std::string result(scanned(text).size(), '\0');
  while (!text.empty()) {
    const std::size_t size = byte_offset(text, 1);
    text.copy(&result[text.size() - size], size);
    text.remove_prefix(size);
  }
  return result;
}

bool reverse(Call& call) {
  if (is_text(call, 0)) return call.unify(1, Term::string(reversed(call[0].text())));
  if (const std::size_t count = call.list(0).count(); count > meter::small_size)
    meter::admit_list(count);
  Term list = Term::nil();
  for (const Term& item : call.list(0)) list.fill(make_pair(item, std::exchange(list, {})));
  return call.unify(1, list);
}

bool sort(Call& call) {
  std::vector<Term> items = call.items(0);
  sort_terms(items);
  return call.unify(1, make_list(items));
}

// Draws as java.util.Collections.shuffle is documented to.
bool shuffle(Call& call) {
  std::vector<Term> items = call.items(0);
  for (std::size_t count = items.size(); count > 1; --count)
    std::swap(items[count - 1], items[call.caller().random().below(count)]);
  return call.unify(1, make_list(items));
}

template <bool Greatest>
bool extreme(Call& call) {
  if (const Collection* collection = collection_of(call[0])) {
    const Term item = collection->extreme(Greatest);
    if (!item.is_empty() && item.is_ground()) return call.unify(1, item);
  }
  const Term list = call[0].is_list() ? call[0] : make_list(items_of(call, 0));
  const Term* best = nullptr;
  for (const Term& item : Items(list)) {
    meter::tick();
    if (best == nullptr || (Greatest ? TermOrder()(*best, item) : TermOrder()(item, *best)))
      best = &item;
  }
  return best != nullptr && call.unify(1, *best);
}

Term without_range(const Call& call) {
  const std::size_t from = call.last() - 1;
  const std::int64_t first = std::max<std::int64_t>(call.integer(0), 0);
  const std::int64_t end =
      std::max(call.size() == 4 ? call.integer(1) : call.integer(0) + 1, first);
  if (is_text(call, from)) {
    const std::string_view text = scanned(call[from].text());
    return Term::string(std::string(text, 0, byte_offset(text, as_position(first)))
                            .append(text, byte_offset(text, as_position(end))));
  }
  // What follows the range is shared, so that taking the first item costs the same in any list.
  std::vector<Term> kept;
  Items::Iterator place = call.list(from).begin();
  for (std::int64_t index = 0; place != Items::end(); ++index, ++place) {
    if (index >= end && place.rest().is_ground()) return make_list(kept, place.rest());
    meter::tick();
    if (index < first || index >= end) kept.push_back(*place);
  }
  return make_list(kept);
}

bool remove(Call& call) {
  if (call[0].is_number()) return call.unify(call.last(), without_range(call));
  call.require(call.size() == 3, 0, "a number");
  if (call[0].is_string() && !call[1].is_list())
    return call.unify(2, Term::string(replace_all(to_text(call[1]), call[0].text(), "")));
  std::vector<Term> items = call.items(1);
  std::erase_if(items, [&](const Term& item) { return call.unifier().unifiable(call[0], item); });
  return call.unify(2, make_list(items));
}

template <const auto& Algorithm>
bool combine(Call& call) {
  std::vector<Term> left = items_of(call, 0);
  std::vector<Term> right = items_of(call, 1);
  sort_unique(left);
  sort_unique(right);
  std::vector<Term> result;
  Algorithm(left, right, std::back_inserter(result), TermOrder());
  return call.unify(2, make_list(result));
}

// The cursor is the next number.
bool range(Call& call) {
  const std::int64_t first = call.cursor().is_empty()
                                 ? call.integer(1)
                                 : static_cast<std::int64_t>(call.cursor().number());
  const std::int64_t last = call.integer(2);
  const std::int64_t step = call.size() == 4 ? call.integer(3) : 1;
  call.require(step != 0, call.last(), "a step other than zero");
  const auto in_range = [&](std::int64_t value) {
    return step > 0 ? value >= first && value <= last : value <= first && value >= last;
  };
  if (!call[0].is_variable())
    return in_range(call.integer(0)) && (call.integer(0) - first) % step == 0;
  call.cursor() = in_range(first + step) ? Term(static_cast<double>(first + step)) : Term();
  return in_range(first) && call.unify(0, static_cast<double>(first));
}

}  // namespace

void install_lists(Library& library) {
  using enum Touches;
  library.action(".length(+Whole, ?Length)", nothing, length, R"(
      A list, string or collection has Length items.
      > .length([a, b, c], N); .print(N)
      3)");
  library.function(".length(+Whole)", length_function, R"(
      The number of items in a list, string or collection.
      > .print(.length("tea") + .length([a, b]))
      5)");
  library.action(".empty(+Whole)", nothing, empty, R"(
      True if a list, string or collection has no items.
      > if (.empty([]) & not .empty("tea")) { .print(yes) }
      yes)");
  library.search(".member(?Item, +Items)", nothing, member, R"(
      Item is in a list or collection. If Item is unbound, it gives each item on backtracking.
      > for (.member(Drink, [tea, ale])) { .print(Drink) }
      tea
      ale)");
  library.search(".nth(?Index, +List, ?Item)", nothing, nth, R"(
      Item is at Index in a list or string. Indexes start at 0. If Index is unbound, it finds where
      Item is.
      > .nth(1, [a, b, c], Item); .nth(Index, [a, b, c], c); .print(Item, " ", Index)
      b 2)");
  library.action(".concat(+First, ?Next...)", nothing, concat, R"(
      Joins lists into one list, or joins terms into one string. The last argument is the result.
      > .concat([a], [b, c], List); .concat("table", 4, Text); .print(List, " ", Text)
      [a,b,c] table4)");
  library.action(".reverse(+Whole, ?Reversed)", nothing, reverse, R"(
      Reverses a list or a string.
      > .reverse([1, 2, 3], Back); .print(Back)
      [3,2,1])");
  library.action(".sort(+List, ?Sorted)", nothing, sort, R"(
      Sorts a list, keeping repeats.
      > .sort([c, 2, a, 2], Sorted); .print(Sorted)
      [2,2,a,c])");
  library.action(".shuffle(+List, ?Shuffled)", local, shuffle, R"(
      Puts a list in random order.
      > .shuffle([a, b, c, d], Order); .print(Order)
      [d,c,b,a])");
  library.gathering(".min(+ListOrTerm, ?LeastOrQuery[, ?Least])", Gathering::least, extreme<false>,
                    R"(
      Finds the smallest of some terms.
      - `.min(List, Least)` gives the smallest item of a list.
      - `.min(Term, Query, Least)` gives the smallest value that Term has in any answer to Query.
      > .min(offer(P, Who), .member(bid(Who, P), [bid(ann, 5), bid(cy, 3)]), Best); .print(Best)
      offer(3,cy))");
  library.gathering(".max(+ListOrTerm, ?GreatestOrQuery[, ?Greatest])", Gathering::greatest,
                    extreme<true>, R"(
      Finds the greatest of some terms.
      - `.max(List, Greatest)` gives the greatest item of a list.
      - `.max(Term, Query, Greatest)` gives the greatest value that Term has in any answer to Query.
      > .max([3, 8, 5], Greatest); .print(Greatest)
      8)");
  library.action(".delete(+What, +Whole, ?Rest[, ?RestOfRange])", nothing, remove, R"(
      Rest is the list or string Whole, without What.
      - If What is a number, the item at that index is removed. Indexes start at 0.
      - If Whole is a string, What may be a regular expression. Each match is removed.
      - Otherwise, each item that matches What is removed.
      - `.delete(From, To, Whole, Rest)` removes the items from index From up to, but not including,
        To.
      > .delete(a, [a, b, a, c], Rest); .delete(0, Rest, Tail); .print(Rest, " ", Tail)
      [b,c] [c])");
  library.action(".union(+First, +Second, ?Set)", nothing, combine<std::ranges::set_union>, R"(
      Set is a sorted list of the items that are in First, in Second or in both.
      > .union([c, a], [b, a], Set); .print(Set)
      [a,b,c])");
  library.action(".intersection(+First, +Second, ?Set)", nothing,
                 combine<std::ranges::set_intersection>, R"(
      Set is a sorted list of the items that are in both First and Second.
      > .intersection([c, a], [b, a], Set); .print(Set)
      [a])");
  library.action(".difference(+First, +Second, ?Set)", nothing,
                 combine<std::ranges::set_difference>, R"(
      Set is a sorted list of the items that are in First but not in Second.
      > .difference([c, a], [b, a], Set); .print(Set)
      [c])");
  library.search(".range(?Number, +First, +Last[, +Step])", nothing, range, R"(
      Gives each Number from First to Last, on backtracking. It counts in steps of Step, which is 1
      by default.
      > .findall(N, .range(N, 1, 7, 3), Numbers); .print(Numbers)
      [1,4,7])");
}

}  // namespace conatus::engine::core
