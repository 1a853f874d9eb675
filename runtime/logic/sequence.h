// The beliefs of one predicate, or the plans for one trigger, in order.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "runtime/term/literal.h"
#include "runtime/term/order.h"
#include "runtime/term/rewrite.h"
#include "runtime/term/term.h"

namespace conatus::engine {

using Position = std::uint32_t;
inline constexpr Position nowhere = std::numeric_limits<Position>::max();

// Entries join at either end and leave from anywhere, in constant time. An index on an argument is
// built when a query first needs it, and chains its entries in the same order.
class Sequence : public pool::Pooled {
 public:
  struct Link {
    Position next = nowhere;
    Position previous = nowhere;
  };

  struct Entry {
    Term head;               // A literal without annotations; a pattern, for code.
    Term payload;            // A fact's packed annotations, or else the code.
    std::int64_t order = 0;  // Rises along the sequence and is never reused. Zero once removed.
    Link link;

    [[nodiscard]] bool is_code() const { return payload.is_object(); }
  };

  // `name` is any literal with the sequence's key, and keeps the key's names alive.
  explicit Sequence(const Term& name);
  Sequence(const Sequence& other);
  Sequence& operator=(const Sequence&) = delete;
  ~Sequence();

  [[nodiscard]] const Term& name() const { return name_; }
  [[nodiscard]] std::size_t size() const { return all_.size; }
  [[nodiscard]] bool has_code() const { return code_count_ > 0; }
  [[nodiscard]] Position first() const { return all_.first; }
  [[nodiscard]] const Entry& operator[](Position position) const { return entries_[position]; }

  // A negative order goes first, and a positive one last.
  void insert(Term head, Term payload, std::int64_t order);
  void erase(Position position);
  // Gives the one entry a new head, as if it had left and joined again.
  [[gnu::always_inline]] void swap_only(Term& head, std::int64_t order) {
    if (indexes_.load(std::memory_order_relaxed) != nullptr) [[unlikely]]
      drop_indexes();
    Entry& entry = entries_[all_.first];
    entry.order = order;
    swap(entry.head, head);
  }
  void set_payload(Position position, Term payload) {
    entries_[position].payload = std::move(payload);
  }
  // Makes every term a constant, before threads share the sequence.
  void share(Constants& constants);
  // The fact that equals `head`.
  [[nodiscard]] Position find(const Term& head) const;

 private:
  friend class Cursor;

  // Up to this many entries, looking at each is faster than hashing.
  static constexpr std::size_t few = 6;
  static constexpr std::size_t whole_head = std::numeric_limits<std::size_t>::max();

  struct Chain {
    Position first = nowhere;
    Position last = nowhere;
    std::uint32_t size = 0;
  };

  struct Index {
    std::size_t argument = 0;
    absl::flat_hash_map<std::uint64_t, Chain, absl::Hash<std::uint64_t>, std::equal_to<>,
                        pool::Allocator<std::pair<const std::uint64_t, Chain>>>
        chains;
    Chain open;  // Entries that may match any value.
    pool::Vector<Link> links;
    Index* next = nullptr;

    [[nodiscard]] std::optional<std::uint64_t> hash(const Term& head) const {
      return hash_of(argument == whole_head ? head : arguments_of(head)[argument]);
    }
    [[nodiscard]] Chain chain(std::uint64_t hash) const {
      const auto found = chains.find(hash);
      return found != chains.end() ? found->second : Chain();
    }
    void add(const Term& head, Position position, bool at_front);
    void remove(const Term& head, Position position);
  };

  void drop_indexes();
  // Safe on a sequence that threads share.
  [[nodiscard]] const Index& index(std::size_t argument) const;

  pool::Vector<Entry> entries_;
  Chain all_;
  Position free_ = nowhere;
  std::uint32_t code_count_ = 0;
  Term name_;
  mutable std::atomic<Index*> indexes_ = nullptr;
};

// Walks, in order, the entries that may match some arguments.
class Cursor {
 public:
  Cursor() = default;
  // `argument(index)` gives the query's argument, which may be a variable or a slot.
  template <typename Argument>
  [[gnu::always_inline]] Cursor(const Sequence& sequence, std::size_t arity,
                                const Argument& argument)
      : sequence_(&sequence), keyed_(sequence.first()) {
    std::size_t candidates = sequence.size();
    for (std::size_t index = 0; candidates > Sequence::few && index < arity; ++index) {
      narrow(index, argument(index), candidates);
    }
  }
  [[gnu::always_inline]] Cursor(const Sequence& sequence, const Term& literal)
      : Cursor(sequence, sequence.size() > Sequence::few ? arguments_of(literal).size() : 0,
               [&](std::size_t index) -> const Term& {
                 return arguments_of(literal)[index].value();
               }) {}
  explicit Cursor(const Sequence& sequence) : sequence_(&sequence), keyed_(sequence.first()) {}

  [[nodiscard]] bool done() const { return (keyed_ & open_) == nowhere; }
  [[nodiscard]] Position position() const { return takes_open() ? open_ : keyed_; }
  [[nodiscard]] const Sequence& sequence() const { return *sequence_; }
  [[nodiscard]] const Sequence::Entry& entry() const { return (*sequence_)[position()]; }
  [[gnu::always_inline]] void advance() {
    if (index_ == nullptr) {
      keyed_ = (*sequence_)[keyed_].link.next;
    } else {
      Position& taken = takes_open() ? open_ : keyed_;
      taken = index_->links[taken].next;
    }
  }

  // Where a cursor was, in terms that survive changes to its sequence.
  struct Bookmark {
    std::int64_t passed = 0;
    std::int64_t keyed = 0;
    std::int64_t open = 0;
  };
  // `passed` is the order of the last entry that it gave.
  [[nodiscard]] Bookmark bookmark(std::int64_t passed) const {
    return {passed, order_at(keyed_), order_at(open_)};
  }
  // `sequence` is what the key names now, and may be null.
  void restore(const Sequence* sequence, const Bookmark& bookmark);

 private:
  [[nodiscard]] bool takes_open() const {
    return open_ != nowhere && (keyed_ == nowhere || order_at(open_) < order_at(keyed_));
  }
  [[nodiscard]] std::int64_t order_at(Position position) const {
    return position == nowhere ? 0 : (*sequence_)[position].order;
  }
  void narrow(std::size_t argument, const Term& value, std::size_t& candidates);
  [[nodiscard]] Position seek(const Sequence::Chain& chain, Position was, std::int64_t order,
                              std::int64_t passed) const;

  const Sequence* sequence_ = nullptr;
  const Sequence::Index* index_ = nullptr;
  std::uint64_t hash_ = 0;
  std::size_t argument_ = 0;
  Position keyed_ = nowhere;
  Position open_ = nowhere;
};

}  // namespace conatus::engine
