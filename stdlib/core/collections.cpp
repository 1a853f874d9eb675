#include "stdlib/core/collections.h"

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>

#include <algorithm>
#include <deque>

#include "runtime/action/call.h"
#include "runtime/term/order.h"
#include "runtime/term/rewrite.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {

Term Collection::content() const { return make_list(items()); }

Term Collection::packed() const { return make_pair(Term::string(type()), content()); }

std::vector<Term> items_of(const Call& call, std::size_t index) {
  const Collection* collection = collection_of(call[index]);
  return collection != nullptr ? collection->items() : call.items(index);
}

namespace {

// Copying, freeing and sending a collection recurse into those inside it.
constexpr int deepest_nesting = 100;

// How deep collections nest inside the term. Throws if `outer` is among them.
int nesting_of(const Term& term, const Object* outer, int depth) {
  int deepest = 0;
  absl::InlinedVector<const Term*, 16> pending = {&term};
  while (!pending.empty()) {
    const Term& part = *pending.back();
    pending.pop_back();
    if (part.is_compound() && part.is_counted()) {
      for (const Term& inner : part.compound()) pending.push_back(&inner);
    } else if (part.is_object()) {
      if (&part.object() == outer) throw TermError("a collection cannot hold itself");
      if (depth >= deepest_nesting) throw TermError("collections are nested too deeply");
      deepest = std::max(deepest, 1 + nesting_of(part.object().content(), outer, depth + 1));
    }
  }
  return deepest;
}

// An item of its own, which later bindings cannot change.
Term item_for(const Object& collection, const Term& term) {
  if (term.is_counted()) nesting_of(term, &collection, 0);
  return renamed(term);
}

template <typename Kind>
Term copy_of(const Kind& original, Term (*copy_item)(Term)) {
  auto copy = std::make_unique<Kind>();
  copy->copy_from(original, copy_item);
  return Term::object(copy.release());
}

struct Set final : Collection {
  static constexpr std::string_view name = "set";
  absl::btree_set<Term, TermOrder> values;

  [[nodiscard]] std::string_view type() const override { return name; }
  [[nodiscard]] std::size_t size() const override { return values.size(); }
  [[nodiscard]] std::vector<Term> items() const override { return {values.begin(), values.end()}; }
  [[nodiscard]] bool contains(const Term& item) const override { return values.contains(item); }
  [[nodiscard]] Term detached() const override { return copy_of(*this, engine::detached); }
  void add(const Term& item) { values.insert(item_for(*this, item)); }
  void copy_from(const Set& other, Term (*copy)(Term)) {
    for (const Term& item : other.values) values.insert(values.end(), copy(item));
  }
};

struct Map final : Collection {
  static constexpr std::string_view name = "map";
  absl::btree_map<Term, Term, TermOrder> values;

  [[nodiscard]] std::string_view type() const override { return name; }
  [[nodiscard]] std::size_t size() const override { return values.size(); }
  [[nodiscard]] std::vector<Term> items() const override {
    std::vector<Term> entries;
    entries.reserve(size());
    for (const auto& [key, value] : values) entries.push_back(make_list(std::array{key, value}));
    return entries;
  }
  [[nodiscard]] bool contains(const Term& item) const override { return values.contains(item); }
  [[nodiscard]] Term detached() const override { return copy_of(*this, engine::detached); }
  void copy_from(const Map& other, Term (*copy)(Term)) {
    for (const auto& [key, value] : other.values) values.emplace(copy(key), copy(value));
  }
};

struct Line final : Collection {
  static constexpr std::string_view name = "queue";
  std::deque<Term> values;  // A heap, with the least first, if `by_priority`.
  bool by_priority = false;

  static bool comes_later(const Term& left, const Term& right) { return compare(left, right) > 0; }

