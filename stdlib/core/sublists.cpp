// .prefix, .suffix and .sublist. Answers come by start, then longest first, and the empty one last.
#include <algorithm>

#include "runtime/native/call.h"
#include "runtime/term/text.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
#include "stdlib/core/cursor.h"
#include "stdlib/core/positions.h"
#include "stdlib/core/search.h"

namespace conatus::engine::core {
namespace {

enum class Anchor : std::uint8_t { start, end, none };

// Binds nothing.
bool starts_like(const Call& call, Items::Iterator place) {
  const std::size_t mark = call.unifier().mark();
  const bool fits = std::ranges::all_of(Items(call[0]), [&](const Term& item) {
    meter::tick();
    return call.unifier().unify(item, *place++);
  });
  call.unifier().undo(mark);
  return fits;
}

Term first_items(Items::Iterator place, std::size_t count) {
  std::vector<Term> items(count);
  for (Term& item : items) item = *place++;
  return make_list(items);
}

// The cursor is [[Length | Longest] | Rest]: the list from the present start, its length, and the
// size of the longest part from there that has not been tried.
bool next_part_of_list(Call& call, Anchor anchor) {
  if (!call[0].is_list() && !is_unknown(call[0])) return false;
  Term cursor = std::exchange(call.cursor(), Term());
  if (cursor.is_empty()) {
    const Term length = position_term(list_length(call, call[1]));
    const bool is_open = anchor == Anchor::end && !Items(call[1]).tail().is_nil();
    cursor = make_pair(make_pair(length, length), is_open ? make_list(call.items(1)) : call[1]);
  }
  const bool is_sized = Items(call[0]).tail().is_nil();
  const std::size_t least = std::max<std::size_t>(Items(call[0]).count(), 1);
  Items::Iterator place(cursor[1]);
  std::size_t longest = position_in(cursor[0][1]);
  for (std::size_t rest = position_in(cursor[0][0]); rest >= least && !call[0].is_nil();
       longest = --rest, ++place) {
    const std::size_t size = is_sized ? std::min(least, longest) : longest;
    if (anchor == Anchor::end ? size == rest : size >= least && starts_like(call, place)) {
      call.cursor() =
          make_pair(make_pair(position_term(rest), position_term(size - 1)), place.rest());
      return call.unify(0, anchor == Anchor::end ? place.rest() : first_items(place, size));
    }
    if (anchor == Anchor::start) break;
  }
  return call.unify(0, Term::nil());
}

// One answer for each place. The cursor is the offset at which the search goes on.
bool next_place_in_text(Call& call, Anchor anchor) {
  const std::string_view whole = call[1].text();
  const std::string_view wanted = scanned(call[0].text());
  if (anchor != Anchor::none || wanted.empty())
    return anchor == Anchor::end ? whole.ends_with(wanted) : whole.starts_with(wanted);
  if (call.cursor().is_empty()) scanned(whole);
  const std::size_t at = find_text(whole, wanted, position_in(call.cursor()));
  call.cursor() = at < whole.size() ? position_term(at + 1) : Term();
  return at < whole.size();
}

// The cursor is [Start | End], the offsets of the next part.
bool next_part_of_text(Call& call, Anchor anchor) {
  if (!is_unknown(call[0])) return false;
  const std::string_view whole = call[1].text();
  const Term cursor = std::exchange(call.cursor(), Term());
  std::size_t start = cursor.is_empty() ? 0 : position_in(cursor[0]);
  std::size_t end = cursor.is_empty() ? whole.size() : position_in(cursor[1]);
  const Term part = Term::string(whole.substr(start, end - start));
  if (start == end) return call.unify(0, part);
  do {
    --end;
  } while (end > start && byte_offset(whole.substr(end, 1), 0) != 0);
  if (anchor == Anchor::end || (anchor == Anchor::none && end == start)) {
    start += byte_offset(whole.substr(start), 1);
    end = whole.size();
  }
  call.cursor() = make_pair(position_term(start), position_term(end));
  return call.unify(0, part);
}

template <Anchor Anchored>
bool part(Call& call) {
  if (call[1].is_list()) return next_part_of_list(call, Anchored);
  call.require(call[1].is_string(), 1, "a list or a string");
  return call[0].is_string() ? next_place_in_text(call, Anchored)
                             : next_part_of_text(call, Anchored);
}

}  // namespace

void install_sublists(Library& library) {
  using enum Touches;
  library.search(".prefix(?Part, +Whole)", nothing, part<Anchor::start>, R"(
      The list or string Whole starts with Part. If Part is unbound, it gives each such start on
      backtracking.
      > .findall(Part, .prefix(Part, [a, b]), Parts); .print(Parts)
      [[a,b],[a],[]])");
  library.search(".suffix(?Part, +Whole)", nothing, part<Anchor::end>, R"(
      The list or string Whole ends with Part. If Part is unbound, it gives each such ending on
      backtracking.
      > .findall(Part, .suffix(Part, [a, b]), Parts); .print(Parts)
      [[a,b],[b],[]])");
  library.search(".sublist(?Part, +Whole)", nothing, part<Anchor::none>, R"(
      The items of Part are next to each other in Whole, in the same order. It gives each such Part
      on backtracking.
      > .sublist([b, Next], [a, b, c, d]); .print(Next)
      c)");
}

}  // namespace conatus::engine::core
