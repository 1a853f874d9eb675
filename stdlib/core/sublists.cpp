// .prefix, .suffix and .sublist. Answers come by start, then longest first, and the empty one last.
#include <algorithm>

#include "runtime/native/call.h"
#include "runtime/term/text.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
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

Answers parts_of_list(Call& call, Anchor anchor) {
  if (!call[0].is_list() && !is_unknown(call[0])) co_return;
  const Term whole = Items(call[1]).tail().is_nil() ? call[1] : make_list(call.items(1));
  const bool is_sized = Items(call[0]).tail().is_nil();
  const std::size_t shortest = std::max<std::size_t>(Items(call[0]).count(), 1);
  Items::Iterator place(whole);
  for (std::size_t rest = Items(whole).count(); rest >= shortest && !call[0].is_nil();
       --rest, ++place) {
    if (anchor == Anchor::end) {
      if (!is_sized || rest == shortest) co_yield call.unify(0, place.rest());
    } else if (starts_like(call, place)) {
      for (std::size_t count = is_sized ? shortest : rest; count >= shortest; --count)
        co_yield call.unify(0, first_items(place, count));
    }
    if (anchor == Anchor::start) break;
  }
  co_yield call.unify(0, Term::nil());
}

Answers places_in_text(Call& call, Anchor anchor) {
  const std::string_view whole = scanned(call[1].text());
  const std::string_view wanted = call[0].text();
  if (anchor != Anchor::none || wanted.empty()) {
    const bool fits = anchor == Anchor::end ? whole.ends_with(wanted) : whole.starts_with(wanted);
    co_yield fits;
    co_return;
  }
  for (std::size_t at = find_text(whole, wanted); at < whole.size();
       at = find_text(whole, wanted, at + 1)) {
    co_yield true;
  }
}

Answers parts_of_text(Call& call, Anchor anchor) {
  if (!is_unknown(call[0])) co_return;
  for (std::string_view rest = call[1].text(); !rest.empty();
       rest.remove_prefix(byte_offset(rest, 1))) {
    for (std::size_t size = rest.size(); size > 0; --size) {
      if (size < rest.size() && byte_offset(rest.substr(size, 1), 0) != 0) continue;
      co_yield call.unify(0, Term::string(rest.substr(0, size)));
      if (anchor == Anchor::end) break;
    }
    if (anchor == Anchor::start) break;
  }
  co_yield call.unify(0, Term::string(""));
}

template <Anchor Anchored>
Answers part(Call& call) {
  if (call[1].is_list()) return parts_of_list(call, Anchored);
  call.require(call[1].is_string(), 1, "a list or a string");
  return call[0].is_string() ? places_in_text(call, Anchored) : parts_of_text(call, Anchored);
}

}  // namespace

void install_sublists(Library& library) {
  using enum Touches;
  library.action(".prefix(?Part, +Whole)", nothing, part<Anchor::start>, R"(
      A list or string starts with Part.
      > .findall(Part, .prefix(Part, [a, b]), Parts); .print(Parts)
      [[a,b],[a],[]])");
  library.action(".suffix(?Part, +Whole)", nothing, part<Anchor::end>, R"(
      A list or string ends with Part.
      > .findall(Part, .suffix(Part, [a, b]), Parts); .print(Parts)
      [[a,b],[b],[]])");
  library.action(".sublist(?Part, +Whole)", nothing, part<Anchor::none>, R"(
      Part is a run of neighbouring items.
      > .sublist([b, Next], [a, b, c, d]); .print(Next)
      c)");
}

}  // namespace conatus::engine::core