  [[nodiscard]] std::string_view type() const override { return name; }
  [[nodiscard]] std::size_t size() const override { return values.size(); }
  [[nodiscard]] std::vector<Term> items() const override {
    std::vector<Term> all(values.begin(), values.end());
    if (by_priority) std::ranges::stable_sort(all, TermOrder());
    return all;
  }
  [[nodiscard]] bool contains(const Term& item) const override {
    return std::ranges::any_of(values, [&](const Term& each) { return equal(each, item); });
  }
  [[nodiscard]] Term detached() const override { return copy_of(*this, engine::detached); }
  [[nodiscard]] Term packed() const override {
    return make_pair(Term::string(by_priority ? "heap" : name),
                     make_list(std::vector<Term>(values.begin(), values.end())));
  }
  void add(const Term& item) {
    values.push_back(item_for(*this, item));
    if (by_priority) std::ranges::push_heap(values, comes_later);
  }
  Term take() {
    if (by_priority) std::ranges::pop_heap(values, comes_later);
    Term item = std::move(by_priority ? values.back() : values.front());
    by_priority ? values.pop_back() : values.pop_front();
    return item;
  }
  void copy_from(const Line& other, Term (*copy)(Term)) {
    by_priority = other.by_priority;
    for (const Term& item : other.values) values.push_back(copy(item));
  }
};

template <typename Kind>
Kind& subject(const Call& call) {
  const Term& given = call[0].value();
  auto* found = given.is_object() ? dynamic_cast<Kind*>(&given.object()) : nullptr;
  if (found == nullptr) call.reject(0, "a " + std::string(Kind::name));
  return *found;
}

// Adding to an unbound variable makes the collection first.
template <typename Kind>
Kind& subject_or_new(const Call& call) {
  if (call[0].is_variable()) static_cast<void>(call.unify(0, Term::object(new Kind)));
  return subject<Kind>(call);
}

template <typename Kind>
bool create(Call& call) {
  return call.unify(0, Term::object(new Kind));
}

template <typename Kind>
bool copy(Call& call) {
  return call.unify(1, copy_of(subject<Kind>(call), [](Term item) { return item; }));
}

template <typename Kind>
bool clear(Call& call) {
  subject<Kind>(call).values.clear();
  return true;
}

template <typename Kind>
bool add(Call& call) {
  subject_or_new<Kind>(call).add(call[1]);
  return true;
}

template <typename Kind>
bool add_all(Call& call) {
  Kind& collection = subject_or_new<Kind>(call);
  for (const Term& item : items_of(call, 1)) collection.add(item);
  return true;
}

template <typename Kind>
bool to_list(Call& call) {
  return call.unify(1, renamed(subject<Kind>(call).content()));
}

bool remove_from_set(Call& call) {
  subject<Set>(call).values.erase(call[1]);
  return true;
}

bool subtract_from_set(Call& call) {
  Set& set = subject<Set>(call);
  for (const Term& item : items_of(call, 1)) set.values.erase(item);
  return true;
}

bool intersect_set(Call& call) {
  Set& set = subject<Set>(call);
  std::vector<Term> others = items_of(call, 1);
  sort_unique(others);
  absl::erase_if(set.values, [&](const Term& item) {
    return !std::ranges::binary_search(others, item, TermOrder());
  });
  return true;
}

bool put(Call& call) {
  Map& map = subject_or_new<Map>(call);
  map.values.insert_or_assign(item_for(map, call[1]), item_for(map, call[2]));
  return true;
}

bool get(Call& call) {
  const Map& map = subject<Map>(call);
  const auto found = map.values.find(call[1]);
  if (found != map.values.end()) return call.unify(2, renamed(found->second));
  return call.size() == 4 && call.unify(2, call[3]);
}

bool remove_from_map(Call& call) {
  const auto entry = subject<Map>(call).values.extract(call[1]);
  return !entry.empty() && call.unify(2, entry.mapped());
}

Answers map_key(Call& call) {
  if (is_closed(call[1])) {
    co_yield subject<Map>(call).contains(call[1]);
    co_return;
  }
  for (const Term& entry : subject<Map>(call).items()) co_yield call.unify(1, renamed(entry[0]));
}

Answers map_value(Call& call) {
  for (const Term& entry : subject<Map>(call).items()) co_yield call.unify(1, renamed(entry[1][0]));
}

bool create_queue(Call& call) {
  auto queue = std::make_unique<Line>();
  queue->by_priority = call.size() > 1 && call.name(1) == "priority";
  return call.unify(0, Term::object(queue.release()));
}

bool queue_head(Call& call) {
  const Line& queue = subject<Line>(call);
  return queue.size() > 0 && call.unify(1, renamed(queue.values.front()));
}

bool remove_from_queue(Call& call) {
  Line& queue = subject<Line>(call);
  return queue.size() > 0 && call.unify(1, queue.take());
}

}  // namespace

