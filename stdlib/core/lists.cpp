// Lists. Where Jason lets an action take a string instead, a string is a list of characters.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "runtime/native/call.h"
#include "runtime/term/order.h"
#include "runtime/term/print.h"
#include "runtime/term/rewrite.h"
#include "runtime/term/text.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/collections.h"
#include "stdlib/core/core.h"
#include "stdlib/core/regex.h"

namespace conatus::engine::core {
namespace {

std::optional<std::size_t> size_of(const Term& term) {
  if (term.is_list()) return Items(term).count();
  if (term.is_string()) return character_count(scanned(term.text()));
  const Collection* collection = collection_of(term);
  return collection != nullptr ? std::optional(collection->size()) : std::nullopt;
}

bool length(Call& call) {
  const std::optional<std::size_t> size = size_of(call[0]);
  return size && call.unify_size(1, *size);
}

Term length_function(Call& call) {
  const std::optional<std::size_t> size = size_of(call[0]);
  if (!size) call.reject(0, "a list, a string or a collection");
  return Term(static_cast<double>(*size));
}

bool empty(Call& call) {
  if (call[0].is_string()) return call[0].text().empty();
  return !call[0].is_pair() && size_of(call[0]) == 0;
}

bool is_text(const Call& call, std::size_t index) {
  call.require(call[index].is_list() || call[index].is_string(), index, "a list or a string");
  return call[index].is_string();
}

Answers member(Call& call) {
  if (const Collection* collection = collection_of(call[1])) {
    if (is_closed(call[0])) {
      co_yield collection->contains(call[0]);
      co_return;
    }
    const pool::Vector<Term> items = held(collection->items());
    for (const Term& item : items) co_yield call.unify(0, collection->read(item, call));
    co_return;
  }
  const bool is_constant = call[0].is_atom() || call[0].is_number();
  for (const Term& item : call.list(1)) {
    meter::tick();
    if (is_constant && item.is_plain() && !equal(item, call[0])) continue;
    co_yield call.unify(0, item);
  }
}

Answers each_character(Call& call) {
  std::size_t index = 0;
  for (std::string_view rest = call[1].text(); !rest.empty(); ++index) {
    const std::size_t size = byte_offset(rest, 1);
    const bool fits =
        call.unify_size(0, index) && call.unify(2, Term::string(rest.substr(0, size)));
    co_yield fits;
    rest.remove_prefix(size);
  }
}

Answers each_item(Call& call) {
  std::size_t index = 0;
  for (const Term& item : Items(call[1])) {
    const bool fits = call.unify_size(0, index++) && call.unify(2, item);
    co_yield fits;
  }
}

// No value if there is none.
Term item_at(const Call& call, std::size_t index) {
  if (call[1].is_string()) {
    scanned(call[1].text().substr(0, index));
    const std::string_view character = characters(call[1].text(), index, index + 1);
    return character.empty() ? Term() : Term::string(character);
  }
  Items::Iterator place = call.list(1).begin();
  std::size_t passed = 0;
  for (; passed < index && place != Items::end(); ++passed) ++place;
  meter::tick(passed);
  return place != Items::end() ? *place : Term();
}

Answers one_item(Call& call) {
  const std::int64_t index = call.integer(0);
  const Term found = index >= 0 ? item_at(call, static_cast<std::size_t>(index)) : Term();
  if (found.is_empty()) {
    throw ActionError("internal_action",
                      fmt::format(".nth has no item {} in {}", index, abridged(call[1])), 0);
  }
  co_yield call.unify(2, found);
}

Answers nth(Call& call) {
  if (!call[0].is_variable()) return one_item(call);
  return is_text(call, 1) ? each_character(call) : each_item(call);
}

bool concat(Call& call) {
  const std::span<const Term> parts = call.arguments().first(call.last());
  if (call[0].is_list()) {
    absl::InlinedVector<Term, 16> items;
    for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
      std::ranges::copy(call.list(index), std::back_inserter(items));
      if (items.size() > meter::trifle) meter::check_memory(items.size() * Compound::bytes(2));
    }
    call.require(parts.back().is_list(), parts.size() - 1, "a list");
    meter::tick(items.size());
    return call.unify(call.last(), make_list(items, parts.back()));
  }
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
  const Term& result = call[call.last()];
  return result.is_variable() ? call.unify(call.last(), Term::string(text))
                              : to_text(result) == text;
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
  std::vector<Term> items = call.items(0);
  std::ranges::reverse(items);
  return call.unify(1, make_list(items));
}

bool sort(Call& call) {
  std::vector<Term> items = call.items(0);
  std::ranges::stable_sort(items, TermOrder());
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
  const std::vector<Term> items = items_of(call, 0);
  return !items.empty() && call.unify(1, Greatest ? std::ranges::max(items, TermOrder())
                                                  : std::ranges::min(items, TermOrder()));
}

Term without_range(const Call& call) {
  const std::size_t from = call.last() - 1;
  const std::int64_t first = std::max<std::int64_t>(call.integer(0), 0);
  const std::int64_t end =
      std::max(call.size() == 4 ? call.integer(1) : call.integer(0) + 1, first);
  if (is_text(call, from)) {
    const std::string_view text = scanned(call[from].text());
    return Term::string(std::string(text, 0, byte_offset(text, static_cast<std::size_t>(first)))
                            .append(text, byte_offset(text, static_cast<std::size_t>(end))));
  }
  std::vector<Term> items = call.items(from);
  const std::int64_t size = std::ssize(items);
  items.erase(items.begin() + std::min(first, size), items.begin() + std::min(end, size));
  return make_list(items);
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

Answers range(Call& call) {
  const std::int64_t first = call.integer(1);
  const std::int64_t last = call.integer(2);
  const std::int64_t step = call.size() == 4 ? call.integer(3) : 1;
  call.require(step != 0, call.last(), "a step other than zero");
  const auto in_range = [&](std::int64_t value) {
    return step > 0 ? value >= first && value <= last : value <= first && value >= last;
  };
  if (!call[0].is_variable()) {
    const bool fits = in_range(call.integer(0)) && (call.integer(0) - first) % step == 0;
    co_yield fits;
    co_return;
  }
  for (std::int64_t value = first; in_range(value); value += step)
    co_yield call.unify(0, static_cast<double>(value));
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
      A list, string or collection has no items.
      > if (.empty([]) & not .empty("tea")) { .print(yes) }
      yes)");
  library.action(".member(?Item, +Items)", nothing, member, R"(
      Item is in a list or collection.
      > for (.member(Drink, [tea, ale])) { .print(Drink) }
      tea
      ale)");
  library.action(".nth(?Index, +List, ?Item)", nothing, nth, R"(
      Item is at Index of a list or string, counting from 0.
      > .nth(1, [a, b, c], Item); .nth(Index, [a, b, c], c); .print(Item, " ", Index)
      b 2)");
  library.action(".concat(+First, ?Next...)", nothing, concat, R"(
      The last argument joins the others, as lists or as text.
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
      The least item of a list, or the least Term over the answers to Query.
      > .min(offer(P, Who), .member(bid(Who, P), [bid(ann, 5), bid(cy, 3)]), Best); .print(Best)
      offer(3,cy))");
  library.gathering(".max(+ListOrTerm, ?GreatestOrQuery[, ?Greatest])", Gathering::greatest,
                    extreme<true>, R"(
      The greatest item of a list, or the greatest Term over the answers to Query.
      > .max([3, 8, 5], Greatest); .print(Greatest)
      8)");
  library.action(".delete(+What, +Whole, ?Rest[, ?RestOfRange])", nothing, remove, R"(
      Removes an index, a range of indexes, matching items, or matches of a regular expression.
      > .delete(a, [a, b, a, c], Rest); .delete(0, Rest, Tail); .print(Rest, " ", Tail)
      [b,c] [c])");
  library.action(".union(+First, +Second, ?Set)", nothing, combine<std::ranges::set_union>, R"(
      Set is sorted, and has what is in either.
      > .union([c, a], [b, a], Set); .print(Set)
      [a,b,c])");
  library.action(".intersection(+First, +Second, ?Set)", nothing,
                 combine<std::ranges::set_intersection>, R"(
      Set is sorted, and has what is in both.
      > .intersection([c, a], [b, a], Set); .print(Set)
      [a])");
  library.action(".difference(+First, +Second, ?Set)", nothing,
                 combine<std::ranges::set_difference>, R"(
      Set is sorted, and has what is only in First.
      > .difference([c, a], [b, a], Set); .print(Set)
      [c])");
  library.action(".range(?Number, +First, +Last[, +Step])", nothing, range, R"(
      Number counts from First to Last.
      > .findall(N, .range(N, 1, 7, 3), Numbers); .print(Numbers)
      [1,4,7])");
}

}  // namespace conatus::engine::core
