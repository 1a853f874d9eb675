// What sets, maps and queues, the mutable values, have in common.
//
// They may nest to any depth, but never in a cycle. An item's variables are its own, so that no
// binding can change it. As in Jason, the plan that added an item reads it with its own variables.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "runtime/native/call.h"
#include "runtime/term/container.h"
#include "stdlib/core/item_variables.h"

namespace conatus::engine::core {

class Collection : public Container {
 public:
  // In order; for a map, each is [Key, Value].
  [[nodiscard]] virtual std::vector<Term> items() const;
  [[nodiscard]] virtual bool contains(const Term& item) const = 0;
  // Takes one such as items() gives. Throws TermError if it holds this collection. The caller may
  // be null.
  void add(const Term& item, const Call* caller) {
    before_change();
    insert(admitted(item, caller));
  }
  // The first of items(), which must have one.
  [[nodiscard]] virtual Term first() const = 0;
  // The least item or the greatest, if that takes no search. Otherwise no value.
  [[nodiscard]] virtual Term extreme(bool /*greatest*/) const { return {}; }
  // For an action with an answer for each of items(), as they were at its first call. No value if
  // there is none.
  [[nodiscard]] Term next_item(const Call& call);
  virtual void clear() = 0;
  // The collections inside are shared, not copied.
  [[nodiscard]] Term copy() const;

  [[nodiscard]] Term content() const final;
  [[nodiscard]] Term detached() const final;
  // A list from which unpack_collection() makes the same collection, in any process.
  [[nodiscard]] Term packed() const;

 protected:
  // Every change must start with this.
  void before_change();
  // What to keep of a term that is being added.
  [[nodiscard]] Term admitted(const Term& term, const Call* caller);
  // For a destructor, so that freeing does not recurse.
  template <typename Values>
  void dispose(Values& values) noexcept {
    if (holds_others_) free_in_turn(std::make_shared<Values>(std::move(values)));
  }

 private:
  friend Term unpack_collection(const Term& packed);

  // As make_collection() takes it.
  [[nodiscard]] virtual std::string_view kind() const { return type(); }
  virtual void insert(Term item) = 0;

  void note_inner_collections(const Term& item);
  static void free_in_turn(std::shared_ptr<void> values);
  [[nodiscard]] Term copy_with(Term (*copy_item)(Term), bool is_held) const;
  void for_each_inner(absl::FunctionRef<void(const Collection&)> visit) const;
  [[nodiscard]] bool is_within(std::vector<const Collection*> outer) const;

  // Often only a search's first answer is wanted, so the items are not copied for it. Its cursor is
  // this variable, to which a change binds the items that there were.
  Term old_items_;
  // Whether these were ever so.
  bool holds_others_ = false;
  bool is_held_ = false;
};

[[nodiscard]] std::unique_ptr<Collection> make_set();
[[nodiscard]] std::unique_ptr<Collection> make_map();
[[nodiscard]] std::unique_ptr<Collection> make_queue(bool by_priority);
inline constexpr std::string_view priority_kind = "priority";

// Null for any other term. No other object is a Container.
[[nodiscard]] inline Collection* collection_of(const Term& term) {
  return term.is_object() ? static_cast<Collection*>(term.object().as_container()) : nullptr;
}

// No value if the term is not what packed() gives.
[[nodiscard]] Term unpack_collection(const Term& packed);

// Of an argument that is a list or a collection.
[[nodiscard]] std::vector<Term> items_of(const Call& call, std::size_t index);

}  // namespace conatus::engine::core