Term unpack_collection(const Term& packed) {
  const std::string_view kind = packed[0].text();
  const Items items(packed[1]);
  if (kind == Set::name) {
    auto set = std::make_unique<Set>();
    for (const Term& item : items) set->values.insert(set->values.end(), item);
    return Term::object(set.release());
  }
  if (kind == Map::name) {
    auto map = std::make_unique<Map>();
    for (const Term& entry : items) map->values.emplace(entry[0], entry[1][0]);
    return Term::object(map.release());
  }
  auto line = std::make_unique<Line>();
  line->by_priority = kind != Line::name;
  for (const Term& item : items) line->values.push_back(item);
  return Term::object(line.release());
}

void install_collections(Library& library) {
  using enum Touches;
  library.action(".set.create(-Set)", nothing, create<Set>, R"(
      Makes an empty set, which stays sorted.
      > .set.create(S); .set.add_all(S, [b, a, b]); .print(S)
      {a,b})");
  library.action(".set.add(+Set, +Item)", local, add<Set>, R"(
      Adds Item.
      > .set.create(S); .set.add(S, b); .set.add(S, a); .set.add(S, b); .print(S)
      {a,b})");
  library.action(".set.add_all(+Set, +Items)", local, add_all<Set>, R"(
      Adds each of Items.
      > .set.create(S); .set.add_all(S, [3, 1, 3]); .print(S)
      {1,3})");
  library.action(".set.union(+Set, +Items)", local, add_all<Set>, R"(
      Adds each of Items.
      > .set.create(S); .set.add(S, a); .set.union(S, [b, a]); .print(S)
      {a,b})");
  library.action(".set.remove(+Set, +Item)", local, remove_from_set, R"(
      Removes Item, if it is there.
      > .set.create(S); .set.add_all(S, [a, b]); .set.remove(S, a); .print(S)
      {b})");
  library.action(".set.difference(+Set, +Items)", local, subtract_from_set, R"(
      Removes each of Items.
      > .set.create(S); .set.add_all(S, [a, b, c]); .set.difference(S, [a, c]); .print(S)
      {b})");
  library.action(".set.intersection(+Set, +Items)", local, intersect_set, R"(
      Keeps only what is among Items.
      > .set.create(S); .set.add_all(S, [a, b]); .set.intersection(S, [b, c]); .print(S)
      {b})");
  library.action(".set.clear(+Set)", local, clear<Set>, R"(
      Empties the set.
      > .set.create(S); .set.add(S, a); .set.clear(S); .print(.length(S))
      0)");
  library.action(".set.copy(+Set, -Copy)", nothing, copy<Set>, R"(
      Copy is a new set with the same items.
      > .set.create(S); .set.add(S, a); .set.copy(S, T); .set.clear(S); .print(T)
      {a})");
  library.action(".set.to_list(+Set, ?List)", nothing, to_list<Set>, R"(
      List has the items, in order.
      > .set.create(S); .set.add_all(S, [b, a]); .set.to_list(S, List); .print(List)
      [a,b])");

  library.action(".map.create(-Map)", nothing, create<Map>, R"(
      Makes an empty map, sorted by key.
      > .map.create(M); .map.put(M, tea, 3); .map.put(M, ale, 5); .print(M)
      {ale->5,tea->3})");
  library.action(".map.put(+Map, +Key, +Value)", local, put, R"(
      Sets the value of Key.
      > .map.create(M); .map.put(M, tea, 3); .map.put(M, tea, 4); .print(M)
      {tea->4})");
  library.action(".map.get(+Map, +Key, ?Value[, +Default])", nothing, get, R"(
      Key has Value; without Default, a missing key fails.
      > .map.create(M); .map.put(M, tea, 3);
      > .map.get(M, tea, Tea); .map.get(M, ale, Ale, 0); .print(Tea, " ", Ale)
      3 0)");
  library.action(".map.remove(+Map, +Key, ?Value)", local, remove_from_map, R"(
      Removes Key, which had Value.
      > .map.create(M); .map.put(M, tea, 3); .map.remove(M, tea, Was); .print(Was)
      3)");
  library.action(".map.key(+Map, ?Key)", nothing, map_key, R"(
      Key is in the map.
      > .map.create(M); .map.put(M, tea, 3); .map.put(M, ale, 5);
      > .findall(Key, .map.key(M, Key), Keys); .print(Keys)
      [ale,tea])");
  library.action(".map.value(+Map, ?Value)", nothing, map_value, R"(
      Value is in the map.
      > .map.create(M); .map.put(M, tea, 3); .map.put(M, ale, 5);
      > .findall(Price, .map.value(M, Price), Prices); .print(Prices)
      [5,3])");
  library.action(".map.clear(+Map)", local, clear<Map>, R"(
      Empties the map.
      > .map.create(M); .map.put(M, tea, 3); .map.clear(M); .print(.length(M))
      0)");
  library.action(".map.copy(+Map, -Copy)", nothing, copy<Map>, R"(
      Copy is a new map with the same entries.
      > .map.create(M); .map.put(M, tea, 3); .map.copy(M, N); .map.clear(M); .print(N)
      {tea->3})");

  library.action(".queue.create(-Queue[, +Kind])", nothing, create_queue, R"(
      Makes an empty queue. If Kind is `priority`, its head is always its least item.
      > .queue.create(Q, priority); .queue.add_all(Q, [3, 1]); .queue.head(Q, N); .print(N)
      1)");
  library.action(".queue.add(+Queue, +Item)", local, add<Line>, R"(
      Adds Item.
      > .queue.create(Q); .queue.add(Q, cy); .queue.add(Q, ann); .print(Q)
      [cy, ann])");
  library.action(".queue.add_all(+Queue, +Items)", local, add_all<Line>, R"(
      Adds each of Items.
      > .queue.create(Q); .queue.add_all(Q, [cy, ann]); .print(Q)
      [cy, ann])");
  library.action(".queue.head(+Queue, ?Item)", nothing, queue_head, R"(
      Item is the next to leave.
      > .queue.create(Q); .queue.add_all(Q, [cy, ann]); .queue.head(Q, Who); .print(Who)
      cy)");
  library.action(".queue.remove(+Queue, ?Item)", local, remove_from_queue, R"(
      Takes the head off.
      > .queue.create(Q); .queue.add_all(Q, [cy, ann]); .queue.remove(Q, _); .print(Q)
      [ann])");
  library.action(".queue.clear(+Queue)", local, clear<Line>, R"(
      Empties the queue.
      > .queue.create(Q); .queue.add(Q, cy); .queue.clear(Q); .print(.length(Q))
      0)");
  library.action(".queue.copy(+Queue, -Copy)", nothing, copy<Line>, R"(
      Copy is a new queue with the same items.
      > .queue.create(Q); .queue.add(Q, cy); .queue.copy(Q, R); .queue.clear(Q); .print(R)
      [cy])");
  library.action(".queue.to_list(+Queue, ?List)", nothing, to_list<Line>, R"(
      List has the items, in the order in which they would leave.
      > .queue.create(Q, priority); .queue.add_all(Q, [3, 1]); .queue.to_list(Q, L); .print(L)
      [1,3])");
}

}  // namespace conatus::engine::core
