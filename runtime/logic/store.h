// Sequences by key. An agent's store starts as its program's, and copies a sequence to change it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/logic/sequence.h"
#include "runtime/term/key.h"

namespace conatus::engine {

class Store {
 public:
  Store() = default;
  // `shared` must no longer change, and must outlive this.
  explicit Store(const Store* shared) : shared_(shared), version_(shared->version_) {}

  // May give an empty sequence.
  [[nodiscard, gnu::always_inline]] const Sequence* find(const Key& key) const {
    if (const Sequence* own = find_own(key)) return own;
    return shared_ != nullptr ? shared_->find_own(key) : nullptr;
  }

  // `name` is a literal with that key, needed only if the key is new. Moves the version on.
  [[nodiscard, gnu::always_inline]] Sequence& edit(const Key& key, const Term& name) {
    ++version_;
    Sequence* own = find_own(key);
    return own != nullptr ? *own : add(key, name);
  }
  Position insert(const Key& key, Term head, Term payload, bool at_front) {
    Sequence& sequence = edit(key, head);
    return sequence.insert(std::move(head), std::move(payload), at_front ? -version_ : version_);
  }
  void erase(const Key& key, Position position) { edit(key, {}).erase(position); }
  // Replaces a sequence's entries. Their orders rise, and an order of zero becomes a new last one.
  void assign(const Key& key, const Term& name, std::vector<Sequence::Entry> entries);

  [[nodiscard]] std::int64_t version() const { return version_; }
  // Those that are not empty, in the order of their names and arities.
  [[nodiscard]] std::vector<const Sequence*> sequences() const;
  // Makes every term a constant, before agents share the store.
  void share(Constants& constants);

 protected:
  [[nodiscard, gnu::always_inline]] Sequence* find_own(const Key& key) const {
    return slots_ ? slot_for(key).sequence.get() : nullptr;
  }
  std::int64_t next_version() { return ++version_; }

 private:
  template <typename>
  friend struct Layout;

  // An open-addressed table. Agents have one each and probe it at every step, and for its few keys
  // this takes half the time and memory of Abseil's.
  struct Slot {
    Key key;
    std::unique_ptr<Sequence> sequence;
  };

  [[nodiscard]] std::uint32_t capacity() const { return slots_ ? mask_ + 1 : 0; }
  [[nodiscard, gnu::always_inline]] Slot& slot_for(const Key& key) const {
    std::uint64_t index = key.hash() & mask_;
    while (slots_[index].key != key && slots_[index].sequence) index = (index + 1) & mask_;
    return slots_[index];
  }
  Sequence& add(const Key& key, const Term& name);
  void rehash();

  const Store* shared_ = nullptr;
  std::unique_ptr<Slot[]> slots_;  // NOLINT(modernize-avoid-c-arrays): half the size of a vector.
  std::uint32_t mask_ = 0;
  std::uint32_t used_ = 0;
  std::int64_t version_ = 0;
};

}  // namespace conatus::engine
