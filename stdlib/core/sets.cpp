#include <absl/container/btree_set.h>

#include <algorithm>

#include "runtime/term/order.h"
#include "stdlib/core/collection_actions.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

class Set final : public Collection {
 public:
  static constexpr std::string_view name = "set";
  static std::unique_ptr<Collection> make() { return std::make_unique<Set>(); }
  ~Set() override { dispose(values_); }

  [[nodiscard]] std::string_view type() const override { return name; }
  [[nodiscard]] std::size_t size() const override { return values_.size(); }
  [[nodiscard]] bool contains(const Term& item) const override { return values_.contains(item); }
  void for_each_term(absl::FunctionRef<void(const Term&)> visit) const override {
    std::ranges::for_each(values_, visit);
  }
  [[nodiscard]] Term first() const override { return *values_.begin(); }
  [[nodiscard]] Term extreme(bool greatest) const override {
    if (values_.empty()) return {};
    return greatest ? *values_.rbegin() : first();
  }
  void clear() override {
    before_change();
    values_.clear();
  }
  void remove(const Term& item) {
    before_change();
    values_.erase(item);
  }
  void keep_only(const std::vector<Term>& sorted) {
    before_change();
    meter::tick(size());
    absl::erase_if(values_, [&](const Term& item) {
      return !std::ranges::binary_search(sorted, item, TermOrder());
    });
  }

 private:
  void insert(Term item) override { values_.insert(values_.end(), std::move(item)); }

  absl::btree_set<Term, TermOrder, pool::Allocator<Term>> values_;
};

bool remove_from_set(Call& call) {
  subject<Set>(call).remove(call[1]);
  return true;
}

bool subtract_from_set(Call& call) {
  Set& set = subject<Set>(call);
  for (const Term& item : items_of(call, 1)) set.remove(item);
  return true;
}

bool intersect_set(Call& call) {
  Set& set = subject<Set>(call);
  std::vector<Term> others = items_of(call, 1);
  sort_unique(others);
  set.keep_only(others);
  return true;
}

}  // namespace

std::unique_ptr<Collection> make_set() { return Set::make(); }

void install_sets(Library& library) {
  using enum Touches;
  library.action(".set.create(-Set)", nothing, create<Set>, R"(
      Makes an empty set, which stays sorted.
      > .set.create(S); .set.add_all(S, [b, a, b]); .print(S)
      {a,b})");
  library.action(".set.add(+Set, +Item)", local, add<Set>, R"(
      Adds Item to the set, unless it is there already.
      > .set.create(S); .set.add(S, b); .set.add(S, a); .set.add(S, b); .print(S)
      {a,b})");
  library.action(".set.add_all(+Set, +Items)", local, add_all<Set>, R"(
      Adds each of Items to the set.
      > .set.create(S); .set.add_all(S, [3, 1, 3]); .print(S)
      {1,3})");
  library.action(".set.union(+Set, +Items)", local, add_all<Set>, R"(
      Adds each of Items to the set, as .set.add_all does.
      > .set.create(S); .set.add(S, a); .set.union(S, [b, a]); .print(S)
      {a,b})");
  library.action(".set.remove(+Set, +Item)", local, remove_from_set, R"(
      Removes Item from the set, if it is there.
      > .set.create(S); .set.add_all(S, [a, b]); .set.remove(S, a); .print(S)
      {b})");
  library.action(".set.difference(+Set, +Items)", local, subtract_from_set, R"(
      Removes each of Items from the set.
      > .set.create(S); .set.add_all(S, [a, b, c]); .set.difference(S, [a, c]); .print(S)
      {b})");
  library.action(".set.intersection(+Set, +Items)", local, intersect_set, R"(
      Removes from the set everything that is not among Items.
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
      List has the set's items, sorted.
      > .set.create(S); .set.add_all(S, [b, a]); .set.to_list(S, List); .print(List)
      [a,b])");
}

}  // namespace conatus::engine::core
