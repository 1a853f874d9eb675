#include "stdlib/core/collections.h"

#include <absl/cleanup/cleanup.h>
#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include "runtime/agent/agent.h"
#include "stdlib/core/cursor.h"

namespace conatus::engine::core {
namespace {

std::unique_ptr<Collection> make_collection(std::string_view kind) {
  if (kind == "set") return make_set();
  return kind == "map" ? make_map() : make_queue(kind == priority_kind);
}

// Does not look inside those that it finds.
void for_each_collection(const Term& term, absl::FunctionRef<void(Collection&)> visit) {
  absl::InlinedVector<const Term*, 16> pending = {&term};
  while (!pending.empty()) {
    const Term& part = *pending.back();
    pending.pop_back();
    meter::tick();
    if (Collection* collection = collection_of(part)) visit(*collection);
    if (!part.is_compound()) continue;
    for (const Term& inner : std::views::reverse(part.compound().parts())) {
      if (inner.is_counted()) pending.push_back(&inner);
    }
  }
}

}  // namespace

std::vector<Term> Collection::items() const {
  meter::admit_list(size());
  std::vector<Term> all;
  all.reserve(size());
  for_each_term([&](const Term& item) { all.push_back(item); });
  return all;
}

Term Collection::content() const { return make_list(items()); }

Term Collection::next_item(const Call& call) {
  Term& cursor = call.cursor();
  if (cursor.is_empty()) {
    if (size() > 1) {
      if (old_items_.is_empty()) old_items_ = Term::variable();
      cursor = old_items_;
    }
    return size() > 0 ? first() : Term();
  }
  if (cursor.is_variable()) cursor = Term((cursor.is_unbound() ? content() : cursor.value())[1]);
  return next_candidate(call, Term::nil);
}

void Collection::before_change() {
  if (old_items_.is_empty()) return;
  if (old_items_.cell().references > 1) old_items_.cell().value = content();
  old_items_.clear();
}

Term Collection::packed() const {
  const Term old_items = old_items_.is_empty() ? Term::nil() : old_items_;
  return make_pair(Term::string(kind()), make_pair(old_items, content()));
}

Term Collection::admitted(const Term& term, const Call* caller) {
  // A collection may be kept in a belief, where no intention would be blamed for its growth.
  constexpr std::size_t large = 10'000;
  if (size() > large) meter::check_memory(0);
  meter::tick();
  Renaming renaming;
  Term item = renaming(term);
  if (!item.is_ground() && caller != nullptr) note_originals(*caller, term, renaming);
  note_inner_collections(item);
  return item;
}

void Collection::note_inner_collections(const Term& item) {
  if (!item.is_counted()) return;
  std::vector<const Collection*> found;
  for_each_collection(item, [&](Collection& inner) {
    inner.is_held_ = holds_others_ = true;
    found.push_back(&inner);
  });
  // Nesting from either end takes no search: this one is in no other, or the other holds none.
  if (is_held_ && !found.empty() && is_within(std::move(found)))
    throw TermError("a collection cannot hold itself");
}

bool Collection::is_within(std::vector<const Collection*> outer) const {
  absl::flat_hash_set<const Collection*> seen;
  while (!outer.empty()) {
    const Collection* next = outer.back();
    outer.pop_back();
    if (next == this) return true;
    if (seen.insert(next).second)
      next->for_each_inner([&](const Collection& inner) { outer.push_back(&inner); });
  }
  return false;
}

void Collection::for_each_inner(absl::FunctionRef<void(const Collection&)> visit) const {
  if (holds_others_) for_each_term([&](const Term& item) { for_each_collection(item, visit); });
}

Term Collection::copy_with(Term (*copy_item)(Term), bool is_held) const {
  std::unique_ptr<Collection> twin = make_collection(kind());
  twin->holds_others_ = holds_others_;
  twin->is_held_ = is_held;
  for (Term& item : items()) twin->insert(copy_item(std::move(item)));
  return Term::object(twin.release());
}

Term Collection::copy() const {
  return copy_with([](Term item) { return item.is_ground() ? std::move(item) : renamed(item); },
                   false);
}

// The innermost are copied first, so that detaching an item finds its collections ready.
Term Collection::detached() const {
  using Copies = absl::flat_hash_map<const Collection*, Term>;
  static thread_local constinit const Copies* ready = nullptr;
  if (ready != nullptr) return ready->at(this);
  Copies copies;
  ready = &copies;
  const absl::Cleanup finish = [] { ready = nullptr; };
  for (std::vector<const Collection*> pending = {this}; !pending.empty();) {
    const Collection* next = pending.back();
    if (copies.contains(next)) {
      pending.pop_back();
      continue;
    }
    next->for_each_inner([&](const Collection& inner) {
      if (!copies.contains(&inner)) pending.push_back(&inner);
    });
    if (pending.back() == next)
      copies.emplace(next, next->copy_with(engine::detached, next != this));
  }
  return copies.at(this);
}

void Collection::free_in_turn(std::shared_ptr<void> values) {
  static thread_local constinit std::vector<std::shared_ptr<void>>* waiting = nullptr;
  if (waiting != nullptr) return waiting->push_back(std::move(values));
  std::vector<std::shared_ptr<void>> later;
  waiting = &later;
  for (values.reset(); !later.empty(); values.reset()) {
    values = std::move(later.back());
    later.pop_back();
  }
  waiting = nullptr;
}

Term unpack_collection(const Term& packed) {
  if (!packed.is_pair() || !packed[0].is_string() || !packed[1].is_pair()) return {};
  std::unique_ptr<Collection> collection = make_collection(packed[0].text());
  if (packed[1][0].is_variable()) collection->old_items_ = packed[1][0];
  for (const Term& item : Items(packed[1][1])) {
    if (collection->kind() == "map" && !(item.is_pair() && item[1].is_pair())) return {};
    collection->note_inner_collections(item);
    collection->insert(item);
  }
  return Term::object(collection.release());
}

std::vector<Term> items_of(const Call& call, std::size_t index) {
  const Collection* collection = collection_of(call[index]);
  if (collection == nullptr) return call.items(index);
  std::vector<Term> items = collection->items();
  for (Term& item : items) {
    if (!item.is_ground()) item = with_originals(call, item);
  }
  return items;
}

}  // namespace conatus::engine::core
